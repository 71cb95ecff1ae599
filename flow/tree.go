package flow

import (
	"cmp"
	"iter"
	"slices"

	"caskfilm/flow/model"
	"caskfilm/flow/property"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
)

// Subtree yields a node and all below it, in the order in which they are drawn.
func (s *State) Subtree(top id.Node) iter.Seq[*model.Node] {
	return func(yield func(*model.Node) bool) { s.walk(top, yield) }
}

func (s *State) walk(name id.Node, yield func(*model.Node) bool) bool {
	node := s.Node(name)
	if !yield(node) {
		return false
	}
	for _, child := range node.Children {
		if !s.walk(child, yield) {
			return false
		}
	}
	return true
}

// Ancestors yields a node's parent, and so on up to the root.
func (s *State) Ancestors(name id.Node) iter.Seq[*model.Node] {
	return func(yield func(*model.Node) bool) {
		for node := s.Node(s.Node(name).Parent); node != nil && yield(node); {
			node = s.Node(node.Parent)
		}
	}
}

// Outermost keeps each node once, and leaves out those that lie inside another of them.
func (s *State) Outermost(names []id.Node) (outermost []id.Node) {
	named, kept := setOf(names), map[id.Node]bool{}
	for _, name := range names {
		covered := kept[name]
		for ancestor := range s.Ancestors(name) {
			covered = covered || named[ancestor.ID]
		}
		if !covered {
			kept[name] = true
			outermost = append(outermost, name)
		}
	}
	return outermost
}

func setOf(names []id.Node) map[id.Node]bool {
	set := make(map[id.Node]bool, len(names))
	for _, name := range names {
		set[name] = true
	}
	return set
}

// Position is a place in the tree: in Parent, or else the root; behind its child Before, or else in front of them all.
type Position struct{ Parent, Before id.Node }

// BehindPointers is the front of a container, but for any pointers that are there.
func (s *State) BehindPointers(parent id.Node) Position {
	at := Position{Parent: cmp.Or(parent, model.Root)}
	for _, child := range slices.Backward(s.Node(at.Parent).Children) {
		if s.Node(child).Kind != property.PointerKind {
			break
		}
		at.Before = child
	}
	return at
}

// Add gives a node with no children an id, and puts it in front of the others in its Parent, or else in the root.
func (s *State) Add(node model.Node) (id.Node, error) {
	node.ID = id.Next[id.Node](s.IDs)
	return node.ID, s.Insert(Position{Parent: node.Parent}, node)
}

// Insert puts new nodes, which have their ids, at a position. Any children that they name are for the caller to put in the table.
func (s *State) Insert(at Position, nodes ...model.Node) error {
	names := make([]id.Node, len(nodes))
	for i, node := range nodes {
		node.Parent = cmp.Or(at.Parent, model.Root)
		s.Nodes.Put(node.ID, node)
		names[i] = node.ID
	}
	return s.attach(at, names)
}

// Move puts nodes at a position, in the order given. None may lie inside another.
func (s *State) Move(names []id.Node, to Position) error {
	parent, err := s.Nodes.Find(cmp.Or(to.Parent, model.Root))
	if err != nil {
		return err
	}
	moving := setOf(names)
	for node := &parent; node != nil; node = s.Node(node.Parent) {
		if moving[node.ID] && node.ID != model.Root {
			return fault.Invalid("%s cannot go into %s: that would be a cycle, with it inside itself", node.Label(), parent.Label())
		}
	}
	if moving[to.Before] {
		return fault.Invalid("%s cannot go before itself; name a child of %s that stays", to.Before, parent.Label())
	}
	if err := s.detach(names); err != nil {
		return err
	}
	for _, name := range names {
		node := *s.Node(name)
		node.Parent = parent.ID
		s.Nodes.Put(name, node)
	}
	return s.attach(to, names)
}

// Remove deletes nodes with all below them. What refers to them is mended when the draft is settled.
func (s *State) Remove(names []id.Node) error {
	names = s.Outermost(names)
	if err := s.detach(names); err != nil {
		return err
	}
	for _, name := range names {
		for _, node := range slices.Collect(s.Subtree(name)) {
			s.Nodes.Delete(node.ID)
		}
	}
	return nil
}

func (s *State) attach(at Position, names []id.Node) error {
	parent, err := s.Nodes.Find(cmp.Or(at.Parent, model.Root))
	if err != nil {
		return err
	}
	if parent.Kind != property.ContainerKind {
		return fault.Invalid("%s is of the kind %s, and only a container has children; node_group puts it in one", parent.Label(), parent.Kind)
	}
	i := len(parent.Children)
	if at.Before != "" {
		if i = slices.Index(parent.Children, at.Before); i < 0 {
			return fault.Invalid("%.80s is not a child of %s, so nothing there can go before it", at.Before, parent.Label())
		}
	}
	parent.Children = slices.Concat(parent.Children[:i], names, parent.Children[i:])
	s.Nodes.Put(parent.ID, parent)
	return nil
}

func (s *State) detach(names []id.Node) error {
	leaving, done := setOf(names), map[id.Node]bool{}
	for _, name := range names {
		parent, hasParent := s.Nodes.Get(s.Node(name).Parent)
		if !hasParent {
			return fault.Invalid("%s is always there, and cannot be moved or deleted", name)
		}
		if !done[parent.ID] {
			done[parent.ID] = true
			parent.Children = slices.DeleteFunc(slices.Clone(parent.Children), func(child id.Node) bool { return leaving[child] })
			s.Nodes.Put(parent.ID, parent)
		}
	}
	return nil
}
