package drawing

import (
	"slices"

	"caskfilm/flow/evaluate"
	"caskfilm/flow/property"
	"caskfilm/media/display"
	"caskfilm/media/vector"
)

func (s *sample) container(n *evaluate.Node, view vector.Rect) *display.Item {
	p := n.Properties
	inView := display.Overlaps(n.Box.Outset(deviceOverhang(n)), n.ToScreen, view)
	if p.Clip {
		view = view.Intersect(n.ToScreen.Bounds(n.Inside()))
	}
	var children []*display.Item
	if inView || !p.Clip {
		children = make([]*display.Item, 0, len(n.Children)+2)
		for _, child := range n.Children {
			children = append(children, s.child(child, view))
		}
	}
	switch {
	case !inView:
		return groupOrNil(children)
	case n.Device != nil:
		return s.device(n, children)
	}
	edge := outlineOf(n)
	item := group(layered(s.background(n, edge), edge, p.Clip, children)...)
	add(item, border(n, edge))
	switch {
	case p.BackgroundBlur > 0:
		return item
	case len(n.Children) == 0:
		return stack(item.Children...)
	}
	return groupOrNil(item.Children)
}

// layered puts children over a fill. Under a clip the fill goes with them, or it would fringe the soft edge of one that covers it.
func layered(fill *display.Item, edge display.Outline, clip bool, children []*display.Item) []*display.Item {
	if clip && slices.ContainsFunc(children, func(child *display.Item) bool { return child != nil }) {
		if fill != nil && fill.Shape.Outline == edge {
			const past = 8
			fill.Shape.Outline = rounded(edge.Bounds().Outset(past), evenly(0))
		}
		return []*display.Item{clipped(edge, slices.Insert(children, 0, fill)...)}
	}
	return slices.Insert(children, 0, fill)
}

func groupOrNil(children []*display.Item) *display.Item {
	if item := group(children...); len(item.Children) > 0 {
		return item
	}
	return nil
}

func (s *sample) background(n *evaluate.Node, edge display.Outline) *display.Item {
	p := n.Properties
	if p.Fill.None() {
		if len(n.Model.Children) == 0 && !hasStroke(p) && !n.Gives("fill") && s.scene.IsMask(n.Model.ID) {
			return filled(edge, solid(white)) // a bare box that masks can only mean its area
		}
		return nil
	}
	if edge.Path == nil && hasSolidBorder(p) {
		edge = inset(edge.Box, min(p.StrokeWidth, n.Box.Size().MinSide()/2)/2) // or the fill would fringe the border's soft edge
	}
	return filled(edge, p.Fill.In(n.Box))
}

func hasSolidBorder(p *property.Set) bool {
	return hasStroke(p) && p.Stroke.Opaque() && len(p.Dash) == 0 && drawnShare(p) == 1
}
