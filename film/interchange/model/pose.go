package model

import (
	"image"
	"math"
	"slices"
	"strconv"
	"strings"

	"caskfilm/internal/lists"
	"caskfilm/media/effect"
	"caskfilm/media/mediatime"
	"caskfilm/media/raster"
	"caskfilm/timeline"
)

// Pose is how a picture lies in its frame: all that a clip's fit, transforms, crops and opacity come to, in the terms of other editors.
// The picture is cropped, scaled and turned about its own middle, and then moved.
type Pose struct {
	// Crop is in fractions of the upright picture.
	Crop raster.Rect
	// Scale is the frame's pixels to each of the picture's. Its X is negative for a mirrored picture.
	Scale raster.Point
	// Rotation is in degrees, clockwise.
	Rotation float64
	// Position is in the frame's pixels, to the right and down.
	Position raster.Point
	Opacity  float64
}

// KeyPose is a pose at a time on the timeline. Between two, each number goes in a straight line.
type KeyPose struct {
	At ticks
	Pose
}

// PictureSize is that of the item's upright picture.
func (i Item) PictureSize(frame image.Point) image.Point {
	if i.Sequence != nil {
		return i.Sequence.Format.Size()
	}
	if i.Media != nil && min(i.Media.Width, i.Media.Height) > 0 {
		return image.Pt(i.Media.Width, i.Media.Height)
	}
	return frame
}

// FitScale is the scale at which all of a picture just fits in a frame.
func FitScale(picture, frame image.Point) float64 {
	return raster.PointOf(frame).Div(raster.PointOf(picture)).MinSide()
}

// fitBox returns where a picture lies in its cell, without the rounding to even pixels that only caskfilm's renderer needs.
func fitBox(fit timeline.Fit, picture, frame image.Point) (cell image.Rectangle, box raster.Rect) {
	placing := fit.Place(picture, frame)
	box, room := placing.Uncropped(), placing.Cell.Size()
	scale := box.Size().Div(raster.PointOf(picture)).MinSide()
	switch {
	case fit.Pin != nil:
	case fit.Mode == timeline.Stretch:
		return placing.Cell, box
	case fit.Mode == timeline.Cover:
		scale = raster.PointOf(room).Div(raster.PointOf(picture)).MaxSide()
	default:
		scale = FitScale(picture, room)
	}
	size, middle := raster.PointOf(picture).Times(scale), box.Centre()
	if fit.Pin == nil && fit.Focus == nil {
		middle = raster.PointOf(room).Times(0.5)
	}
	return placing.Cell, raster.RectAt(middle.Sub(size.Times(0.5)), size)
}

func (i Item) poseAt(at ticks, frame image.Point) Pose {
	size := i.PictureSize(frame)
	whole := raster.Rect{Max: raster.PointOf(size)}
	cell, box := fitBox(i.Fit, size, frame)
	room, place := raster.Rect{Max: raster.PointOf(cell.Size())}, raster.RectToRect(whole, box)
	layer := raster.Layer{Transform: place, Crop: whole, Extent: whole, Shown: place.Inverse().Bounds(room), Opacity: 1}
	i.Modifiers.Place(&layer, cell.Size(), i.KeyTime(at))
	if i.IsTitle() { // its size and place are part of its look, which no format has
		return Pose{Crop: raster.Unit, Scale: raster.Point{X: 1, Y: 1}, Opacity: layer.Opacity}
	}
	if cell.Size() != frame && layer.Transform.Scale() > 0 { // other editors have no cells, so a crop keeps it from its neighbours
		layer.Crop = layer.Crop.Intersect(layer.Transform.Inverse().Bounds(room))
	}
	p := Pose{Crop: raster.RectToRect(whole, raster.Unit).Bounds(layer.Crop), Opacity: layer.Opacity}
	if layer.Crop.Empty() {
		p.Crop, p.Opacity = raster.Unit, 0
	}
	m := layer.Transform
	p.Position = m.Apply(whole.Centre()).Add(raster.PointOf(cell.Min)).Sub(raster.PointOf(frame).Times(0.5))
	p.Scale, p.Rotation = m.AxisScales(), i.totalRotation(at)
	if m.Scale() > 0 {
		p.Scale.X = math.Copysign(p.Scale.X, m.XX*m.YY-m.XY*m.YX)
		angle := math.Atan2(-m.XY, m.YY) * 180 / math.Pi
		p.Rotation = angle + 360*math.Floor((p.Rotation-angle)/360+0.501)
	}
	return p
}

// totalRotation adds up the transforms' own, which tells how many whole turns an angle has.
func (i Item) totalRotation(at ticks) (degrees float64) {
	for _, m := range i.Modifiers {
		if m.Kind == effect.Transform && m.ActsAt(i.KeyTime(at)) {
			degrees += m.At("rotation", i.KeyTime(at))
		}
	}
	return degrees
}

// Poses returns one for a picture that stays put, and otherwise enough to follow its easings to within half a pixel.
func (i Item) Poses(format mediatime.Format) []KeyPose {
	reach, frame := i.SpanWithHandles(), format.Rate.Frame()
	at := func(t ticks) KeyPose { return KeyPose{t, i.poseAt(t, format.Size())} }
	if !i.Modifiers.TimeVarying() {
		return []KeyPose{at(reach.Start)}
	}
	// Each change gets the frames on both its sides, so that a jump stays one.
	times := []ticks{reach.Start, reach.End - frame}
	add := func(key ticks) {
		if t := i.TimeOfKey(key); t > reach.Start-frame && t < reach.End {
			times = append(times, max((t-1).Floor(frame), reach.Start), min(t.Ceil(frame), reach.End-frame))
		}
	}
	for _, m := range i.Modifiers.Keep(effect.Modifier.PlacesOnly) {
		if m.Span != nil {
			add(max(m.Span.Start, -MaxTime))
			add(min(m.Span.End, MaxTime))
		}
		for _, keys := range m.Keys {
			for _, key := range keys {
				add(key.Time)
			}
		}
	}
	slices.Sort(times)
	side := raster.PointOf(i.PictureSize(format.Size())).MaxSide()
	path := []KeyPose{at(reach.Start)}
	var extend func(to KeyPose)
	extend = func(to KeyPose) {
		from := path[len(path)-1]
		part := func(quarters ticks) KeyPose { return at(from.At + ((to.At - from.At) * quarters / 4).Floor(frame)) }
		if slices.ContainsFunc([]KeyPose{part(1), part(2), part(3)}, func(p KeyPose) bool { return p.deviates(from, to, side) }) {
			extend(part(2))
			extend(to)
			return
		}
		// The frame beside a key is not needed where it lies on the way there.
		if n := len(path); n > 1 && to.At-from.At == frame && !from.deviates(path[n-2], to, side) {
			path = path[:n-1]
		}
		path = append(path, to)
	}
	for _, t := range slices.Compact(times)[1:] {
		extend(at(t))
	}
	return path
}

// deviates reports whether a pose can be seen to be off the straight way between two others, for a picture of so many pixels a side.
func (p KeyPose) deviates(from, to KeyPose, side float64) bool {
	along := (p.At - from.At).Over(to.At - from.At)
	numbers := func(q KeyPose) []float64 { // each in about pixels
		shown := side * max(p.Scale.Y, 0.1)
		return []float64{
			q.Position.X, q.Position.Y, q.Scale.X * side / 2, q.Scale.Y * side / 2, q.Rotation * math.Pi / 360 * shown, q.Opacity * 255,
			q.Crop.Min.X * shown, q.Crop.Min.Y * shown, q.Crop.Max.X * shown, q.Crop.Max.Y * shown,
		}
	}
	first, last := numbers(from), numbers(to)
	for n, number := range numbers(p) {
		if math.Abs(first[n]+(last[n]-first[n])*along-number) > 0.5 {
			return true
		}
	}
	return false
}

// Property is one of an editor's settings through a clip, as text.
type Property []string

// PropertyOf has one value if that never changes, and otherwise one for each pose.
func PropertyOf(poses []KeyPose, numbers func(Pose) []float64) (values Property) {
	for _, p := range poses {
		values = append(values, strings.Join(lists.Map(numbers(p.Pose), FormatDecimal), " "))
	}
	if len(slices.Compact(slices.Clone(values))) == 1 {
		return values[:1]
	}
	return values
}

// Is reports whether the property has one value throughout.
func (p Property) Is(value string) bool { return len(p) == 1 && p[0] == value }

// FormatDecimal writes a number with up to six decimal places.
func FormatDecimal(number float64) string {
	const millionths = 1e6
	return strconv.FormatFloat(float64(int64(math.Round(number*millionths)))/millionths, 'f', -1, 64) // a whole number has no -0
}
