package svg

import (
	"cmp"
	"slices"

	"caskfilm/media/raster"
	"caskfilm/media/svg/dom"
	"caskfilm/media/svg/filters"
	"caskfilm/media/svg/scene"
	"caskfilm/media/svg/syntax"
	"caskfilm/media/vector"
)

// filtering is one filter at work on one source.
type filtering struct {
	reader
	source *scene.Node
	region vector.Rect
	// units is what the primitives' lengths are in.
	units   space
	results map[string]filters.Result
	last    filters.Result
}

// withFilters applies a list of <filter>s and CSS functions.
func (r reader) withFilters(content *scene.Node, s *style, box vector.Rect) *scene.Node {
	for rest := s.filter; rest != "" && content != nil && r.spend(content.Count()); {
		name, arguments, after, ok := syntax.CutFunction(rest)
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
func (r reader) withFilter(content *scene.Node, e *dom.Element, user *style, box vector.Rect) *scene.Node {
	attributes, steps := r.template(e)
	f := filtering{
		reader: r, source: content, results: map[string]filters.Result{}, last: filters.ResultOf(content),
		region: spaceOf(attributes["filterUnits"], user, box).region(attributes, usualRegion),
		units:  spaceOf(cmp.Or(attributes["primitiveUnits"], "userSpaceOnUse"), user, box),
	}
	const maxPrimitives = 64
	if len(steps.Children) > maxPrimitives {
		r.omit(Undrawn, "%s, which has more than %d primitives", e, maxPrimitives)
		return content
	}
	for _, step := range steps.Children {
		if slices.Contains(unseen, step.Name) {
			continue
		}
		out, ok := f.primitive(step)
		if !ok {
			r.omit(Undrawn, "a filter with <%.40s>", step.Name)
			return content
		}
		if !r.styleOf(step).filtersInSRGB && f.differsInLight(step, out) {
			r.omit(Shade, "the mixing in linear light of %s (its colours meet in sRGB, which is darker)", e)
		}
		if step.Attributes["width"] != "" && step.Attributes["height"] != "" {
			out = filters.ResultOf(scene.Clipped(out.Node(), scene.RectangleOutline(f.subregion(step))))
		}
		if !r.spend(step.Cost() + out.Node().Count()) {
			return nil
		}
		f.results[step.Attributes["result"]], f.last = out, out
	}
	return scene.Clipped(f.finish(), scene.RectangleOutline(f.region))
}

func (f *filtering) subregion(e *dom.Element) vector.Rect {
	shares := f.units.toUser.Inverse().Then(raster.RectToRect(vector.Rect{Max: f.units.whole}, raster.Unit)).Bounds(f.region)
	return f.units.region(e.Attributes, shares)
}

// finish makes a shadow under the source a property of it.
func (f *filtering) finish() *scene.Node {
	out := f.last
	if len(out) < 2 || out[0].Shadow == nil || out[1].Node != f.source {
		return out.Node()
	}
	shadowed := scene.Group(f.source)
	shadowed.Shadow = out[0].Shadow
	return append(filters.ResultOf(shadowed), out[2:]...).Node()
}

func (f *filtering) input(name string) filters.Result {
	switch name {
	case "SourceGraphic":
		return filters.ResultOf(f.source)
	case "SourceAlpha":
		return f.tint(filters.ResultOf(f.source), scene.Black)
	case "BackgroundImage", "BackgroundAlpha", "FillPaint", "StrokePaint":
		return nil
	}
	if named, ok := f.results[name]; ok && name != "" {
		return named
	}
	return f.last
}

func (f *filtering) primitive(e *dom.Element) (_ filters.Result, ok bool) {
	s, attributes := f.styleOf(e), e.Attributes
	in, flood := f.input(attributes["in"]), s.colourOf(s.floodColour, s.floodOpacity)
	switch e.Name {
	case "feFlood":
		if flood.A == 0 {
			return nil, true
		}
		return filters.Result{{Node: scene.FilledRectangle(f.region, flood), Flood: &flood}}, true
	case "feOffset":
		return filters.Offset(in, f.lengths(syntax.NumberOr(attributes["dx"], 0), syntax.NumberOr(attributes["dy"], 0))), true
	case "feGaussianBlur":
		return filters.Blur(in, f.pair(attributes["stdDeviation"])), true
	case "feDropShadow":
		shadow := filters.Blur(f.tint(in, flood), f.pair(cmp.Or(attributes["stdDeviation"], "2")))
		by := f.lengths(syntax.NumberOr(attributes["dx"], 2), syntax.NumberOr(attributes["dy"], 2))
		return slices.Concat(filters.Offset(shadow, by), in), true
	case "feMerge":
		var merged filters.Result
		for _, part := range e.Children {
			if in := f.input(part.Attributes["in"]); part.Name == "feMergeNode" && f.spend(in.Node().Count()) {
				merged = append(merged, in...)
			}
		}
		return merged, true
	case "feBlend":
		return filters.Blend(in, f.input(attributes["in2"]), attributes["mode"]), true
	case "feComposite":
		return f.composite(in, f.input(attributes["in2"]), attributes)
	case "feColorMatrix":
		return f.applyMatrix(in, filters.MatrixOf(attributes["type"], syntax.ParseNumbers(attributes["values"])), s.filtersInSRGB)
	case "feComponentTransfer":
		if matrix, isLinear := filters.TransferMatrix(e); isLinear {
			return f.applyMatrix(in, matrix, s.filtersInSRGB)
		}
	case "feMorphology":
		return filters.Morph(in.Node(), f.pair(attributes["radius"]), attributes["operator"] == "dilate")
	}
	return nil, false
}

// differsInLight reports whether a primitive's result would look otherwise, had its colours been mixed as light.
func (f *filtering) differsInLight(e *dom.Element, out filters.Result) bool {
	in, mode := f.input(e.Attributes["in"]), cmp.Or(e.Attributes["mode"], "normal")
	switch {
	case e.Name == "feGaussianBlur":
		return filters.BlurDiffersInLight(in, f.pair(e.Attributes["stdDeviation"]).MaxSide())
	case e.Name == "feBlend" && mode != "normal":
		return filters.BlendDiffersInLight(in, f.input(e.Attributes["in2"]), mode)
	case e.Name == "feComposite" && slices.Contains([]string{"lighter", "arithmetic"}, e.Attributes["operator"]):
		isSum := syntax.NumberOr(e.Attributes["k2"], 0) >= 0 && syntax.NumberOr(e.Attributes["k3"], 0) >= 0
		return isSum && filters.BlendDiffersInLight(in, f.input(e.Attributes["in2"]), "plus-lighter")
	}
	return len(out) > 1 && filters.LayersDifferInLight(out)
}

func (f *filtering) lengths(x, y float64) vector.Point {
	return vector.Pt(x*f.units.toUser.XX, y*f.units.toUser.YY)
}

// pair reads one length for both axes, or one for each.
func (f *filtering) pair(text string) vector.Point {
	n := syntax.ParseNumbers(text)
	if len(n) == 0 {
		return vector.Point{}
	}
	return f.lengths(max(n[0], 0), max(n[len(n)-1], 0))
}
