package recorder

import (
	"cmp"
	"math"

	"caskfilm/media/display"
	"caskfilm/media/vector"
)

// shapeKind is what cannot change in a shape. It is zero for what is no shape.
type shapeKind struct {
	// A shape is a box with corners that are all alike, or else it has a topology.
	isBox    bool
	topology topology
	rule     vector.FillRule

	gradient display.GradientKind
	stops    int

	stroked    bool
	cap        vector.Cap
	join       vector.Join
	miterLimit float64
	dashes     int
}

// shapeChannels are what can.
type shapeChannels struct {
	// geometry is an outline's numbers, or a box's centre, size and radius.
	geometry channel
	// colours is red, green, blue and opacity, or a gradient's stops. axis is a gradient's start, end, highlight and highlight's angle.
	colours, axis channel
	// pen is the width, the dashes' offset and the dashes. trim is the start, the end and the offset.
	pen, trim channel
	// length is the most that a path has had while it was trimmed.
	length float64
}

// untrimmed returns a shape's whole path, and the part that is drawn.
func untrimmed(s *display.Shape) display.Trim {
	if s.Trim != nil {
		return *s.Trim
	}
	return display.Trim{Whole: pathOf(s.Outline), End: 1}
}

// isPlainBox is false for a dashed one, since Lottie's rectangle starts at another corner.
func isPlainBox(s *display.Shape) bool {
	radius := s.Box.Radii[0]
	return s.Path == nil && s.Box.Radii == [4]float64{radius, radius, radius, radius} && (s.Stroke == nil || len(s.Stroke.Dashes) == 0)
}

func (r *Recorder) kindOf(s *display.Shape) shapeKind {
	kind := shapeKind{isBox: isPlainBox(s), rule: s.Rule}
	if !kind.isBox {
		kind.topology = r.outlineOf(untrimmed(s).Whole).topology
	}
	if g := s.Paint.Gradient; g != nil {
		kind.gradient, kind.stops = g.Kind, len(g.Stops)
	}
	if pen := s.Stroke; pen != nil {
		kind.stroked, kind.cap, kind.join = true, pen.Cap, pen.Join
		kind.miterLimit, kind.dashes = cmp.Or(pen.MiterLimit, 4), len(pen.Dashes)
	}
	return kind
}

func (r *Recorder) recordShape(c *shapeChannels, s *display.Shape) {
	if isPlainBox(s) {
		centre, size := s.Box.Centre(), s.Box.Size()
		r.sample(&c.geometry, centre.X, centre.Y, size.X, size.Y, s.Box.Radii[0])
	} else {
		trim := untrimmed(s)
		r.sample(&c.geometry, r.outlineOf(trim.Whole).numbers...)
		r.sample(&c.trim, trim.Start, trim.End, 360*trim.Offset)
	}
	if s.Trim != nil {
		c.length = max(c.length, s.Trim.Whole.Measure().Length())
	}
	if s.Stroke != nil {
		r.sample(&c.pen, append([]float64{s.Stroke.Width, s.Stroke.DashOffset}, s.Stroke.Dashes...)...)
	}
	if g := s.Paint.Gradient; g != nil {
		r.sample(&c.colours, stopsOf(g)...)
		r.sample(&c.axis, axisOf(g)...)
	} else {
		colour := s.Paint.Colour
		r.sample(&c.colours, float64(colour.R), float64(colour.G), float64(colour.B), float64(colour.A))
	}
}

// stopsOf lists each stop's offset and colour, and then each one's offset and opacity.
func stopsOf(g *display.Gradient) (numbers []float64) {
	for _, stop := range g.Stops {
		numbers = append(numbers, stop.Offset, float64(stop.Colour.R), float64(stop.Colour.G), float64(stop.Colour.B))
	}
	for _, stop := range g.Stops {
		numbers = append(numbers, stop.Offset, float64(stop.Colour.A))
	}
	return numbers
}

func axisOf(g *display.Gradient) []float64 {
	start, end := g.Transform.Apply(vector.Point{}), g.Transform.Apply(vector.Pt(1, 0))
	if g.Kind == display.Linear { // the axis must be square to the lines of equal colour, though the map be skewed
		inverse := g.Transform.Inverse()
		slope := vector.Pt(inverse.XX, inverse.XY)
		end = start.Add(slope.Times(1 / (slope.Length() * slope.Length())))
	}
	angle := 0.0
	if g.Focus != (vector.Point{}) {
		axis, focus := end.Sub(start), g.Transform.Apply(g.Focus).Sub(start)
		angle = (math.Atan2(focus.Y, focus.X) - math.Atan2(axis.Y, axis.X)) * degreesPerRadian
	}
	return []float64{start.X, start.Y, end.X, end.Y, g.Focus.Length(), angle}
}
