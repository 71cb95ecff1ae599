package film

import (
	"caskfilm/engine/entity"
	"caskfilm/engine/project"
	"caskfilm/engine/store"
	"caskfilm/film/filmapp"
	"caskfilm/internal/id"
	"caskfilm/timeline"
)

type (
	// Project is an open film project.
	Project = project.Project[*State]
	// Outcome is the difference between two of its states.
	Outcome = project.Outcome[*State]
)

// Format is how film projects are stored.
var Format = project.Format[*State]{
	Format:    store.Format{App: filmapp.App, Migrations: migrations},
	Empty:     newState,
	Conflicts: redoConflicts,
}

// migrations lead from the first format version to the current one. Each released version has a project in testdata.
var migrations = []store.Migration{
	// Format 2 adds optional fields, and journals long entities as patches. What format 1 stored means the same in it.
	func(row entity.Row) ([]byte, error) { return row.Body, nil },
}

// Create makes a project with one timeline.
func Create(dir string, info project.Info, first timeline.Timeline) error {
	state, err := Format.Assemble(id.Counters{}, func(draft *State) error {
		draft.SetInfo(info)
		_, err := draft.Timelines.AddTimeline(first)
		return err
	})
	if err != nil {
		return err
	}
	return Format.Create(dir, state)
}
