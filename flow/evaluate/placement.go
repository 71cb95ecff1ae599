package evaluate

import (
	"sync/atomic"

	"caskfilm/flow/layout"
	"caskfilm/flow/model"
	"caskfilm/flow/property"
	"caskfilm/media/mediatime"
	"caskfilm/media/vector"
)

// placement is a run of a boundary's children that were laid out together, and what that depended on.
type placement struct {
	parent layout.Node
	size   vector.Point
	// holds is the time in which no key changes it.
	holds mediatime.Range
}

// slotOf returns a child's part of the layout.
func (s *Scene) slotOf(e *entry, parent *Node, t mediatime.Ticks) *layout.Node {
	switch above := e.parent; {
	case !above.boundary:
		return parent.slot.Children[e.index]
	case above.resting.Layout == property.Free:
		return s.layOut(&e.own, parent, e.index, e.index+1, t).Children[0]
	case parent.laidOut == nil: // kept on the node, since another goroutine may replace the memo before the next sibling
		parent.laidOut = s.layOut(&above.inside, parent, 0, len(above.children), t)
	}
	return parent.laidOut.Children[e.index]
}

// layOut lays out a run of a boundary's children, unless a memo has them already.
func (s *Scene) layOut(memo *atomic.Pointer[placement], parent *Node, from, to int, t mediatime.Ticks) *layout.Node {
	size := parent.slot.Slot.Size()
	if last := memo.Load(); last != nil && last.size == size && last.holds.Contains(t) {
		return &last.parent
	}
	made := &placement{size: size, holds: mediatime.Range{Start: -mediatime.Forever, End: mediatime.Forever}}
	d := describer{scene: s, placement: made, time: t}
	p := d.properties(parent.entry)
	made.parent.Arrangement = s.arrangement(parent.entry, p, size)
	made.parent.Children = d.within(parent.entry, p).describeRun(parent.entry, from, to)
	layout.Arrange(&made.parent, size)
	memo.Store(made)
	return &made.parent
}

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
	return pointers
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
	inFlow := e.parent.resting.Layout != property.Free
	n.Absolute = p.Absolute || !p.Visible && !e.parent.separatesChildren() || inFlow && s.IsMask(e.model.ID)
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
		Border:  s.dress(p.Device, size).Edges,
		Padding: layout.Edges(p.Padding),
		Align:   aligns[p.Align],
		Justify: justifies[p.Justify],
		Wrap:    p.Wrap,
	}
	switch free := how.Mode == layout.Free; {
	case e.model.Values.Has("padding"):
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
