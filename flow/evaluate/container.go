package evaluate

import (
	"caskfilm/flow/layout"
	"caskfilm/flow/property"
	"caskfilm/media/raster"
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
	if n.entry.isBareGroup() {
		n.Box.Min = contentCorner(n.slot, n.Box.Max)
	}
}

// isBareGroup reports whether a container is nothing but its free children. Its box is then theirs, so it turns about their middle.
func (e *entry) isBareGroup() bool {
	p := e.resting
	return p.Layout == property.Free && p.Width.Sizing == property.Hug && p.Height.Sizing == property.Hug && len(e.children) > 0 &&
		p.Fill.None() && p.Stroke.None() && !p.Clip && p.Padding == property.Insets{} && e.model.Tracks["fill"] == nil
}

// contentCorner returns the top left corner of where a group's children rest.
func contentCorner(group *layout.Node, corner vector.Point) vector.Point {
	for _, child := range group.Children {
		if !child.Absolute {
			corner = raster.BoundingBox(corner, child.Slot.Min.Add(child.Offset)).Min
		}
	}
	return corner
}
