package motion

import (
	"cmp"
	"math"

	"caskfilm/flow/property"
	"caskfilm/media/anim"
	"caskfilm/media/raster"
	"caskfilm/media/vector"
)

// channel is one thing that a preset can change.
type channel uint8

const (
	opacity channel = iota
	// along moves it by the preset's distance, and across by the whole frame.
	along
	across
	offsetX
	offsetY
	scale
	scaleX
	scaleY
	rotation
	// turn is a rotation whose sense is the direction's.
	turn
	skew
	// blur follows the size of the frame or the text, and blurPixels does not.
	blur
	blurPixels
	wipe
	emerge
	stretch
	trim
	counter
	tint
	tracking
)

// followsAmount reports whether an operation's amount makes it stronger. An entrance must still start from nothing.
func (c channel) followsAmount(role Role) bool {
	switch c {
	case along, scale, scaleX, scaleY, rotation, blur:
		return true
	}
	return c == opacity && (role == Emphasis || role == Loop)
}

// body is what a preset moves: a node, or a piece of a text.
type body struct {
	box    vector.Rect
	anchor vector.Point
	// overhang is how far it may draw outside its box.
	overhang float64
	frame    vector.Point
	// unit multiplies the presets' distances.
	unit float64
	// fromMiddle is how many pieces of its text it is past the middle one.
	fromMiddle float64
}

// pose is how a body differs from its state at rest.
type pose struct {
	// offset is in the parent's coordinates, and shift in the body's own as they are at rest.
	offset, shift  vector.Point
	scale          vector.Point
	rotation, skew float64
	opacity, blur  float64
	// drawn is the part of its stroke that shows.
	drawn float64
	// clip is in the body's own coordinates, and moves with it.
	clip   vector.Rect
	tint   property.Paint
	tinted float64
}

var unclipped = vector.Rect{}.Outset(1e6)

var restingPose = pose{scale: vector.Pt(1, 1), opacity: 1, drawn: 1, clip: unclipped}

// shortTravel is the distance of a preset that has none of its own.
const shortTravel = 40

// displace takes one channel some way from rest. What has a direction goes along a unit vector.
func (p *playback) displace(to *pose, subject body, c channel, by float64, way vector.Point) {
	grown := max(1+by, 0)
	switch c {
	case opacity:
		to.opacity *= min(grown, 1)
	case along:
		to.offset = to.offset.Add(way.Times(by * valueOr(p.Distance, cmp.Or(p.preset.Distance, shortTravel)*subject.unit)))
	case across:
		to.offset = to.offset.Add(way.Times(by * valueOr(p.Distance, way.Mul(subject.frame).Length())))
	case offsetX:
		to.offset.X += by
	case offsetY:
		to.offset.Y += by
	case tracking:
		to.offset.X += by * subject.fromMiddle
	case scale:
		to.scale = to.scale.Times(grown)
	case scaleX:
		to.scale.X *= grown
	case scaleY:
		to.scale.Y *= grown
	case rotation:
		to.rotation += by
	case turn:
		to.rotation += by * (way.X + way.Y)
	case skew:
		to.skew += by
	case blur:
		to.blur += by * subject.unit
	case blurPixels:
		to.blur += by
	case trim:
		to.drawn *= min(max(1-by, 0), 1)
	case tint:
		to.tint, to.tinted = p.tint, min(max(by, 0), 1)
	case wipe:
		to.cut(subject.box.Outset(subject.overhang), way.Times(-1), by)
	case emerge:
		// The mask stays where the edge was, so within the body it is a wipe from that edge.
		bounds := subject.box.Outset(subject.overhang)
		to.shift = to.shift.Add(way.Mul(bounds.Size()).Times(by))
		to.cut(bounds, way, by)
	case stretch:
		edge := subject.box.Centre().Add(way.Mul(subject.box.Size()).Times(0.5))
		shrink := vector.Pt(math.Abs(way.X), math.Abs(way.Y)).Times(min(by, 1))
		to.scale = to.scale.Mul(vector.Pt(1, 1).Sub(shrink))
		to.shift = to.shift.Add(edge.Sub(subject.anchor).Mul(shrink))
	}
}

// cut hides a share of a box, on the side that a unit vector points to.
func (p *pose) cut(box vector.Rect, side vector.Point, share float64) {
	if share >= 1 {
		p.opacity = 0
	}
	depth := box.Size().Times(share)
	switch {
	case side.X > 0:
		p.clip.Max.X = min(p.clip.Max.X, box.Max.X-depth.X)
	case side.X < 0:
		p.clip.Min.X = max(p.clip.Min.X, box.Min.X+depth.X)
	case side.Y > 0:
		p.clip.Max.Y = min(p.clip.Max.Y, box.Max.Y-depth.Y)
	default:
		p.clip.Min.Y = max(p.clip.Min.Y, box.Min.Y+depth.Y)
	}
}

const maxSkew, maxBlur = 85, 1000

func (p *pose) applyTo(set *property.Set, effect *Effect, kind property.Kind) {
	effect.Offset = effect.Offset.Add(p.offset)
	if p.shift != (vector.Point{}) {
		toParent := raster.ScaleRotate(vector.Point{}, vector.Pt(set.ScaleX, set.ScaleY).Times(set.Scale), set.Rotation)
		effect.Offset = effect.Offset.Add(toParent.Apply(p.shift))
	}
	if p.clip != unclipped {
		effect.Clip = new(p.clip)
	}
	if p.scale.X == p.scale.Y {
		set.Scale *= p.scale.X
	} else {
		set.ScaleX *= p.scale.X
		set.ScaleY *= p.scale.Y
	}
	set.Rotation += p.rotation
	set.Skew = min(max(set.Skew+p.skew, -maxSkew), maxSkew)
	set.Opacity *= p.opacity
	set.Blur = min(max(set.Blur+p.blur, 0), maxBlur)
	if p.tinted > 0 {
		set.Fill = set.Fill.Mix(p.tint, p.tinted)
	}
	if kind == property.ChartKind {
		set.Progress *= p.drawn
	} else if p.drawn < 1 {
		set.TrimEnd = lerp(set.TrimStart, set.TrimEnd, p.drawn)
		if kind != property.IconKind { // whose fill is the colour of its lines
			const fillFrom = 0.6
			set.Fill = set.Fill.Mix(property.Paint{}, 1-anim.EaseInOut.Of((p.drawn-fillFrom)/(1-fillFrom)))
		}
	}
}
