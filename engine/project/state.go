// Package project is an open project: its current snapshot, and the one path by which it changes.
package project

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"caskfilm/canvas"
	"caskfilm/captions"
	"caskfilm/engine/entity"
	"caskfilm/engine/store"
	"caskfilm/generation"
	"caskfilm/internal/id"
	"caskfilm/library"
	"caskfilm/scenes"
	"caskfilm/timeline"
)

// Info is what a project says of itself.
type Info struct {
	Name  string `json:"name"`
	Brief string `json:"brief,omitempty"`
}

// infoID is the one entity of its kind.
const infoID id.Project = "project_1"

// State is a project at one revision. A published state never changes, so it can be held for any time.
//
// A new kind of entity is a table here, named in newState, draft and collections.
// It is then stored, undone and reported like the rest.
type State struct {
	Revision store.Revision
	Assets   *entity.Table[id.Asset, library.Asset]
	Cut      *timeline.Set
	Captions *captions.Set
	Canvas   *canvas.Set
	Voices   *entity.Table[id.Voice, generation.Voice]
	Sets     *scenes.Set
	// IDs are given out from here.
	IDs id.Counters

	info  *entity.Table[id.Project, Info]
	stamp store.Stamp
}

func newState() *State {
	ids := id.Counters{}
	return &State{0, entity.NewTable[id.Asset, library.Asset](), timeline.NewSet(ids), captions.NewSet(ids), canvas.NewSet(ids),
		entity.NewTable[id.Voice, generation.Voice](), scenes.NewSet(), ids, entity.NewTable[id.Project, Info](), 0}
}

func (s *State) draft(ids id.Counters) *State {
	return &State{s.Revision, s.Assets.Draft(), s.Cut.Draft(ids), s.Captions.Draft(ids), s.Canvas.Draft(ids), s.Voices.Draft(), s.Sets.Draft(), ids, s.info.Draft(), s.stamp}
}

func (s *State) collections() []entity.Collection {
	return slices.Concat([]entity.Collection{s.info, s.Assets, s.Voices}, s.Cut.Collections(), s.Captions.Collections(), s.Canvas.Collections(), s.Sets.Collections())
}

// Info returns the project's name and brief.
func (s *State) Info() Info {
	info, _ := s.info.Get(infoID)
	return info
}

// SetInfo changes them in a draft.
func (s *State) SetInfo(info Info) { s.info.Put(infoID, info) }

// Extent describes an asset to the timeline.
func (s *State) Extent(name id.Asset) (timeline.Extent, bool) {
	asset, ok := s.Assets.Get(name)
	return ExtentOf(asset.Media), ok
}

// ExtentOf describes media to the timeline.
func ExtentOf(media library.Media) timeline.Extent {
	return timeline.Extent{Length: media.Duration, Picture: media.Picture != nil, Sound: media.Sound != nil, Still: media.Kind == library.Image}
}

// Counts returns how many entities there are of each kind that has any, other than the project itself.
func (s *State) Counts() map[string]int {
	counts := map[string]int{}
	for _, collection := range s.collections()[1:] {
		if collection.Len() > 0 {
			counts[strings.TrimSuffix(collection.Kind(), "s")+"s"] = collection.Len()
		}
	}
	return counts
}

func (s *State) check() error {
	return cmp.Or(s.Cut.Check(s.Extent, s.Assets.Touched()), s.Canvas.Check(), s.CheckScenes())
}

func (s *State) load(rows []entity.Row) error {
	collections := s.collections()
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

// with returns the state that some stored rows lead to.
func (s *State) with(rows []entity.Row, head store.Head) (*State, error) {
	next := s.draft(head.Counters)
	next.Revision = head.Revision
	if err := next.load(rows); err != nil {
		return nil, err
	}
	return next, next.check()
}

// Outcome is the difference between two states.
type Outcome struct {
	Before, After *State
	Changes       []entity.Change
}

// judge checks a draft and lists what it changed.
func judge(before, draft *State) (Outcome, error) {
	outcome := Outcome{Before: before, After: draft}
	if err := draft.check(); err != nil {
		return outcome, err
	}
	for _, collection := range draft.collections() {
		changes, err := collection.Changes()
		if err != nil {
			return outcome, err
		}
		outcome.Changes = append(outcome.Changes, changes...)
	}
	return outcome, nil
}

func (o Outcome) rows() []entity.Row {
	rows := make([]entity.Row, len(o.Changes))
	for i, change := range o.Changes {
		rows[i] = change.Row
	}
	return rows
}
