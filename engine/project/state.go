package project

import (
	"fmt"
	"slices"
	"strings"

	"caskfilm/engine/entity"
	"caskfilm/engine/store"
	"caskfilm/internal/id"
)

// State is all the entities of one app's project, at one revision. A published state never changes, so it can be held for any time.
// An app's state embeds [Base]. Whatever is in its collections is stored, undone and reported with no further code.
type State[S any] interface {
	base() *Base
	// Draft returns a copy to edit, on a base that is a draft already.
	Draft(Base) S
	Collections() []entity.Collection
	// Settle brings into line whatever follows from an edit, and says what the editor should know of that.
	Settle() (warnings []string, err error)
	// Check refuses a draft in which what was touched breaks an invariant.
	Check() error
}

// Base is what the states of all apps have.
type Base struct {
	Revision store.Revision
	// IDs are given out from here.
	IDs id.Counters

	info  entity.Table[id.Project, Info]
	stamp store.Stamp
}

func (b *Base) base() *Base { return b }

// Stamp tells this revision from one of the same number in a copy that was edited apart.
func (b *Base) Stamp() store.Stamp { return b.stamp }

// Info is what a project says of itself.
type Info struct {
	Name  string `json:"name"`
	Brief string `json:"brief,omitempty"`
}

// infoID is the one entity of its kind.
const infoID id.Project = "project_1"

// Info returns the project's name and brief.
func (b *Base) Info() Info {
	info, _ := b.info.Get(infoID)
	return info
}

// SetInfo changes them in a draft.
func (b *Base) SetInfo(info Info) { b.info.Put(infoID, info) }

// BaseOf returns the base of any app's state.
func BaseOf[S State[S]](state S) *Base { return state.base() }

// Counts returns how many entities there are of each kind that has any.
func Counts[S State[S]](state S) map[string]int {
	counts := map[string]int{}
	for _, collection := range state.Collections() {
		if collection.Len() > 0 {
			counts[strings.TrimSuffix(collection.Kind(), "s")+"s"] = collection.Len()
		}
	}
	return counts
}

func newDraft[S State[S]](state S, ids id.Counters) S {
	base := *state.base()
	base.IDs = ids
	base.info = base.info.Draft()
	return state.Draft(base)
}

func collectionsOf[S State[S]](state S) []entity.Collection {
	return append([]entity.Collection{state.base().info}, state.Collections()...)
}

func load[S State[S]](draft S, rows []entity.Row) error {
	collections := collectionsOf(draft)
	for _, row := range rows {
		i := slices.IndexFunc(collections, func(c entity.Collection) bool { return c.Kind() == row.Kind })
		if i < 0 {
			return fmt.Errorf("%s is of an unknown kind, %q", row.ID, row.Kind)
		}
		if err := collections[i].Load(row); err != nil {
			return err
		}
	}
	return nil
}

// withRows returns the state that some stored rows lead to.
func withRows[S State[S]](state S, rows []entity.Row, head store.Head) (S, error) {
	next := newDraft(state, head.Counters)
	next.base().Revision = head.Revision
	if err := load(next, rows); err != nil {
		return next, err
	}
	return next, next.Check()
}
