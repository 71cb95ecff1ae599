// Package flow is the state of a motion graphics project: its tables, the edits of its tree, and the rules that hold between them.
package flow

import (
	"caskfilm/engine/entity"
	"caskfilm/engine/project"
	"caskfilm/flow/model"
	"caskfilm/internal/id"
	"caskfilm/library"
)

// State is a project at one revision. A new kind of entity is a table here, named in newState, Draft and Collections.
type State struct {
	project.Base
	Assets entity.Table[id.Asset, library.Asset]
	// Nodes may be changed with Put, but for Parent and Children, which belong to Insert, Move and Remove.
	Nodes  entity.Table[id.Node, model.Node]
	Sounds entity.Table[id.Sound, model.Sound]
	Takes  entity.Table[id.Take, model.Take]

	composition entity.Table[id.Composition, model.Composition]
}

// CompositionID is the one entity of its kind.
const CompositionID id.Composition = "composition_1"

func newState(base project.Base) *State {
	return &State{
		Base:        base,
		Assets:      entity.NewTable[id.Asset, library.Asset](),
		Nodes:       entity.NewTable[id.Node, model.Node](),
		Sounds:      entity.NewTable[id.Sound, model.Sound](),
		Takes:       entity.NewTable[id.Take, model.Take](),
		composition: entity.NewTable[id.Composition, model.Composition](),
	}
}

// Draft returns a copy to edit, in constant time.
func (s *State) Draft(base project.Base) *State {
	return &State{
		Base:        base,
		Assets:      s.Assets.Draft(),
		Nodes:       s.Nodes.Draft(),
		Sounds:      s.Sounds.Draft(),
		Takes:       s.Takes.Draft(),
		composition: s.composition.Draft(),
	}
}

// Collections lists the tables.
func (s *State) Collections() []entity.Collection {
	return []entity.Collection{s.composition, s.Assets, s.Nodes, s.Sounds, s.Takes}
}

// Composition returns what holds for the whole film.
func (s *State) Composition() model.Composition {
	composition, _ := s.composition.Get(CompositionID)
	return composition
}

// SetComposition changes that in a draft.
func (s *State) SetComposition(composition model.Composition) {
	s.composition.Put(CompositionID, composition)
}

// Node returns the table's own copy of a node, which must not be changed, or nil.
func (s *State) Node(name id.Node) *model.Node { return s.Nodes.Shared(name) }
