package project

import (
	"caskfilm/engine/entity"
	"caskfilm/internal/lists"
)

// Outcome is the difference between two states.
type Outcome[S any] struct {
	Before, After S
	Changes       []entity.Change
	// Warnings come from settling an edit.
	Warnings []string
}

// validate checks a draft and lists what it changed.
func validate[S State[S]](before, draft S) (Outcome[S], error) {
	outcome := Outcome[S]{Before: before, After: draft}
	if err := draft.Check(); err != nil {
		return outcome, err
	}
	for _, collection := range collectionsOf(draft) {
		changes, err := collection.Changes()
		if err != nil {
			return outcome, err
		}
		outcome.Changes = append(outcome.Changes, changes...)
	}
	return outcome, nil
}

func (o Outcome[S]) rows() []entity.Row {
	return lists.Map(o.Changes, func(change entity.Change) entity.Row { return change.Row })
}
