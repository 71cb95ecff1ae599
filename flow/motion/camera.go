package motion

import (
	"cmp"
	"math"
	"sort"

	"caskfilm/flow/model"
	"caskfilm/flow/property"
	"caskfilm/media/mediatime"
	"caskfilm/media/raster"
	"caskfilm/media/vector"
)

// shot is what the camera sees.
type shot struct {
	centre         vector.Point
	zoom, rotation float64
}

func shotOf(set *property.Set) shot {
	return shot{centre: vector.Pt(set.CentreX, set.CentreY), zoom: set.Zoom, rotation: set.Rotation}
}

// towards blends the zoom by ratio. The centre keeps pace with the width of the view, so that all things cross the screen
// in straight lines; at an even pace, what the camera zooms in on would swing out and back.
func (s shot) towards(goal shot, progress float64) shot {
	if progress == 1 {
		return goal
	}
	zoom, travelled := s.zoom*math.Pow(goal.zoom/s.zoom, progress), progress
	if math.Abs(goal.zoom/s.zoom-1) > 1e-6 {
		travelled = (1/zoom - 1/s.zoom) / (1/goal.zoom - 1/s.zoom)
	}
	return shot{centre: between(s.centre, goal.centre, travelled), zoom: zoom, rotation: lerp(s.rotation, goal.rotation, progress)}
}

// inComposition turns an offset on the screen into one in the composition.
func (s shot) inComposition(offset vector.Point) vector.Point {
	return raster.ScaleRotate(vector.Point{}, vector.Pt(1, 1).Times(1/s.zoom), s.rotation).Apply(offset)
}

const minZoom, maxZoom = 0.001, 1000

// camera is the camera's animation at one time.
type camera struct {
	*Animation
	set   *property.Set
	stage Stage
	t     mediatime.Ticks
}

// MoveCamera plays the camera's moves on what its keys give. Each blends from wherever those before have it at that instant,
// so they join and overlap with no jump. Keys that come after a move add to where it ended.
func (a *Animation) MoveCamera(set *property.Set, t mediatime.Ticks, stage Stage) {
	if stage == nil || len(a.moves) == 0 {
		return
	}
	c := camera{Animation: a, set: set, stage: stage, t: t}
	started := a.moves[:sort.Search(len(a.moves), func(i int) bool { return a.moves[i].At > t })]

	// A finished move that sets the centre or the zoom outright makes it needless to find the nodes that those before it aimed at.
	lastAimed, lastZoomed := 0, 0
	for i, o := range started {
		move, finished := Move(o.Preset), t >= o.At+blendTime(o)
		if finished && (move == Reset || aims(o)) {
			lastAimed = i
		}
		if finished && (move == Reset || move == Frame) {
			lastZoomed = i
		}
	}
	view := shotOf(set)
	for i, o := range started {
		if Move(o.Preset) != Shake {
			view = view.towards(c.goal(o, view, i >= lastAimed, i >= lastZoomed), progressOf(o, t))
			view.zoom = min(max(view.zoom, minZoom), maxZoom)
		}
	}
	for _, o := range started {
		if Move(o.Preset) == Shake {
			view = c.shake(o, view)
		}
	}
	set.CentreX, set.CentreY, set.Zoom, set.Rotation = view.centre.X, view.centre.Y, view.zoom, view.rotation
}

func aims(o model.Operation) bool { return o.Target != "" || o.Point != nil }

// blendTime is how long a move takes to reach its goal.
func blendTime(o model.Operation) mediatime.Ticks {
	if Move(o.Preset) != Follow {
		return o.Duration
	}
	if o.Duration == 0 {
		return followBlend
	}
	return min(followBlend, o.Duration)
}

func progressOf(o model.Operation, t mediatime.Ticks) float64 {
	return cmp.Or(o.Easing, MoveNamed(o.Preset).Easing).Of(partOf(t-o.At, blendTime(o)))
}

// goal is where a move takes a view. Its centre and its zoom are right only if they are needed.
func (c camera) goal(o model.Operation, view shot, needsCentre, needsZoom bool) shot {
	move, now := MoveNamed(o.Preset), shotOf(c.set)
	if move.Name == Reset {
		return now
	}
	end := o.At + blendTime(o)
	then := shotOf(c.keyed(c.set, min(end, c.t), "centre_x", "centre_y", "zoom"))
	goal, amount := view, valueOr(o.Amount, move.Amount)
	switch {
	case !needsZoom:
	case o.Zoom > 0:
		goal.zoom = o.Zoom * now.zoom / then.zoom
	case move.Name == Frame:
		goal.zoom = c.fittingZoom(o, view.rotation) * now.zoom / then.zoom
	case move.Name == PushIn:
		goal.zoom *= amount
	case move.Name == PullOut:
		goal.zoom /= amount
	}
	if move.Name == Roll {
		goal.rotation += amount
	}
	switch {
	case !needsCentre:
	case aims(o):
		goal.centre = c.focus(o, goal.zoom).Add(pointOf(o.Offset)).Add(now.centre.Sub(then.centre))
	case move.Name == Pan && o.Offset != model.Point{}:
		goal.centre = goal.centre.Add(pointOf(o.Offset))
	case move.Name == Pan && o.Distance != nil:
		goal.centre = goal.centre.Add(headings[cmp.Or(o.Direction, model.Right)].Times(*o.Distance))
	case move.Name == Pan:
		goal.centre = goal.centre.Add(view.inComposition(headings[cmp.Or(o.Direction, model.Right)].Mul(c.frame).Times(panShare)))
	}
	return goal
}

// focus is the point that a move aims at, with some zoom.
func (c camera) focus(o model.Operation, zoom float64) vector.Point {
	switch {
	case o.Target == "":
		return pointOf(*o.Point)
	case Move(o.Preset) == Follow:
		return c.smoothedFocus(o, zoom)
	}
	if Move(o.Preset) == Pan || o.Offset != (model.Point{}) {
		return c.stage.Locate(o.Target, o.At+o.Duration).Focus()
	}
	return c.closeUpFocus(o, zoom)
}

// fittingZoom makes a move's target, as that is when the move ends, fill the frame but for a margin.
func (c camera) fittingZoom(o model.Operation, rotation float64) float64 {
	target := c.stage.Locate(o.Target, o.At+o.Duration)
	size := target.ToWorld.Then(raster.ScaleRotate(vector.Point{}, vector.Pt(1, 1), -rotation)).Bounds(target.Box).Size()
	room, most := c.frame.Times(framedShare), float64(closestFraming)
	if o.Padding != nil {
		room, most = c.frame.Sub(vector.Pt(2, 2).Times(*o.Padding)), maxZoom
	}
	const least = 1e-9 // a line has no height
	return min(max(min(room.X/max(size.X, least), room.Y/max(size.Y, least)), minZoom), most)
}
