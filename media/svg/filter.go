package svg

import (
	"cmp"
	"slices"

	"caskfilm/media/display"
	"caskfilm/media/raster"
	"caskfilm/media/vector"
)

// A filter is not run on pixels. Each primitive's result is built of nodes, so that it stays sharp at any size and can be edited.

// result is what a primitive gives, from the bottom up.
type result []layer

// layer is a node, and the shadow of the source that it amounts to, if it is no more than that.
type layer struct {
	node   *Node
	shadow *display.Shadow
	// flood is set if it is one colour all over.
	flood *display.Colour
}

func resultOf(n *Node) result { return result{{node: n}} }

func (in result) node() *Node {
	n := group()
	n.Isolated = true
	for _, l := range in {
		n.Children = append(n.Children, l.node)
	}
	return n
}

// asShadow returns a copy of the shadow that the result amounts to, or nil.
func (in result) asShadow() *display.Shadow {
	if len(in) != 1 || in[0].shadow == nil {
		return nil
	}
	return new(*in[0].shadow)
}

// filtering is one filter at work on one source.
type filtering struct {
	reader
	source *Node
	region vector.Rect
	// units is what the primitives' lengths are in.
	units   space
	results map[string]result
	last    result
}

// withFilters applies a list of <filter>s and CSS functions.
func (r reader) withFilters(content *Node, s *style, box vector.Rect) *Node {
	for rest := s.filter; rest != "" && content != nil && r.spend(content.Count()); {
		name, arguments, after, ok := cutFunction(rest)
		if !ok {
			break
		}
		if name != "url" {
			content = r.withFunction(content, name, arguments, s)
		} else if e := r.findNamed(rest, "filter"); e != nil {
			content = r.withFilter(content, e, s, box)
		}
		rest = after
	}
	return content
}

// withFilter leaves the content as it is if the filter has a primitive that cannot be built.
func (r reader) withFilter(content *Node, e *element, user *style, box vector.Rect) *Node {
	attributes, steps := r.template(e)
	f := filtering{
		reader: r, source: content, results: map[string]result{}, last: resultOf(content),
		region: spaceOf(attributes["filterUnits"], user, box).region(attributes, usualRegion),
		units:  spaceOf(cmp.Or(attributes["primitiveUnits"], "userSpaceOnUse"), user, box),
	}
	const maxPrimitives = 64
	if len(steps.children) > maxPrimitives {
		r.omit(Undrawn, "%s, which has more than %d primitives", e, maxPrimitives)
		return content
	}
	for _, step := range steps.children {
		if slices.Contains(unseen, step.name) {
			continue
		}
		out, ok := f.primitive(step)
		if !ok {
			r.omit(Undrawn, "a filter with <%.40s>", step.name)
			return content
		}
		if step.attributes["width"] != "" && step.attributes["height"] != "" {
			out = resultOf(clipped(out.node(), rectangleOutline(f.subregion(step))))
		}
		if !r.spend(step.cost() + out.node().Count()) {
			return nil
		}
		f.results[step.attributes["result"]], f.last = out, out
	}
	return clipped(f.finish(), rectangleOutline(f.region))
}

func (f *filtering) subregion(e *element) vector.Rect {
	shares := f.units.toUser.Inverse().Then(raster.RectToRect(vector.Rect{Max: f.units.whole}, raster.Unit)).Bounds(f.region)
	return f.units.region(e.attributes, shares)
}

// finish makes a shadow under the source a property of it.
func (f *filtering) finish() *Node {
	out := f.last
	if len(out) < 2 || out[0].shadow == nil || out[1].node != f.source {
		return out.node()
	}
	shadowed := group(f.source)
	shadowed.Shadow = out[0].shadow
	return append(resultOf(shadowed), out[2:]...).node()
}

func (f *filtering) input(name string) result {
	switch name {
	case "SourceGraphic":
		return resultOf(f.source)
	case "SourceAlpha":
		return f.tint(resultOf(f.source), black)
	case "BackgroundImage", "BackgroundAlpha", "FillPaint", "StrokePaint":
		return nil
	}
	if named, ok := f.results[name]; ok && name != "" {
		return named
	}
	return f.last
}

func (f *filtering) primitive(e *element) (_ result, ok bool) {
	s, attributes := f.styleOf(e), e.attributes
	in, flood := f.input(attributes["in"]), s.colourOf(s.floodColour, s.floodOpacity)
	switch e.name {
	case "feFlood":
		if flood.A == 0 {
			return nil, true
		}
		return result{{node: rectangle(f.region, flood), flood: &flood}}, true
	case "feOffset":
		return offset(in, f.lengths(numberOr(attributes["dx"], 0), numberOr(attributes["dy"], 0))), true
	case "feGaussianBlur":
		return blur(in, f.pair(attributes["stdDeviation"])), true
	case "feDropShadow":
		shadow := blur(f.tint(in, flood), f.pair(cmp.Or(attributes["stdDeviation"], "2")))
		return slices.Concat(offset(shadow, f.lengths(numberOr(attributes["dx"], 2), numberOr(attributes["dy"], 2))), in), true
	case "feMerge":
		var merged result
		for _, part := range e.children {
			if in := f.input(part.attributes["in"]); part.name == "feMergeNode" && f.spend(in.node().Count()) {
				merged = append(merged, in...)
			}
		}
		return merged, true
	case "feBlend":
		return blend(in, f.input(attributes["in2"]), attributes["mode"]), true
	case "feComposite":
		return f.composite(in, f.input(attributes["in2"]), attributes)
	case "feColorMatrix":
		return f.applyMatrix(in, matrixOf(attributes["type"], parseNumbers(attributes["values"])), s.filtersInSRGB)
	case "feComponentTransfer":
		if matrix, isLinear := transferMatrix(e); isLinear {
			return f.applyMatrix(in, matrix, s.filtersInSRGB)
		}
	case "feMorphology":
		return morph(in.node(), f.pair(attributes["radius"]), attributes["operator"] == "dilate")
	}
	return nil, false
}

func (f *filtering) lengths(x, y float64) vector.Point {
	return vector.Pt(x*f.units.toUser.XX, y*f.units.toUser.YY)
}

// pair reads one length for both axes, or one for each.
func (f *filtering) pair(text string) vector.Point {
	n := parseNumbers(text)
	if len(n) == 0 {
		return vector.Point{}
	}
	return f.lengths(max(n[0], 0), max(n[len(n)-1], 0))
}
