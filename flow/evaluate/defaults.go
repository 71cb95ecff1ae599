package evaluate

import (
	"slices"

	"caskfilm/flow/model"
	"caskfilm/flow/motion"
	"caskfilm/flow/property"
	"caskfilm/media/raster"
	"caskfilm/media/vector"
)

// defaults fills in those of a node's defaults that depend on its other properties.
type defaults struct {
	*property.Set
	node  *model.Node
	theme property.Theme
	ink   ink
	frame vector.Point
	// unit is how many pixels stand for one at 1080p.
	unit float64
}

func completeDefaults(node *model.Node, set *property.Set, given ink, composition model.Composition) {
	if complete := kinds[node.Kind].defaults; complete != nil {
		frame := raster.PointOf(composition.Format.Size())
		complete(defaults{Set: set, node: node, theme: composition.Theme, ink: given, frame: frame, unit: motion.Unit(frame)})
	}
}

// gives reports whether a node has a value or keys for any of some properties.
func gives(node *model.Node, names ...property.Name) bool {
	return node.Values.Has(names...) || slices.ContainsFunc(names, func(name property.Name) bool { return node.Tracks[name] != nil })
}

func (d defaults) assume(name property.Name, value string) {
	if !gives(d.node, name) {
		d.node.Kind.Property(name).Assign(d.Set, property.Text(value), d.theme)
	}
}

func containerDefaults(d defaults) {
	if gives(d.node, "stroke_width") {
		d.assume("stroke", "border")
	}
	if d.Device == property.None {
		return
	}
	d.assume("fill", "surface")
	d.Clip = d.Clip || !gives(d.node, "clip")
	if !gives(d.node, "shadow_x", "shadow_y", "shadow_blur", "shadow_spread") {
		d.ShadowY, d.ShadowBlur, d.ShadowSpread = 28*d.unit, 72*d.unit, -12*d.unit
	}
}

// textDefaults sets small text in the body font, since one that is cut for headings is too close at that size.
func textDefaults(d defaults) {
	const smallestHeading = 40
	if d.FontSize < smallestHeading*d.unit && d.node.Tracks["font_size"] == nil {
		d.assume("font", "body")
	}
	assumeInk(d)
}

func assumeInk(d defaults) { d.assume("fill", string(d.ink)) }

// pathDefaults makes a line of what has no inside, and fills no path that was given only a stroke.
func pathDefaults(d defaults) {
	hasFill, hasStroke := gives(d.node, "fill"), gives(d.node, "stroke")
	isLine := IsLine(d.Set) || !hasFill && !hasStroke && isOpen(d.D)
	if isLine {
		d.assume("stroke_cap", "round")
		d.assume("stroke_join", "round")
	}
	if isLine && !hasStroke && d.node.Tracks["fill"] == nil {
		d.Stroke = d.Fill
	}
	if isLine || hasStroke && !d.Stroke.None() {
		d.assume("fill", property.None)
	}
}

func pointerDefaults(d defaults) { d.Absolute = true }

// IsLine reports whether a ready outline has no inside.
func IsLine(p *property.Set) bool {
	return p.PathShape == property.Line || p.PathShape == property.Arrow || p.PathShape == property.Arc
}

// isOpen reports whether there is a path, and none of its subpaths comes back to its start.
func isOpen(path *vector.Path) bool {
	var start vector.Point
	for segment := range path.Segments() {
		if segment.Verb == vector.MoveTo {
			start = segment.To
		} else if segment.To.Sub(start).Length() < 1e-3 {
			return false
		}
	}
	return !path.Empty()
}
