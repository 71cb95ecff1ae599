package project

import (
	"caskfilm/engine/entity"
	"caskfilm/engine/store"
	"caskfilm/internal/id"
)

// Policy is how a project is kept from two writers at once.
type Policy int

const (
	// Leased lets one process write, the holder of a lease in the file. The others follow its edits.
	Leased Policy = iota
	// Unleased is for projects that are kept in git or a synced folder. Only an edit changes the file, and any process may make one.
	// Once the file has changed under a process, its writes are refused until a person has chosen a version.
	Unleased
)

// Format is how one app's projects are stored.
type Format[S State[S]] struct {
	store.Format
	Policy Policy
	// Empty returns a state with no entities.
	Empty func(Base) S
	// Conflicts, if set, is given what a job has added. It returns a test for the rows that a redo must no longer bring back,
	// or nil if any may be.
	Conflicts func(Outcome[S]) func(entity.Row) bool
}

func (f Format[S]) empty() S {
	return f.Empty(Base{IDs: id.Counters{}, info: entity.NewTable[id.Project, Info]()})
}
