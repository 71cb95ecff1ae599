package recorder

import (
	"cmp"
	"fmt"
	"slices"

	"caskfilm/media/display"
	"caskfilm/media/lottie"
	"caskfilm/media/vector"
)

var (
	caps  = map[vector.Cap]lottie.Cap{vector.RoundCap: lottie.RoundCap, vector.SquareCap: lottie.SquareCap}
	joins = map[vector.Join]lottie.Join{vector.RoundJoin: lottie.RoundJoin, vector.BevelJoin: lottie.BevelJoin}
)

func (t *track) isShape() bool { return t.shape != shapeKind{} }

// tolerance is pixelTolerance in the track's own units.
func (t *track) tolerance() float64 { return pixelTolerance / t.scale }

// shapes returns what a track draws, in its own coordinates and from the front to the back.
func (t *track) shapes() lottie.Shapes {
	if t.isShape() {
		return t.drawing()
	}
	shapes := lottie.Shapes{}
	for _, child := range slices.Backward(t.children) {
		transform := child.transform(child.toParent, child.parentScale)
		transform.Opacity = percentage(child.opacity.within(t.first, t.last), levelTolerance)
		shapes = append(shapes, &lottie.Group{Items: append(child.shapes(), &lottie.GroupTransform{Transform: transform})})
	}
	return shapes
}

// drawing returns a shape. A path that only slides, as a letter does when those before it change, is written once and moved.
func (t *track) drawing() lottie.Shapes {
	if !t.shape.isBox && t.shape.gradient == "" && len(t.geometry.samples) > 1 {
		if still := t.geometry.mapped(fromFirstVertex); still.isAlways(still.samples[0].value, t.tolerance()/10) {
			slide := &lottie.GroupTransform{Transform: stillTransform()}
			slide.Position = property(t.geometry.slice(0, 2), t.tolerance())
			return lottie.Shapes{&lottie.Group{Items: append(t.outlines(still), t.style(), slide)}}
		}
	}
	return append(t.outlines(t.geometry), t.style())
}

// outlines returns a shape's geometry, and any trim.
func (t *track) outlines(geometry channel) (shapes lottie.Shapes) {
	if t.shape.isBox {
		return lottie.Shapes{&lottie.Rectangle{
			Centre:    property(geometry.slice(0, 2), t.tolerance()),
			Size:      property(geometry.slice(2, 4), t.tolerance()),
			Radius:    property(geometry.slice(4, 5), t.tolerance()),
			Direction: lottie.Clockwise,
		}}
	}
	for _, path := range subpaths(geometry, t.shape.topology, t.tolerance()) {
		shapes = append(shapes, &lottie.Path{Path: path})
	}
	if t.length == 0 {
		return shapes
	}
	share := t.tolerance() / t.length
	return append(shapes, &lottie.Trim{
		Start:  percentage(t.trim.slice(0, 1), share),
		End:    percentage(t.trim.slice(1, 2), share),
		Offset: property(t.trim.slice(2, 3), 360*share),
		Mode:   lottie.Sequential,
	})
}

func (t *track) style() lottie.Shape {
	rule := lottie.NonZero
	if t.shape.rule == vector.EvenOdd {
		rule = lottie.EvenOdd
	}
	if t.shape.gradient != "" {
		opaque := lottie.Painting{Opacity: lottie.Static(100)}
		if t.shape.stroked {
			return &lottie.GradientStroke{Painting: opaque, Pen: t.fittedPen(), Gradient: t.fittedGradient()}
		}
		return &lottie.GradientFill{Painting: opaque, Gradient: t.fittedGradient(), Rule: rule}
	}
	painting := lottie.Painting{Opacity: percentage(t.colours.slice(3, 4), levelTolerance)}
	// lottie-web rounds levels down, so they are raised by a part of one. Some players need a fourth number.
	raised := func(level float64) float64 { return min(level+levelTolerance/4, 1) }
	levels := t.colours.mapped(func(c []float64) []float64 { return []float64{raised(c[0]), raised(c[1]), raised(c[2]), 1} })
	colour := property(levels, levelTolerance)
	if t.shape.stroked {
		return &lottie.Stroke{Painting: painting, Pen: t.fittedPen(), Colour: colour}
	}
	return &lottie.Fill{Painting: painting, Colour: colour, Rule: rule}
}

func (t *track) fittedPen() lottie.Pen {
	number := func(i int) lottie.Property { return property(t.pen.slice(i, i+1), t.tolerance()) }
	pen := lottie.Pen{
		Width:      number(0),
		Cap:        cmp.Or(caps[t.shape.cap], lottie.ButtCap),
		Join:       cmp.Or(joins[t.shape.join], lottie.MiterJoin),
		MiterLimit: t.shape.miterLimit,
	}
	count := t.shape.dashes
	if count == 0 {
		return pen
	}
	// An odd list is gone through twice. An error in a dash adds up along the path.
	for i := range count * (1 + count%2) {
		kind := [...]lottie.DashType{lottie.DashLength, lottie.DashGap}[i%2]
		length := property(t.pen.slice(2+i%count, 3+i%count), t.tolerance()/100)
		pen.Dashes = append(pen.Dashes, lottie.Dash{Type: kind, Name: lottie.Label(fmt.Sprint(kind, i)), Length: length})
	}
	pen.Dashes = append(pen.Dashes, lottie.Dash{Type: lottie.DashOffset, Name: "offset", Length: number(1)})
	return pen
}

func (t *track) fittedGradient() lottie.Gradient {
	gradient := lottie.Gradient{
		Type:  lottie.Linear,
		Start: property(t.axis.slice(0, 2), t.tolerance()),
		End:   property(t.axis.slice(2, 4), t.tolerance()),
		Stops: lottie.Stops{Count: t.shape.stops, Values: property(t.colours, levelTolerance)},
	}
	if t.shape.gradient == display.Radial {
		gradient.Type = lottie.Radial
		gradient.Highlight = percentage(t.axis.slice(4, 5), levelTolerance)
		gradient.HighlightAngle = property(t.axis.slice(5, 6), levelTolerance*degreesPerRadian)
	}
	return gradient
}
