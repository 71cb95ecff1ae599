package session

import (
	"encoding/json"
	"fmt"
	"slices"

	"caskfilm/engine/entity"
	"caskfilm/engine/project"
	"caskfilm/engine/store"
)

// Changes says what an edit changed, so that an agent can go on without reading again.
type Changes struct {
	Revision store.Revision `json:"revision"`
	// ID is the thing that was made, and IDs the things when several could be.
	ID      string            `json:"id,omitempty"`
	IDs     []string          `json:"ids,omitempty"`
	Added   []json.RawMessage `json:"added,omitempty"`
	Changed []json.RawMessage `json:"changed,omitempty"`
	Removed []string          `json:"removed,omitempty"`
	// NotListed counts the changes that did not fit in the answer.
	NotListed int  `json:"not_listed,omitempty"`
	Unchanged bool `json:"unchanged,omitempty"`
	// Held means that a job's output is waiting until the project can be written to.
	Held bool `json:"held,omitempty"`
}

// Remarks are what else the caller of an edit should know.
type Remarks struct {
	Notes    []string `json:"notes,omitempty"`
	Warnings []string `json:"warnings,omitempty"`
}

// Note adds a note.
func (r *Remarks) Note(format string, args ...any) {
	r.Notes = append(r.Notes, fmt.Sprintf(format, args...))
}

// Warn says each thing once, and not too many.
func (r *Remarks) Warn(format string, args ...any) {
	const maxWarnings = 20
	warning := fmt.Sprintf(format, args...)
	if len(r.Warnings) >= maxWarnings {
		warning = "There are more warnings like these."
	}
	if !slices.Contains(r.Warnings, warning) {
		r.Warnings = append(r.Warnings, warning)
	}
}

// Listing adds entities to [Changes] for as long as they fit in one answer, and counts the rest.
type Listing struct {
	*Changes
	Room ByteBudget
}

// NewListing begins to list an outcome.
func NewListing[S project.State[S]](outcome project.Outcome[S], changes *Changes, remarks *Remarks) *Listing {
	changes.Revision = project.BaseOf(outcome.After).Revision
	changes.Unchanged = len(outcome.Changes) == 0
	if more := len(changes.IDs) - MaxIDs; more > 0 {
		remarks.Note("Only the first %d ids are given; there are %d more, ending with %s.", MaxIDs, more, changes.IDs[len(changes.IDs)-1])
		changes.IDs = changes.IDs[:MaxIDs]
	}
	l := &Listing{Changes: changes, Room: MaxAnswerBytes}
	l.Room.Spend(changes.IDs)
	return l
}

// Fits makes room for a value, or else counts it as not listed.
func (l *Listing) Fits(value any) bool {
	if l.Room >= 0 && l.Room.Spend(value) {
		return true
	}
	l.NotListed++
	return false
}

// Add lists a change as an addition, a change or a removal. Show gives an entity the shape that reads use.
func (l *Listing) Add(change entity.Change, show func(entity.Row) any) {
	switch {
	case change.Before == nil:
		l.AddTo(&l.Added, change.Row, show)
	case change.Body != nil:
		l.AddTo(&l.Changed, change.Row, show)
	case l.Fits(change.ID):
		l.Removed = append(l.Removed, change.ID)
	}
}

// AddTo shows an entity in one of the lists.
func (l *Listing) AddTo(list *[]json.RawMessage, row entity.Row, show func(entity.Row) any) {
	if l.Room < 0 {
		l.NotListed++
		return
	}
	encoded, _ := json.Marshal(show(row)) // it has been stored as JSON
	if l.Fits(json.RawMessage(encoded)) {
		*list = append(*list, encoded)
	}
}

// Describe lists a change with its entities as they are stored, for an app that has no other shapes for them.
func Describe[S project.State[S]](change Change[S]) (changes Changes) {
	list := NewListing(change.Outcome, &changes, &Remarks{})
	for _, changed := range change.Changes {
		list.Add(changed, func(row entity.Row) any { return json.RawMessage(row.Body) })
	}
	return changes
}

// Change is what a call did to the project in a folder, or what has happened there since an earlier revision.
type Change[S any] struct {
	project.Outcome[S]
	Dir string
}
