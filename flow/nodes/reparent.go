package nodes

import (
	"slices"

	"caskfilm/flow"
	"caskfilm/flow/edit"
	"caskfilm/flow/model"
	"caskfilm/flow/property"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/internal/lists"
)

// ReparentArg is some nodes and their new place in the tree.
type ReparentArg struct {
	edit.NodesArg
	ParentID id.Node `json:"parent_id,omitempty" doc:"A container. By default the parent of before, or else the top level."`
	Before   id.Node `json:"before,omitempty" doc:"A child of it to go before, and so behind. By default they go last, in front."`
}

// Reparent nests or reorders nodes.
func Reparent(e *edit.Edit, in ReparentArg) error {
	names, err := findInTree(e.View, in.All())
	if err != nil {
		return err
	}
	to, err := findPosition(e.View, in.ParentID, in.Before)
	if err != nil {
		return err
	}
	return move(e, names, to)
}

// findInTree returns the ids of nodes that can be moved, without those that lie inside another of them.
func findInTree(v edit.View, names []id.Node) ([]id.Node, error) {
	nodes, err := v.FindNodes(names)
	if err != nil {
		return nil, err
	}
	if i := slices.IndexFunc(nodes, func(node model.Node) bool { return node.Parent == "" }); i >= 0 {
		return nil, fault.Invalid("%s is always there, and cannot be moved, copied or deleted", nodes[i].ID)
	}
	return v.Outermost(lists.Map(nodes, func(node model.Node) id.Node { return node.ID })), nil
}

func move(e *edit.Edit, names []id.Node, to flow.Position) error {
	newcomers := slices.DeleteFunc(slices.Clone(names), func(name id.Node) bool { return e.Node(name).Parent == to.Parent })
	wereFixed := slices.DeleteFunc(slices.Clone(newcomers), func(name id.Node) bool { return !isFixed(e.State, name) })
	return keepPlaces(e, newcomers, func() error {
		if err := e.Move(names, to); err != nil {
			return err
		}
		for _, name := range wereFixed {
			if node := *e.Node(name); !isFixed(e.State, name) {
				node.Values = node.Values.With(property.Values{"fixed": property.Flag(true)})
				e.Nodes.Put(name, node)
			}
		}
		return nil
	})
}

// isFixed reports whether a node or any container round it is fixed to the screen.
func isFixed(state *flow.State, name id.Node) bool {
	for node := state.Node(name); node != nil; node = state.Node(node.Parent) {
		if node.Values["fixed"].Bool() {
			return true
		}
	}
	return false
}

// positionAfter is just in front of a node.
func positionAfter(state *flow.State, name id.Node) flow.Position {
	parent := state.Node(state.Node(name).Parent)
	at := flow.Position{Parent: parent.ID}
	if next := slices.Index(parent.Children, name) + 1; next < len(parent.Children) {
		at.Before = parent.Children[next]
	}
	return at
}
