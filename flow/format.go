package flow

import (
	"caskfilm/engine/project"
	"caskfilm/engine/store"
	"caskfilm/flow/flowapp"
	"caskfilm/flow/model"
	"caskfilm/flow/property"
	"caskfilm/internal/id"
)

type (
	// Project is an open project.
	Project = project.Project[*State]
	// Outcome is the difference between two of its states.
	Outcome = project.Outcome[*State]
)

// Format is how projects are stored.
var Format = project.Format[*State]{Format: store.Format{App: flowapp.App}, Policy: project.Unleased, Empty: newState}

// Assemble returns a checked state that no file holds: a composition with its root and camera, and what fill adds, if it is not nil.
func Assemble(composition model.Composition, fill func(draft *State) error) (*State, error) {
	return Format.Assemble(id.Counters{}, func(draft *State) error {
		draft.SetComposition(composition)
		draft.Nodes.Put(model.Root, model.Node{ID: model.Root, Kind: property.ContainerKind, Values: model.RootDefaults})
		draft.Nodes.Put(model.Camera, model.Node{ID: model.Camera, Kind: property.CameraKind})
		if fill == nil {
			return nil
		}
		return fill(draft)
	})
}

// Create makes a project with an empty composition.
func Create(dir string, info project.Info, composition model.Composition) error {
	state, err := Assemble(composition, func(draft *State) error {
		draft.SetInfo(info)
		return nil
	})
	if err != nil {
		return err
	}
	return Format.Create(dir, state)
}
