package svg

import (
	"caskfilm/media/vector"
)

// withEffects returns a new group in which some content is filtered, clipped, masked, faded and blended, in that order.
func (r reader) withEffects(content *Node, s *style) *Node {
	n := group(content)
	box := n.box
	if box != nil && (s.filter != "" || s.clipPath != "" || s.mask != "") {
		n.Isolated = true
		n = group(r.withMask(r.withClip(r.withFilters(n, s, *box), s, *box), s, *box))
	}
	n.Opacity, n.Blend, n.box = s.opacity, s.blend, box
	n.Isolated = s.isolated || s.opacity < 1
	return n
}

// withClip draws the shapes of a <clipPath> in white, as a mask. Tidying makes a clip of one that has a single shape.
func (r reader) withClip(content *Node, user *style, box vector.Rect) *Node {
	if _, _, isURL := cutURL(user.clipPath); !isURL && user.clipPath != "" {
		r.omit(Undrawn, "clip-path: %.60s", user.clipPath)
	}
	e := r.findNamed(user.clipPath, "clipPath")
	if e == nil || !r.enter(e) {
		return content
	}
	defer r.leave(e)
	s := r.styleFor(e, user)
	var parts []*Node
	for _, child := range e.children {
		parts = append(parts, r.clipPart(child, s))
	}
	m := contentToUser(e.attributes["clipPathUnits"], box).Then(s.transform)
	return masked(r.withClip(content, s, box), Mask{Node: transformed(m, parts...)})
}

func (r reader) clipPart(e *element, parent *style) *Node {
	switch e.name {
	case "path", "rect", "circle", "ellipse", "polyline", "polygon", "text", "use":
		inside := *parent
		inside.clipping = true
		return r.build(e, &inside)
	}
	r.spend(1)
	return nil
}

// asClip leaves of a style only what shapes a clip.
func (s *style) asClip() {
	s.fill, s.fillOpacity, s.fillRule = paintValue{colour: white}, 1, s.clipRule
	s.stroke, s.markerStart, s.markerMid, s.markerEnd = paintValue{}, "", "", ""
	s.opacity, s.blend, s.mask, s.filter = 1, "", "", ""
}

func (r reader) withMask(content *Node, user *style, box vector.Rect) *Node {
	if _, _, isURL := cutURL(user.mask); !isURL && user.mask != "" {
		r.omit(Undrawn, "mask: %.60s", user.mask)
	}
	e := r.findNamed(user.mask, "mask")
	if e == nil || !r.enter(e) {
		return content
	}
	defer r.leave(e)
	s := r.styleFor(e, user)
	region := spaceOf(e.attributes["maskUnits"], user, box).region(e.attributes, usualRegion)
	drawn := transformed(contentToUser(e.attributes["maskContentUnits"], box), r.children(e, s))
	return masked(clipped(content, rectangleOutline(region)), Mask{Node: drawn, Luma: !s.maskByAlpha})
}
