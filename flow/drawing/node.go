package drawing

import (
	"cmp"
	"math"
	"strings"

	"caskfilm/flow/evaluate"
	"caskfilm/flow/property"
	"caskfilm/media/display"
	"caskfilm/media/vector"
)

// content draws a node in its own coordinates, or returns nil. The view is the part of the screen in which it could matter.
func (s *sample) content(n *evaluate.Node, view vector.Rect) *display.Item {
	switch n.Model.Kind {
	case property.ContainerKind:
		return s.container(n, view)
	case property.TextKind:
		return s.text(n)
	case property.ImageKind:
		return s.image(n, view)
	case property.PathKind:
		return s.path(n)
	case property.IconKind:
		return s.icon(n)
	case property.PointerKind:
		return s.pointer(n)
	case property.ChartKind:
		return s.chart(n)
	case property.CodeKind:
		return s.code(n)
	}
	return nil
}

// node returns a node's item, or nil if it leaves no mark in a view.
func (s *sample) node(n *evaluate.Node, toParent vector.Affine, view vector.Rect) *display.Item {
	if !n.Shows || !display.Drawable(n.ToScreen) {
		return nil
	}
	view = view.Outset(reach(n.Properties) * n.ToScreen.AxisScales().MaxSide())
	item := s.content(n, view)
	if item == nil {
		return nil
	}
	// A container with children that show is seen, so only leaves are measured.
	if n.Model.Kind != property.ContainerKind && !display.Overlaps(item.ContentBounds(), n.ToScreen, view) {
		return nil
	}
	if p := n.Properties; len(n.Children) == 0 || !p.Fill.None() || !p.Stroke.None() || p.Clip {
		s.marks.note(n, wholeNode, n.Box, n.ToScreen)
	}
	s.marks.noteEdges(n)
	return s.finish(item, n, toParent, view)
}

// child is node, for one inside a container.
func (s *sample) child(n *evaluate.Node, view vector.Rect) *display.Item {
	if n.Fixed != n.Parent.Fixed {
		return s.node(n, n.ToScreen.Then(n.Parent.ToScreen.Inverse()), view)
	}
	return s.node(n, n.ToParent, view)
}

// reach is how far a node's effects carry what it draws.
func reach(p *property.Set) float64 {
	shadow := math.Hypot(p.ShadowX, p.ShadowY) + max(p.ShadowSpread, 0) + display.BlurReach*p.ShadowBlur/2
	return max(shadow, display.BlurReach*p.GlowBlur/2) + display.BlurReach*p.Blur
}

// finish gives a node's content its effects, and puts it in its parent.
func (s *sample) finish(item *display.Item, n *evaluate.Node, toParent vector.Affine, view vector.Rect) *display.Item {
	p := n.Properties
	caster := s.shadowCaster(n)
	if p.HasShadow() {
		item.Shadows = append(item.Shadows, display.Shadow{
			Colour: p.ShadowColour, Offset: vector.Pt(p.ShadowX, p.ShadowY), Blur: p.ShadowBlur / 2, Box: caster, Spread: p.ShadowSpread,
		})
	}
	if p.HasGlow() {
		item.Shadows = append(item.Shadows, display.Shadow{Colour: p.GlowColour, Blur: p.GlowBlur / 2, Box: caster})
	}
	item.Blur = p.Blur
	if p.BackgroundBlur > 0 {
		item.Backdrop = &display.Backdrop{Outline: outlineOf(n), Blur: p.BackgroundBlur}
	}
	if wipe := n.Effect.Clip; wipe != nil {
		if wipe.Empty() {
			return nil
		}
		item = clipped(rounded(wipe.Intersect(item.Bounds().Outset(1)), evenly(0)), item)
	}
	if n.Mask != nil {
		if item.Mask = s.mask(n, view); item.Mask == nil && !p.MaskInverted {
			return nil
		}
	}
	item.Transform, item.Opacity, item.Isolated = toParent, p.Opacity, p.Isolate
	if s.options.Labelled {
		item.Label = &display.Label{Node: string(n.Model.ID), Name: cmp.Or(n.Model.Name, string(n.Model.ID)), Pivot: n.Anchor()}
	}
	if !p.BlendMode.IsNormal() {
		item.Blend = display.BlendMode(strings.Replace(string(p.BlendMode), "colour", "color", 1)) // as CSS spells it
	}
	return item
}

// shadowCaster returns the box whose shadow is the node's, or nil if that depends on what is drawn.
func (s *sample) shadowCaster(n *evaluate.Node) *display.Box {
	p := n.Properties
	switch {
	case !p.HasShadow() && !p.HasGlow(), n.Parent == nil:
		return nil
	case n.Device != nil:
		return new(bodyOf(n))
	case (n.Model.Kind == property.ContainerKind || n.Code != nil) && (!p.Fill.None() || p.BackgroundBlur > 0), s.isOpaqueImage(n):
		if outline := outlineOf(n); outline.Path == nil {
			return &outline.Box
		}
	}
	return nil
}

// mask returns nil if the node's mask covers nothing.
func (s *sample) mask(n *evaluate.Node, view vector.Rect) *display.Mask {
	p, toNode := n.Properties, n.Mask.ToScreen.Then(n.ToScreen.Inverse())
	view = view.Outset(display.BlurReach * p.MaskFeather * n.ToScreen.AxisScales().MaxSide())
	item := s.node(n.Mask, toNode, view)
	if item == nil {
		return nil
	}
	if p.MaskFeather > 0 {
		item = group(item)
		item.Blur = p.MaskFeather
	}
	return &display.Mask{Item: item, Luma: p.MaskMode == property.Luma, Inverted: p.MaskInverted}
}
