package graphic

import (
	"cmp"
	"image"
	"maps"
	"math"
	"slices"

	"caskfilm/internal/fault"
	"caskfilm/media/draw"
	"caskfilm/media/effect"
	"caskfilm/media/raster"
)

// ShapeKind names a kind of shape.
type ShapeKind string

// Shape is a colour or a call-out. Its box is in fractions of the frame.
type Shape struct {
	Kind     ShapeKind    `json:"kind"`
	X        *float64     `json:"x,omitempty" min:"-1" max:"2" doc:"Top left of its box, in fractions of the frame. An arrow's tail."`
	Y        *float64     `json:"y,omitempty" min:"-1" max:"2"`
	Width    *float64     `json:"width,omitempty" min:"-2" max:"2" doc:"An arrow points at x + width, y + height, which may be negative."`
	Height   *float64     `json:"height,omitempty" min:"-2" max:"2"`
	Colour   *draw.Colour `json:"colour,omitempty" doc:"CSS colour."`
	ToColour *draw.Colour `json:"to_colour,omitempty" doc:"Makes a gradient."`
	Angle    float64      `json:"angle,omitempty" min:"-360" max:"360" doc:"Of the gradient, in degrees clockwise. 0 runs down."`
	Line     *float64     `json:"line,omitempty" min:"0" max:"0.2" doc:"Thickness, as a fraction of the frame's shorter side. 0 fills a box or an ellipse."`
	Radius   *float64     `json:"radius,omitempty" min:"0" max:"1" doc:"Of the corners, likewise."`
}

// geometry is a shape in pixels.
type geometry struct {
	frame, box   raster.Rect
	line, radius float64
}

type shapeKind struct {
	colour   draw.Colour
	entrance effect.Motion
	// fullFrame means that its box is the whole frame unless one is given.
	fullFrame bool
	// shadowed shapes have a soft shadow, to stand out on any picture.
	shadowed bool
	path     func(geometry) draw.Path
}

// The kinds that other packages treat apart.
const Arrow, Spotlight ShapeKind = "arrow", "spotlight"

var shapeKinds = map[ShapeKind]shapeKind{
	"fill":    {colour: nearBlack, fullFrame: true, path: fillPath},
	"box":     {colour: amber, entrance: "pop", shadowed: true, path: boxPath},
	"ellipse": {colour: amber, entrance: "pop", shadowed: true, path: ellipsePath},
	Arrow:     {colour: amber, entrance: "pop", shadowed: true, path: arrowPath},
	Spotlight: {colour: draw.Black.Faded(0.62), entrance: effect.Fade, path: spotlightPath},
}

// ShapeKinds lists them all.
func ShapeKinds() []ShapeKind { return slices.Sorted(maps.Keys(shapeKinds)) }

// Entrance returns how a shape of this kind comes in, which for a plain fill is not at all.
func (k ShapeKind) Entrance() effect.Motion { return shapeKinds[k].entrance }

// HidesPicture reports whether the shape is a fill of the whole frame that little shows through.
func (s Shape) HidesPicture() bool {
	kind := shapeKinds[s.Kind]
	colour := cmp.Or(s.Colour, &kind.colour)
	opacity := min(colour.Opacity(), cmp.Or(s.ToColour, colour).Opacity())
	return kind.fullFrame && cmp.Or(s.X, s.Y, s.Width, s.Height) == nil && opacity > mostlyOpaque
}

func (g geometry) hollow(outer draw.Path, inner func(raster.Rect) draw.Path) draw.Path {
	if hole := g.box.Outset(-g.line); g.line > 0 && !hole.Empty() {
		return outer.Without(inner(hole))
	}
	return outer
}

func fillPath(g geometry) draw.Path { return draw.Box(g.box, g.radius) }

func boxPath(g geometry) draw.Path {
	return g.hollow(draw.Box(g.box, g.radius), func(inner raster.Rect) draw.Path { return draw.Box(inner, max(g.radius-g.line, 0)) })
}

func ellipsePath(g geometry) draw.Path { return g.hollow(draw.Ellipse(g.box), draw.Ellipse) }

func spotlightPath(g geometry) draw.Path {
	return draw.Box(raster.BoundingBox(g.frame.Min, g.frame.Max, g.box.Min, g.box.Max), 0).Without(draw.Box(g.box, g.radius))
}

func arrowPath(g geometry) draw.Path {
	length := g.box.Size().Length()
	half := min(max(g.line, 1)*0.8, length/12)
	neck := length - 6*half
	along := g.box.Size().Times(1 / length)
	outline := draw.Path{{
		{Y: -half / 2}, {X: neck, Y: -half}, {X: neck - half/2, Y: -3.2 * half},
		{X: length},
		{X: neck - half/2, Y: 3.2 * half}, {X: neck, Y: half}, {Y: half / 2},
	}}
	return outline.Transformed(raster.Affine{XX: along.X, XY: -along.Y, X: g.box.Min.X, YX: along.Y, YY: along.X, Y: g.box.Min.Y})
}

func valueOr(given *float64, fallback float64) float64 { return *cmp.Or(given, &fallback) }

// Area is the shape's box.
func (s Shape) Area() raster.Rect {
	corner := raster.Point{X: valueOr(s.X, 0), Y: valueOr(s.Y, 0)}
	return raster.RectAt(corner, raster.Point{X: valueOr(s.Width, 1), Y: valueOr(s.Height, 1)})
}

// Subject is the part of the frame that a call-out is about: its box, or a little around an arrow's tip.
func (s Shape) Subject() raster.Rect {
	const aroundTip = 0.05
	if s.Kind == Arrow {
		return raster.Rect{Min: s.Area().Max, Max: s.Area().Max}.Outset(aroundTip)
	}
	return s.Area()
}

// Surround returns a spotlight without its hole.
func (s Shape) Surround() Shape {
	return Shape{Kind: "fill", Colour: cmp.Or(s.Colour, new(shapeKinds[s.Kind].colour)), ToColour: s.ToColour, Angle: s.Angle}
}

// Check refuses a shape that has no place or no size.
func (s Shape) Check() error {
	switch size := s.Area().Size(); {
	case !shapeKinds[s.Kind].fullFrame && (s.X == nil || s.Y == nil || s.Width == nil || s.Height == nil):
		return fault.Invalid("the %s needs x, y, width and height, in fractions of the frame", s.Kind)
	case s.Kind == Arrow && size.Length() < 1e-3, s.Kind != Arrow && size.MinSide() < 1e-3:
		return fault.New(fault.OutOfRange, "the %s has no size; width and height must be more than 0", s.Kind)
	}
	return nil
}

// Draw lays the shape out.
func (s Shape) Draw(size image.Point) Drawing {
	kind := shapeKinds[s.Kind]
	frame := raster.Rect{Max: raster.PointOf(size)}
	side := frame.Max.MinSide()
	defaultRadius := 0.02
	if kind.fullFrame {
		defaultRadius = 0
	}
	g := geometry{
		frame:  frame,
		box:    frame.SubRect(s.Area()),
		line:   valueOr(s.Line, 0.009) * side,
		radius: valueOr(s.Radius, defaultRadius) * side,
	}
	shape := draw.Shape{Path: kind.path(g), Colour: *cmp.Or(s.Colour, &kind.colour)}
	if s.ToColour != nil {
		sin, cos := math.Sincos(s.Angle * math.Pi / 180)
		half := raster.Point{X: -sin, Y: cos}.Times(max(math.Abs(sin*g.box.Size().X)+math.Abs(cos*g.box.Size().Y), 1) / 2)
		shape.Gradient = &draw.Gradient{From: g.box.Centre().Sub(half), To: g.box.Centre().Add(half), Colour: *s.ToColour}
	}
	drawing := Drawing{Shapes: draw.DisplayList{shape}, TextScale: 1}
	if kind.shadowed && shape.Colour.A == 255 {
		dropped := shape.Path.Transformed(raster.Translation(raster.Point{Y: side / 400}))
		drawing.Shapes = draw.DisplayList{{Path: dropped, Colour: draw.Black.Faded(0.5), Blur: side / 250}, shape}
	}
	return drawing
}
