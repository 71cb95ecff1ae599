package project

import (
	"caskfilm/engine/entity"
	"caskfilm/engine/store"
	"caskfilm/internal/id"
)

// Format is how one app's projects are stored.
type Format[S State[S]] struct {
	store.Format
	// Empty returns a state with no entities.
	Empty func(Base) S
	// Conflicts, if set, is given what a job has added. It returns a test for the rows that a redo must no longer bring back,
	// or nil if any may be.
	Conflicts func(Outcome[S]) func(entity.Row) bool
}

func (f Format[S]) empty() S {
	return f.Empty(Base{IDs: id.Counters{}, info: entity.NewTable[id.Project, Info]()})
}
