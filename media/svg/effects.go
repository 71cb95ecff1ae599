package svg

import (
	"caskfilm/media/svg/dom"
	"caskfilm/media/svg/scene"
	"caskfilm/media/svg/syntax"
	"caskfilm/media/vector"
)

// withEffects returns a new group in which some content is filtered, clipped, masked, faded and blended, in that order.
func (r reader) withEffects(content *scene.Node, s *style) *scene.Node {
	n := scene.Group(content)
	box := n.Box
	if box != nil && (s.filter != "" || s.clipPath != "" || s.mask != "") {
		n.Isolated = true
		n = scene.Group(r.withMask(r.withClip(r.withFilters(n, s, *box), s, *box), s, *box))
	}
	n.Opacity, n.Blend, n.Box = s.opacity, s.blend, box
	n.Isolated = s.isolated || s.opacity < 1
	return n
}

// withClip draws the shapes of a <clipPath> in white, as a mask. Tidying makes a clip of one that has a single shape.
func (r reader) withClip(content *scene.Node, user *style, box vector.Rect) *scene.Node {
	if _, _, isURL := syntax.CutURL(user.clipPath); !isURL && user.clipPath != "" {
		r.omit(Undrawn, "clip-path: %.60s", user.clipPath)
	}
	e := r.findNamed(user.clipPath, "clipPath")
	if e == nil || !r.enter(e) {
		return content
	}
	defer r.leave(e)
	s := r.styleFor(e, user)
	var parts []*scene.Node
	for _, child := range e.Children {
		parts = append(parts, r.clipPart(child, s))
	}
	m := contentToUser(e.Attributes["clipPathUnits"], box).Then(s.transform)
	return scene.Masked(r.withClip(content, s, box), scene.Mask{Node: scene.Transformed(m, parts...)})
}

func (r reader) clipPart(e *dom.Element, parent *style) *scene.Node {
	switch e.Name {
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
	s.fill, s.fillOpacity, s.fillRule = paintValue{colour: scene.White}, 1, s.clipRule
	s.stroke, s.markerStart, s.markerMid, s.markerEnd = paintValue{}, "", "", ""
	s.opacity, s.blend, s.mask, s.filter = 1, "", "", ""
}

func (r reader) withMask(content *scene.Node, user *style, box vector.Rect) *scene.Node {
	if _, _, isURL := syntax.CutURL(user.mask); !isURL && user.mask != "" {
		r.omit(Undrawn, "mask: %.60s", user.mask)
	}
	e := r.findNamed(user.mask, "mask")
	if e == nil || !r.enter(e) {
		return content
	}
	defer r.leave(e)
	s := r.styleFor(e, user)
	region := spaceOf(e.Attributes["maskUnits"], user, box).region(e.Attributes, usualRegion)
	drawn := scene.Transformed(contentToUser(e.Attributes["maskContentUnits"], box), r.children(e, s))
	return scene.Masked(scene.Clipped(content, scene.RectangleOutline(region)), scene.Mask{Node: drawn, Luma: !s.maskByAlpha})
}
