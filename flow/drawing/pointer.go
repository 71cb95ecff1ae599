package drawing

import (
	"math"

	"caskfilm/flow/evaluate"
	"caskfilm/flow/property"
	"caskfilm/media/display"
	"caskfilm/media/raster"
	"caskfilm/media/vector"
)

// pointerHeight is that of the designs below, whose tip is at the origin.
const pointerHeight = 48

func design(data string) *vector.Path {
	path, err := vector.Parse(data)
	if err != nil {
		panic("drawing: a pointer's design: " + err.Error())
	}
	return path
}

// pointerDesigns have an outline, and perhaps lines to draw inside it.
var pointerDesigns = map[property.PointerStyle]struct{ outline, creases *vector.Path }{
	property.ArrowPointer: {outline: design(
		"M1 4.2Q1 1.2 3.1 3.3L28 28.2Q30 30.3 27.1 30.3H17.6L22.6 42Q23.3 43.8 21.5 44.6L18 46.1Q16.2 46.8 15.4 45L10.3 33L3.1 39.7Q1 41.6 1 38.7Z")},
	property.HandPointer: {
		outline: design("M-3.7 28V5.2A3.7 3.7 0 0 1 3.7 5.2V17A3.6 3.6 0 0 1 10.7 18.6A3.5 3.5 0 0 1 17.6 20.4A3.5 3.5 0 0 1 24.5 22.4V32" +
			"C24.5 38 22 40 21 45Q20.8 46 19.8 46H1.4Q.4 46 0 45C-2 40.5-8 35-13.3 27A3.5 3.5 0 0 1-7.8 22.8Z"),
		creases: design("M5 29.5V38.5M11 29.5V38.5M17 29.5V38.5"),
	},
	property.IBeamPointer: {outline: design(
		"M-8-22H-5.5Q-2-22 0-19.5Q2-22 5.5-22H8V-18.5H5.5Q1.75-18.5 1.75-15V15Q1.75 18.5 5.5 18.5H8V22H5.5Q2 22 0 19.5" +
			"Q-2 22-5.5 22H-8V18.5H-5.5Q-1.75 18.5-1.75 15V-15Q-1.75-18.5-5.5-18.5H-8Z")},
	property.TouchPointer: {outline: vector.Ellipse(vector.Rect{}.Outset(22))},
}

func (s *sample) pointer(n *evaluate.Node) *display.Item {
	p := n.Properties
	shape := pointerDesigns[p.Style]
	box := shape.outline.Bounds()
	pen := vector.Stroke{Width: 2.4 * p.StrokeWidth, Cap: vector.RoundCap, Join: vector.RoundJoin}
	body := group(
		stroked(along(shape.outline), pen, p.Stroke.In(box)),
		filled(along(shape.outline), p.Fill.In(box)),
		stroked(along(shape.creases), vector.Stroke{Width: 1.8, Cap: vector.RoundCap}, p.Stroke.In(box)),
	)
	if p.Style == property.TouchPointer { // a finger must not hide what it presses
		pen.Width = p.StrokeWidth
		fill := p.Fill.In(box)
		if !n.Gives("fill") {
			fill = tint(rgb(0x9a9ca6), 0.5)
		}
		body = group(filled(along(shape.outline), fill), stroked(along(shape.outline), pen, p.Stroke.In(box)))
	}
	if !n.Gives("shadow_colour", "shadow_x", "shadow_y", "shadow_blur") {
		shadow := display.Shadow{Colour: tint(black, 0.35).Colour, Offset: vector.Pt(0, 2.5), Blur: 3}
		switch {
		case p.Style == property.TouchPointer:
			shadow.Colour.A, shadow.Box = 0.25, new(ellipse(box).Box)
			body.Shadows = []display.Shadow{shadow}
		case s.options.Labelled:
			body = group(shadowInStrokes(shape.outline, pen, shadow), body)
		default:
			body.Shadows = []display.Shadow{shadow}
		}
	}
	scale := p.Size / pointerHeight
	return group(moved(raster.ScaleRotate(vector.Point{}, vector.Pt(scale, scale), 0), s.ripple(n.Effect.Ripple), body))
}

// shadowInStrokes draws the shadow of a stroked outline as faint strokes, each narrower than the last, for a format that has no blur.
// What the shape itself hides is left out.
func shadowInStrokes(outline *vector.Path, pen vector.Stroke, shadow display.Shadow) *display.Item {
	const outermost, innermost, step = 2.25, -0.75, 0.25 // in deviations from the edge
	opacityAt := func(distance float64) float32 { return shadow.Colour.A * float32(math.Erfc(distance/math.Sqrt2)/2) }
	strokes, laid := group(), float32(0)
	for distance := outermost; distance >= innermost; distance -= step {
		ring, faint, wanted := pen, display.Paint{Colour: shadow.Colour}, opacityAt(distance-step/2)
		ring.Width += 2 * shadow.Blur * distance
		faint.Colour.A = (wanted - laid) / (1 - laid)
		laid = wanted
		if ring.Width > 0 {
			add(strokes, stroked(along(outline), ring, faint))
		}
	}
	return moved(raster.Translation(shadow.Offset), strokes)
}

// ripple is a ring that spreads from a click and fades. It has a light edge, since what is clicked is often in the accent itself.
func (s *sample) ripple(progress float64) *display.Item {
	if progress <= 0 {
		return nil
	}
	left := 1 - progress
	ring := circle(vector.Point{}, 8+42*(1-left*left*left))
	return group(
		filled(ring, tint(s.palette.accent, 0.28*left)),
		stroked(ring, vector.Stroke{Width: 1 + 3*left}, tint(s.palette.accent, 0.9*left)),
		stroked(inset(ring.Box, 0.5+2.5*left), vector.Stroke{Width: 2 * left}, tint(white, 0.8*left)),
	)
}
