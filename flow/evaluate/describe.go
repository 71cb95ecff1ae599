package evaluate

import (
	"caskfilm/flow/layout"
	"caskfilm/flow/model"
	"caskfilm/flow/property"
	"caskfilm/internal/id"
	"caskfilm/media/mediatime"
	"caskfilm/media/vector"
)

// describer tells the layout about nodes as they are at a time.
type describer struct {
	scene     *Scene
	placement *placement
	time      mediatime.Ticks
	// hidden is how much narrower the clipping containers round them are than their keys will make them.
	hidden float64
}

// within returns the describer of a container's children. One that clips and opens to some width uncovers its text, and does not reflow it.
func (d describer) within(e *entry, p *property.Set) describer {
	if p.Clip && p.Device == property.None && p.Width.Sizing == property.Exact && p.Width.Fraction == 0 {
		widest := p.Width.Pixels
		for _, key := range e.model.Tracks["width"] {
			widest = max(widest, key.Value.Float())
		}
		d.hidden += widest - p.Width.Pixels
	}
	return d
}

func (d describer) properties(e *entry) *property.Set {
	if !e.keysLayout {
		return e.resting
	}
	d.placement.holds = d.placement.holds.Intersect(e.animation.StillAround(d.time))
	return e.keyed(d.time)
}

func (d describer) describeRun(parent *entry, from, to int) []*layout.Node {
	nodes, pointers := make([]layout.Node, to-from), make([]*layout.Node, to-from)
	for i := range nodes {
		pointers[i] = &nodes[i]
		d.describe(pointers[i], d.scene.child(parent, from+i))
	}
	if parent.resting.Layout != property.Free {
		releaseMasks(parent, nodes)
	}
	return pointers
}

// releaseMasks takes out of a row, a column or a grid the children that mask it or another in it, since they are not seen there.
func releaseMasks(parent *entry, children []layout.Node) {
	masks := map[id.Node]bool{parent.resting.MaskID: true}
	for i := range children {
		if mask := parent.children[i].Load().resting.MaskID; mask != "" && !children[i].Absolute {
			masks[mask] = true
		}
	}
	for i, name := range parent.model.Children {
		children[i].Absolute = children[i].Absolute || masks[name]
	}
}

func (d describer) describe(n *layout.Node, e *entry) {
	s, p := d.scene, d.properties(e)
	n.Width = sizeOf(p.Width, p.MinWidth, p.MaxWidth)
	n.Height = sizeOf(p.Height, p.MinHeight, p.MaxHeight)
	n.Offset = vector.Pt(e.resting.X, e.resting.Y) // so a child that moves does not stretch its parent
	if place, placed := p.Place.Fraction(); placed {
		n.Place = new(place)
	}
	n.AlignSelf = aligns[p.AlignSelf]
	n.Absolute = p.Absolute || !p.Visible && !e.parent.separatesChildren()
	kinds[e.model.Kind].measure(s, n, e, p)
	if text, ok := n.Text.(*wrapper); ok && n.Width.Unit != layout.Pixels {
		text.hidden = d.hidden
	}
	if len(e.children) > 0 && !e.boundary {
		n.Children = d.within(e, p).describeRun(e, 0, len(e.children))
	}
}

func sizeOf(length property.Length, least, most float64) layout.Size {
	size := layout.Size{Min: least, Max: most}
	switch {
	case length.Sizing == property.Fill:
		size.Unit = layout.Fill
	case length.Sizing == property.Hug:
	case length.Fraction != 0:
		size.Unit, size.Value, size.Plus = layout.Fraction, length.Fraction, length.Pixels
	default:
		size.Unit, size.Value = layout.Pixels, length.Pixels
	}
	return size
}

func onlyNumbers(keys []model.Key) bool {
	for _, key := range keys {
		if !key.Value.IsNumber() {
			return false
		}
	}
	return true
}

// arrangement needs a size only for a device that has a shape of its own.
func (s *Scene) arrangement(e *entry, p *property.Set, size vector.Point) layout.Arrangement {
	how := layout.Arrangement{
		Mode:    modes[p.Layout],
		Columns: p.Columns,
		Gap:     vector.Pt(p.Gap, p.Gap),
		Padding: layout.Edges(p.Padding),
		Align:   aligns[p.Align],
		Justify: justifies[p.Justify],
		Wrap:    p.Wrap,
	}
	if p.Device != property.None {
		how.Border = s.dress(p.Device, size).Edges
	}
	switch free := how.Mode == layout.Free; {
	case e.givesPadding:
	case e.parent == nil && free:
		how.Safe = s.safeEdges()
	case e.parent == nil:
		how.Padding = s.safeEdges()
	case p.Device == property.Phone && !free && size.Y > size.X:
		how.Padding.Top = phoneStatusBar * s.dress(p.Device, size).Unit
	}
	return how
}

var (
	modes  = map[property.Layout]layout.Mode{property.Row: layout.Row, property.Column: layout.Column, property.Grid: layout.Grid}
	aligns = map[property.Alignment]layout.Align{
		property.Start: layout.Start, property.Centre: layout.Centre, property.End: layout.End,
		property.Stretch: layout.Stretch, property.Baseline: layout.Baseline,
	}
	justifies = map[property.Alignment]layout.Justify{
		property.Centre: layout.JustifyCentre, property.End: layout.JustifyEnd,
		property.SpaceBetween: layout.SpaceBetween, property.SpaceAround: layout.SpaceAround, property.SpaceEvenly: layout.SpaceEvenly,
	}
)
