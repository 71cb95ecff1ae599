package evaluate

import (
	"caskfilm/flow/layout"
	"caskfilm/flow/property"
	"caskfilm/media/vector"
)

func measureContainer(s *Scene, n *layout.Node, e *entry, p *property.Set) {
	if hasOwnShape(p) {
		n.Picture = &layout.Picture{Size: s.deviceSize(p.Device), Shrinks: true}
		return
	}
	n.Arrangement = s.arrangement(e, p, vector.Point{})
}

func completeContainer(s *Scene, n *Node) {
	if n.Properties.Device != property.None {
		n.Device = new(s.dress(n.Properties.Device, n.Box.Size()))
	}
	if !n.entry.isBareGroup() {
		return
	}
	n.Box.Min = contentCorner(n.entry, n.slot)
	if place := n.slot.Place; place != nil && n.isFree() {
		n.origin = n.Box.Min.Mul(vector.Pt(1, 1).Sub(*place))
	}
}

// isBareGroup reports whether a container is nothing but its free children. Its box is then theirs, so it turns about their middle.
func (e *entry) isBareGroup() bool {
	p := e.resting
	return p.Layout == property.Free && p.Width.Sizing == property.Hug && p.Height.Sizing == property.Hug && len(e.children) > 0 &&
		p.Stroke.None() && !p.Clip && p.Padding == property.Insets{} && !gives(e.model, "fill", "stroke") &&
		p.Device == property.None && e.model.Tracks["width"] == nil && e.model.Tracks["height"] == nil
}

// contentCorner returns the top left corner of where a group's children rest.
func contentCorner(group *entry, slot *layout.Node) vector.Point {
	corner := slot.Slot.Size()
	for i, child := range slot.Children {
		at := child.Slot.Min.Add(child.Offset)
		if e := group.children[i].Load(); len(child.Children) > 0 && child.Place == nil && e.isBareGroup() {
			at = at.Add(contentCorner(e, child))
		}
		if !child.Absolute {
			corner = vector.Pt(min(corner.X, at.X), min(corner.Y, at.Y))
		}
	}
	return corner
}
