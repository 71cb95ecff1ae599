package motion

import (
	"caskfilm/flow/model"
	"caskfilm/media/mediatime"
	"caskfilm/media/raster"
	"caskfilm/media/vector"
)

// closeUpFocus is as near a move's target as the view can be while it is filled with the window, picture or scene that holds that.
// A ground that is too small to fill the view is kept whole in it.
func (c camera) closeUpFocus(o model.Operation, zoom float64) vector.Point {
	end := o.At + o.Duration
	target := c.stage.Locate(o.Target, end)
	focus, margin := target.Focus(), valueOr(o.Padding, closeUpMargin*Unit(c.frame))/zoom
	room, found := c.roomAround(target.ToWorld.Bounds(target.Box), 0, margin, end)
	if !found {
		return focus
	}
	half := c.frame.Times(0.5 / zoom)
	limits := raster.BoundingBox(room.Min.Add(half), room.Max.Sub(half))
	return vector.Pt(min(max(focus.X, limits.Min.X), limits.Max.X), min(max(focus.Y, limits.Min.Y), limits.Max.Y))
}

// roomAround returns the largest ground within reach of a subject's middle, with a margin as far as the frame has one.
// It is larger than the subject, which may be a ground itself.
func (c camera) roomAround(subject vector.Rect, reach, margin float64, t mediatime.Ticks) (room vector.Rect, found bool) {
	area := func(r vector.Rect) float64 { return r.Size().X * r.Size().Y }
	room = subject
	for _, ground := range c.stage.Grounds(t) {
		if ground.Distance(subject.Centre(), 0) <= reach && area(ground) > area(room)+1 {
			room, found = ground, true
		}
	}
	room = hull(room, subject)
	return room.Outset(margin).Intersect(hull(room, vector.Rect{Max: c.frame})), found
}

func hull(a, b vector.Rect) vector.Rect { return raster.BoundingBox(a.Min, a.Max, b.Min, b.Max) }
