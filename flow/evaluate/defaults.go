package evaluate

import (
	"caskfilm/flow/model"
	"caskfilm/flow/property"
	"caskfilm/media/vector"
)

// completeDefaults fills in the defaults that depend on a node's other properties.
func completeDefaults(node *model.Node, p *property.Set, theme property.Theme) {
	left := func(name property.Name) bool { return !node.Values.Has(name) && node.Tracks[name] == nil }
	assume := func(name property.Name, value string) {
		if left(name) {
			node.Kind.Property(name).Assign(p, property.Text(value), theme)
		}
	}
	switch node.Kind {
	case property.ContainerKind:
		if p.Device != property.None {
			assume("fill", "surface")
			p.Clip = p.Clip || left("clip")
			if left("shadow_x") && left("shadow_y") && left("shadow_blur") && left("shadow_spread") {
				p.ShadowY, p.ShadowBlur, p.ShadowSpread = 28, 72, -12
			}
		}
		if !left("stroke_width") {
			assume("stroke", "border")
		}
	case property.PathKind:
		if IsLine(p) || left("fill") && isOpen(p.D) {
			if left("stroke") && left("fill") {
				assume("stroke", "accent")
			}
			if p.PathShape != property.None || left("stroke") {
				assume("stroke_cap", "round")
				assume("stroke_join", "round")
			}
		}
		if IsLine(p) && left("stroke") && node.Values.Has("fill") && node.Tracks["fill"] == nil {
			p.Stroke = p.Fill
		}
		if !left("stroke") || IsLine(p) || isOpen(p.D) {
			assume("fill", property.None)
		}
	case property.PointerKind:
		p.Absolute = true
	}
}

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
