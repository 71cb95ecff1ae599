package flow

import (
	"fmt"
	"slices"

	"caskfilm/flow/model"
	"caskfilm/flow/property"
	"caskfilm/internal/id"
)

// Settle keeps the tempo with its track, and takes away the masks and operations that needed a node which is now gone.
func (s *State) Settle() (warnings []string, err error) {
	s.settleTempo()
	gone := func(name id.Node) bool { return name != "" && s.Node(name) == nil }
	if !slices.ContainsFunc(s.Nodes.Touched(), gone) {
		return nil, nil
	}
	if composition := s.Composition(); gone(composition.Backdrop) {
		composition.Backdrop = ""
		s.SetComposition(composition)
	}
	broken := func(operation model.Operation) bool { return slices.ContainsFunc(operation.Refers(), gone) }
	var loose []model.Node
	for node := range s.Nodes.Values() {
		if gone(node.Mask()) || slices.ContainsFunc(node.Operations, broken) {
			loose = append(loose, node)
		}
	}
	for _, node := range loose {
		if gone(node.Mask()) {
			warnings = append(warnings, fmt.Sprintf("%s has lost its mask, %s, and now shows whole.", node.Label(), node.Mask()))
			node.Values = node.Values.With(property.Values{"mask_id": {}})
		}
		for _, operation := range node.Operations {
			if broken(operation) {
				warnings = append(warnings, fmt.Sprintf("%s has lost %s, which needed a deleted node.", node.Label(), operation.ID))
			}
		}
		node.Operations = slices.DeleteFunc(slices.Clone(node.Operations), broken)
		s.Nodes.Put(node.ID, node)
	}
	return warnings, nil
}
