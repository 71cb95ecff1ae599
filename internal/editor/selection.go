package editor

import (
	"cmp"
	"slices"

	"caskfilm/internal/cache"
	"caskfilm/internal/fault"
	"caskfilm/internal/home"
	"caskfilm/internal/id"
	"caskfilm/internal/project"
	"caskfilm/media/mediatime"
	"caskfilm/timeline"
)

// Selection is what a person or an agent is pointing at.
type Selection struct {
	ClipIDs  []id.Clip `json:"clip_ids"`
	CardIDs  []id.Card `json:"card_ids,omitempty"`
	Playhead Seconds   `json:"playhead"`
}

// desk is a user's own state for a project. It is kept outside the project, so that a read-only copy has it too.
type desk struct {
	Selection
	Active id.Timeline `json:"active_timeline,omitempty"`
}

func (e *Editor) desk(open *project.Project) home.Document[desk] {
	// The identity comes from the file, so it is hashed rather than trusted as a name.
	return home.Document[desk]{Path: e.Home.Path("desks", string(cache.KeyOf(open.Identity))+".json")}
}

// ReadSelection leaves out things that no longer exist. They are selected again if undo brings them back.
func (c Call) ReadSelection() (Selection, error) {
	open, err := c.project()
	if err != nil {
		return Selection{}, err
	}
	selection, err := c.desk(open).Read()
	state := open.Snapshot()
	selection.ClipIDs, selection.CardIDs = existing(selection.ClipIDs, state.Cut.Clip), existing(selection.CardIDs, state.Canvas.Cards.Get)
	return selection.Selection, err
}

func existing[T id.ID, V any](names []T, get func(T) (V, bool)) []T {
	return slices.DeleteFunc(append([]T{}, names...), func(name T) bool {
		_, exists := get(name)
		return !exists
	})
}

// Pointing changes the selection. What is left out stays as it is.
type Pointing struct {
	ClipIDs  []id.Clip `json:"clip_ids,omitempty" doc:"An empty list selects nothing."`
	CardIDs  []id.Card `json:"card_ids,omitempty"`
	Playhead *Seconds  `json:"playhead,omitempty" doc:"Timeline seconds."`
}

// Select replaces the selected clips or cards, or moves the playhead.
func (c Call) Select(p Pointing) (Selection, error) {
	open, err := c.project()
	if err != nil {
		return Selection{}, err
	}
	v := c.viewOf(open, open.Snapshot())
	subject, err := v.subject("")
	if err != nil {
		return Selection{}, err
	}
	if len(p.ClipIDs)+len(p.CardIDs) > mostIDs {
		return Selection{}, fault.New(fault.OutOfRange, "at most %d things can be selected", mostIDs)
	}
	_, noClip := v.findClips(p.ClipIDs)
	if _, noCard := v.findCards(p.CardIDs); cmp.Or(noClip, noCard) != nil {
		return Selection{}, cmp.Or(noClip, noCard)
	}
	at := subject.Timeline.Format.Rate.Snap(p.Playhead.Or(0))
	if allowed := mediatime.Span(0, timeline.MaxLength); !allowed.Contains(at) {
		return Selection{}, fault.New(fault.OutOfRange, "playhead must lie within %s", allowed)
	}
	err = c.desk(open).Update(func(selection *desk) {
		if p.ClipIDs != nil {
			selection.ClipIDs = slices.Compact(slices.SortedFunc(slices.Values(p.ClipIDs), id.Compare))
		}
		if p.CardIDs != nil {
			selection.CardIDs = slices.Compact(slices.SortedFunc(slices.Values(p.CardIDs), id.Compare))
		}
		if p.Playhead != nil {
			selection.Playhead = Seconds(at)
		}
	})
	if err != nil {
		return Selection{}, err
	}
	return c.ReadSelection()
}
