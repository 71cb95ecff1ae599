package motion

import (
	"cmp"

	"caskfilm/flow/model"
	"caskfilm/media/mediatime"
	"caskfilm/media/vector"
)

func smoothing(o model.Operation) mediatime.Ticks { return cmp.Or(o.Period, followSmoothing) }

// smoothedFocus averages where the target is before and after the time, so the camera neither jerks nor lags, and needs no
// memory. The samples are on a fixed grid under a moving Hann window: a target that jumps then still gives a smooth glide.
func (c camera) smoothedFocus(o model.Operation, zoom float64) (sum vector.Point) {
	const samples = 12
	step := max(smoothing(o)/samples, 1)
	window, end := step*samples, mediatime.Forever
	if o.Duration > 0 {
		end = o.At + o.Duration
	}
	if c.t >= end+window/2 {
		return c.groundedFocus(o, zoom, end)
	}
	start := c.t - window/2
	for at := start.Ceil(step); at < start+window; at += step {
		weight := swell((at - start).Over(window)) * 2 / samples
		sum = sum.Add(c.groundedFocus(o, zoom, min(at, end)).Times(weight))
	}
	return sum
}

// groundedFocus is as near the target as the view can be without leaving the window, picture or scene that the target is on.
//
//	centred on the target   [ window ×]·······
//	grounded            [     window ×]·
func (c camera) groundedFocus(o model.Operation, zoom float64, t mediatime.Ticks) vector.Point {
	target := c.stage.Locate(o.Target, t).Focus()
	if o.Offset != (model.Point{}) {
		return target
	}
	unit := Unit(c.frame)
	room, found := c.roomAround(vector.Rect{Min: target, Max: target}, groundReach*unit, groundMargin*unit, t)
	if !found {
		return target
	}
	view := c.frame.Times(1 / zoom)
	within := func(at, low, high, span float64) float64 {
		switch {
		case high-low > span:
			return min(max(at, low+span/2), high-span/2)
		case zoom > 1:
			return (low + high) / 2
		}
		return at // a camera that has not moved in, and sees it all already, is meant to travel
	}
	return vector.Pt(within(target.X, room.Min.X, room.Max.X, view.X), within(target.Y, room.Min.Y, room.Max.Y, view.Y))
}
