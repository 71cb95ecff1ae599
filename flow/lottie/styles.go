package lottie

import (
	"cmp"
	"slices"

	"caskfilm/flow/lottie/fit"
	"caskfilm/flow/lottie/paints"
	"caskfilm/flow/lottie/signal"
	"caskfilm/flow/property"
	"caskfilm/media/lottie"
	"caskfilm/media/vector"
)

// style is a fill or a stroke, and the outlines that it paints.
type style struct {
	name     string
	group    *shapeGroup
	outlines []*outline
	opacity  signal.Number
	blend    lottie.BlendMode
	// paint returns its colour or its gradient, at some opacity, for a node whose box is given.
	paint func(name property.Name, box signal.Signal[vector.Rect], opacity signal.Number) fit.Channel
	// pen is nil for a fill.
	pen     *pen
	evenOdd bool
}

// pen is the shape of a stroke.
type pen struct {
	width, dashOffset signal.Number
	dashes            signal.Signal[lottie.Vector]
	dashed            bool
	values            property.Values
}

func (s scope) style(shape lottie.Shape, g *shapeGroup) *style {
	made := &style{name: string(shape.Common().Name), group: g, outlines: slices.Clip(g.outlines)}
	var painting lottie.Painting
	switch shape := shape.(type) {
	case *lottie.Fill:
		painting, made.paint, made.evenOdd = shape.Painting, s.flat(shape.Colour), shape.Rule == lottie.EvenOdd
	case *lottie.GradientFill:
		painting, made.paint, made.evenOdd = shape.Painting, s.gradient(shape.Gradient).Channel, shape.Rule == lottie.EvenOdd
	case *lottie.Stroke:
		painting, made.paint, made.pen = shape.Painting, s.flat(shape.Colour), s.pen(shape.Pen)
	case *lottie.GradientStroke:
		painting, made.paint, made.pen = shape.Painting, s.gradient(shape.Gradient).Channel, s.pen(shape.Pen)
	}
	made.opacity, made.blend = s.fraction(painting.Opacity, 1), painting.Blend
	return made
}

func (s scope) flat(p lottie.Property) func(property.Name, signal.Signal[vector.Rect], signal.Number) fit.Channel {
	colour := s.styleColour(p)
	return func(name property.Name, _ signal.Signal[vector.Rect], opacity signal.Number) fit.Channel {
		return fit.ColourChannel(name, paints.Faded(colour, opacity))
	}
}

func (s scope) pen(given lottie.Pen) *pen {
	const maxDashes = 64
	made := &pen{width: s.number(given.Width, 0), dashOffset: signal.Constant(0.0), values: property.Values{}}
	if given.Cap == lottie.SquareCap {
		made.values["stroke_cap"] = property.Text(vector.SquareCap)
	} else if given.Cap != lottie.ButtCap {
		made.values["stroke_cap"] = property.Text(vector.RoundCap)
	}
	if given.Join == lottie.BevelJoin {
		made.values["stroke_join"] = property.Text(vector.BevelJoin)
	} else if given.Join != lottie.MiterJoin {
		made.values["stroke_join"] = property.Text(vector.RoundJoin)
	} else if given.MiterLimit != 0 && given.MiterLimit != 4 {
		made.values["miter_limit"] = property.Number(signal.Clamp(given.MiterLimit, 1, 1000))
	}
	var lengths []signal.Number
	var cues []signal.Cue
	for _, dash := range given.Dashes {
		switch {
		case dash.Type == lottie.DashOffset:
			made.dashOffset = s.number(dash.Length, 0)
		case len(lengths) == maxDashes:
			s.omit("dashes past the first %d", maxDashes)
		default:
			length := s.number(dash.Length, 0)
			lengths, cues = append(lengths, length), append(cues, length.Cues...)
		}
	}
	made.dashed = len(lengths) > 0
	made.dashes = signal.Derive(func(t float64) (pattern lottie.Vector) {
		for _, length := range lengths {
			pattern = append(pattern, length.At(t))
		}
		return pattern
	}, cues)
	return made
}

// goesUnder reports whether this is a fill that can share a node with a stroke.
func (st *style) goesUnder(over *style) bool {
	return over != nil && st.pen == nil && over.pen != nil && len(st.outlines) == len(over.outlines) &&
		!st.opacity.Varies() && !over.opacity.Varies() && st.blend == 0 && over.blend == 0 &&
		!slices.ContainsFunc(st.outlines, func(o *outline) bool { return len(o.trims) > 0 })
}

// drawStyles draws a fill and a stroke as one node.
func (s scope) drawStyles(fill, stroke *style) *draft {
	d := s.newPath(fill.label(), s.joinedPath(fill.group, fill.outlines, 0))
	s.paint(d, fill, fill.opacity, nil)
	s.paint(d, stroke, stroke.opacity, nil)
	return d
}

// drawStyle draws one. A stroke is trimmed by its own properties where it can be, which may take a node for each outline.
func (s scope) drawStyle(st *style) *draft {
	whole := s.group(st.label())
	whole.opacity = st.opacity
	add := func(name string, outlines []*outline, cut *trim) {
		untrimmed := 0
		if cut != nil {
			untrimmed = 1
		}
		d := s.newPath(name, s.joinedPath(st.group, outlines, untrimmed))
		s.paint(d, st, signal.Constant(1.0), cut)
		whole.children = append(whole.children, d)
	}
	if st.pen == nil {
		add("", st.outlines, nil)
		return whole
	}
	if cut := st.sharedRun(); cut != nil {
		add("", st.outlines, cut)
		return whole
	}
	var rest []*outline
	for _, o := range st.outlines {
		if cut := s.strokeTrim(o); cut != nil && s.count(1) {
			add(o.name, []*outline{o}, cut)
		} else {
			rest = append(rest, o)
		}
	}
	if len(rest) > 0 {
		add("", rest, nil)
	}
	return whole
}

// sharedRun returns the trim that takes just this style's outlines for one, as Flow's does, if that is their last.
func (st *style) sharedRun() *trim {
	trims := st.outlines[0].trims
	if len(trims) == 0 {
		return nil
	}
	cut := trims[len(trims)-1]
	differs := func(o *outline) bool { return o.trims[len(o.trims)-1] != cut || o.group != st.outlines[0].group }
	if !slices.Equal(cut.run, st.outlines) || slices.ContainsFunc(st.outlines, differs) {
		return nil
	}
	return cut
}

// label is the name of its node.
func (st *style) label() string { return cmp.Or(st.name, st.outlines[0].name) }

// paint gives a path a fill or a stroke. The trim may be nil.
func (s scope) paint(d *draft, st *style, opacity signal.Number, cut *trim) {
	box := signal.Map(d.path, (*vector.Path).Bounds)
	if st.pen == nil {
		d.channels = append(d.channels, st.paint("fill", box, opacity))
		if st.evenOdd {
			d.values["fill_rule"] = property.Text(vector.EvenOdd)
		}
		return
	}
	pen := *st.pen
	if cut != nil {
		cut.apply(d, &pen)
	}
	wider := signal.Derive(func(t float64) vector.Rect { return box.At(t).Outset(max(pen.width.At(t), 0) / 2) }, box.Cues, pen.width.Cues)
	d.values = d.values.With(pen.values)
	d.channels = append(d.channels, st.paint("stroke", wider, opacity), fit.NumberChannel("stroke_width", pen.width, s.pixel/2))
	if pen.dashed {
		d.channels = append(d.channels, s.listChannel("dash", pen.dashes), fit.NumberChannel("dash_offset", pen.dashOffset, s.pixel))
	}
}
