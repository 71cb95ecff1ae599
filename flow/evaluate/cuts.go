package evaluate

import (
	"slices"

	"caskfilm/flow/model"
	"caskfilm/flow/motion"
	"caskfilm/internal/id"
	"caskfilm/media/mediatime"
)

// startsOnCut reports whether a child starts in the frame in which a sibling is cut off.
func (s *Scene) startsOnCut(parent *entry, child *model.Node) bool {
	if child.Start == 0 {
		return false
	}
	frame := s.Composition.Format.Rate.Frame()
	parent.findCuts.Do(func() {
		parent.cuts = map[mediatime.Ticks]bool{}
		for _, name := range parent.model.Children {
			if sibling := s.State.Node(name); sibling.End > 0 && s.EndsAbruptly(name) {
				parent.cuts[sibling.End.Ceil(frame)] = true
			}
		}
	})
	return parent.cuts[child.Start.Ceil(frame)]
}

// EndsAbruptly reports whether a node is still in view when it ends: it has no exit, and nor has all that is in it.
func (s *Scene) EndsAbruptly(name id.Node) bool {
	node := s.State.Node(name)
	return !motion.Leaves(node) && (len(node.Children) == 0 || slices.ContainsFunc(node.Children, s.EndsAbruptly))
}
