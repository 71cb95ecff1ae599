package editor

import (
	"cmp"
	"slices"

	"caskfilm/engine/session"
	"caskfilm/film"
	"caskfilm/internal/cache"
	"caskfilm/internal/fault"
	"caskfilm/internal/home"
	"caskfilm/internal/id"
	"caskfilm/media/mediatime"
	"caskfilm/timeline"
)

// Selection is what a person or an agent is pointing at.
type Selection struct {
	ClipIDs  []id.Clip `json:"clip_ids"`
	CardIDs  []id.Card `json:"card_ids,omitempty"`
	Playhead Seconds   `json:"playhead"`
	// Timeline has the clips and the playhead. An answer names it if there are several, and a desk if it is not the active one.
	Timeline id.Timeline `json:"timeline_id,omitempty"`
}

// Desk is a user's own state for a project. It is kept outside the project, so that a read-only copy has it too.
type Desk struct {
	Selection
	Active id.Timeline `json:"active_timeline,omitempty"`
}

func (c Call) Desk(open *film.Project) home.Document[Desk] {
	// The identity comes from the file, so it is hashed rather than trusted as a name.
	return home.Document[Desk]{Path: c.Home.Path("desks", string(cache.KeyOf(open.Identity))+".json")}
}

// ReadSelection leaves out things that no longer exist, and keeps the playhead on a frame of the film. Undo brings both back.
func ReadSelection(c Call) (Selection, error) {
	open, err := c.Project()
	if err != nil {
		return Selection{}, err
	}
	return selectionIn(c, open, c.ViewOf(open, open.Snapshot()))
}

func selectionIn(c Call, open *film.Project, v View) (Selection, error) {
	own, err := c.Desk(open).Read()
	if err != nil {
		return Selection{}, err
	}
	if _, exists := v.Cut.Timelines.Get(own.Timeline); !exists {
		own.Timeline = ""
	}
	subject, err := v.Subject(own.Timeline)
	if err != nil {
		return Selection{}, err
	}
	film, rate := subject.Timeline.ID, subject.Timeline.Format.Rate
	selection := Selection{
		ClipIDs: existing(own.ClipIDs, func(name id.Clip) (timeline.Placed, bool) {
			clip, exists := v.Cut.Clip(name)
			return clip, exists && v.Cut.TimelineOf(clip.Track).ID == film
		}),
		CardIDs:  existing(own.CardIDs, v.Canvas.Cards.Get),
		Playhead: Seconds(max(min(rate.Snap(own.Playhead.Ticks()), subject.Duration()-rate.Frame()), 0)),
	}
	if v.Cut.Timelines.Len() > 1 {
		selection.Timeline = film
	}
	return selection, nil
}

func existing[T id.ID, V any](names []T, get func(T) (V, bool)) []T {
	return slices.DeleteFunc(append([]T{}, names...), func(name T) bool {
		_, exists := get(name)
		return !exists
	})
}

// Pointing changes the selection. What is left out stays as it is.
type Pointing struct {
	ClipIDs  []id.Clip   `json:"clip_ids,omitempty" doc:"An empty list selects nothing."`
	CardIDs  []id.Card   `json:"card_ids,omitempty"`
	Playhead *Seconds    `json:"playhead,omitempty" doc:"Timeline seconds."`
	Timeline id.Timeline `json:"timeline_id,omitempty" doc:"Default: that of the clips, or else the active one."`
}

// Select replaces the selected clips or cards, or moves the playhead.
func Select(c Call, p Pointing) (Selection, error) {
	open, err := c.Project()
	if err != nil {
		return Selection{}, err
	}
	v := c.ViewOf(open, open.Snapshot())
	if len(p.ClipIDs)+len(p.CardIDs) > session.MaxIDs {
		return Selection{}, fault.New(fault.OutOfRange, "at most %d things can be selected", session.MaxIDs)
	}
	if _, err := v.FindCards(p.CardIDs); err != nil {
		return Selection{}, err
	}
	named, err := timelinePointedAt(v, p)
	if err != nil {
		return Selection{}, err
	}
	subject, err := v.Subject(named)
	if err != nil {
		return Selection{}, err
	}
	if active, _ := v.Subject(""); named == active.Timeline.ID {
		named = "" // so that it goes along when another becomes active
	}
	at := subject.Timeline.Format.Rate.Snap(p.Playhead.Or(0))
	if allowed := mediatime.Span(0, timeline.MaxLength); !allowed.Contains(at) {
		return Selection{}, fault.New(fault.OutOfRange, "playhead must lie within %s", allowed)
	}
	err = c.Desk(open).Update(func(selection *Desk) {
		if p.ClipIDs != nil {
			selection.ClipIDs = slices.Compact(slices.SortedFunc(slices.Values(p.ClipIDs), id.Compare))
		}
		if p.CardIDs != nil {
			selection.CardIDs = slices.Compact(slices.SortedFunc(slices.Values(p.CardIDs), id.Compare))
		}
		if p.Playhead != nil {
			selection.Playhead = Seconds(at)
		}
		if p.Playhead != nil || p.Timeline != "" || len(p.ClipIDs) > 0 {
			selection.Timeline = named
		}
	})
	if err != nil {
		return Selection{}, err
	}
	return selectionIn(c, open, v)
}

// timelinePointedAt returns the timeline that is named, or that has the clips, if any is.
func timelinePointedAt(v View, p Pointing) (id.Timeline, error) {
	clips, err := v.FindClips(p.ClipIDs)
	if err != nil {
		return "", err
	}
	named := p.Timeline
	for _, clip := range clips {
		film := v.Cut.TimelineOf(clip.Track).ID
		if named = cmp.Or(named, film); named != film {
			return "", fault.New(fault.InvalidArgument, "%s is in %s, not %s; a selection lies in one timeline", clip.ID, film, named)
		}
	}
	return named, nil
}
