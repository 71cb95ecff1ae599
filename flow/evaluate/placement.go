package evaluate

import (
	"sync/atomic"

	"caskfilm/flow/layout"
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
