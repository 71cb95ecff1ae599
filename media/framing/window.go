package framing

import "caskfilm/media/raster"

// Axis is a direction in the picture.
type Axis int

const (
	Horizontal Axis = iota
	Vertical
)

// Of returns a point's coordinate along the axis.
func (a Axis) Of(p raster.Point) float64 {
	if a == Vertical {
		return p.Y
	}
	return p.X
}

// Window is a crop that has all of the picture along one axis, and can move along the other.
type Window struct {
	Axis Axis
	// Size is a fraction of the picture.
	Size float64
}

// Face is where one is, and the head around it with its hair.
type Face struct{ Box, Head raster.Rect }

// Mapped returns the face in other coordinates.
func (f Face) Mapped(by raster.Affine) Face {
	return Face{Box: by.Bounds(f.Box), Head: by.Bounds(f.Head)}
}

// Union returns the place that two faces take together.
func (f Face) Union(other Face) Face {
	return Face{
		Box:  raster.BoundingBox(f.Box.Min, f.Box.Max, other.Box.Min, other.Box.Max),
		Head: raster.BoundingBox(f.Head.Min, f.Head.Max, other.Head.Min, other.Head.Max),
	}
}

// Holds reports whether there is room for all of a head, or of several.
func (w Window) Holds(face Face) bool { return w.Axis.Of(face.Head.Size()) <= w.Size }

// OnFace returns the target that frames a face: in the middle from side to side, and above the middle with room over the head.
func (w Window) OnFace(face Face) Target {
	const comfortable, leastSlack, leastReach = 0.17, 0.05, 0.08 // of the window
	centre := w.Axis.Of(face.Box.Centre())
	if w.Axis == Vertical {
		centre = topFor(face, w.Size, faceLine) + w.Size/2
	}
	room := func(box raster.Rect) float64 {
		return min(w.Axis.Of(box.Min)-(centre-w.Size/2), centre+w.Size/2-w.Axis.Of(box.Max))
	}
	return Target{
		Centre: centre,
		Slack:  min(max(room(face.Head), leastSlack*w.Size), comfortable*w.Size),
		Reach:  max(room(face.Box), leastReach*w.Size),
	}
}

// OnArea returns the target for a subject of which only the middle is known.
func (w Window) OnArea(centre float64) Target {
	const comfortable = 0.22 // of the window
	return Target{Centre: centre, Slack: comfortable * w.Size}
}

// faceLine is how far down the frame the middle of a face belongs. That puts the eyes near the upper third.
const faceLine = 0.38

// topFor returns the top of a crop that has a face's middle at a fraction of its height.
// Headroom comes before that, and the chin before both.
func topFor(face Face, height, line float64) float64 {
	const headroom, underChin = 0.06, 0.06 // of the height
	top := min(face.Box.Centre().Y-line*height, face.Head.Min.Y-headroom*height)
	top = max(top, face.Box.Max.Y+underChin*height-height)
	return min(top, face.Box.Centre().Y-faceLine*height/2)
}

// PunchIn returns the middle of what a zoom should show of a frame, in fractions of it.
// The face stays at its height, so that the eyes do not jump at the cut, unless it is low in the frame.
func PunchIn(face Face, scale float64) raster.Point {
	const lowest = 0.45
	line := min(face.Box.Centre().Y, lowest)
	return raster.Point{X: face.Box.Centre().X, Y: topFor(face, 1/scale, line) + 0.5/scale}
}
