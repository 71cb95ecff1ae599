package projects

import (
	"cmp"
	"context"
	"slices"

	"caskfilm/engine/session"
	"caskfilm/film"
	"caskfilm/film/edit"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/media/mediatime"
	"caskfilm/timeline"
)

// ReadSelection leaves out things that no longer exist, and keeps the playhead on a frame of the film. Undo brings both back.
func ReadSelection(_ context.Context, c edit.Call) (edit.Selection, error) {
	open, err := c.Project()
	if err != nil {
		return edit.Selection{}, err
	}
	return selectionIn(c, open, c.ViewOf(open, open.Snapshot()))
}

func selectionIn(c edit.Call, open *film.Project, v edit.View) (edit.Selection, error) {
	own, err := c.UIState(open).Read()
	if err != nil {
		return edit.Selection{}, err
	}
	if _, exists := v.Timelines.All.Get(own.Timeline); !exists {
		own.Timeline = ""
	}
	subject, err := v.Subject(own.Timeline)
	if err != nil {
		return edit.Selection{}, err
	}
	film, rate := subject.Timeline.ID, subject.Timeline.Format.Rate
	selection := edit.Selection{
		ClipIDs: existing(own.ClipIDs, func(name id.Clip) (timeline.Placed, bool) {
			clip, exists := v.Timelines.Clip(name)
			return clip, exists && v.Timelines.TimelineOf(clip.Track).ID == film
		}),
		CardIDs:  existing(own.CardIDs, v.Canvas.Cards.Get),
		Playhead: edit.Seconds(max(min(rate.Snap(own.Playhead.Ticks()), subject.Duration()-rate.Frame()), 0)),
	}
	if v.Timelines.All.Len() > 1 {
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

// SelectArgs changes the selection. What is left out stays as it is.
type SelectArgs struct {
	ClipIDs  []id.Clip     `json:"clip_ids,omitempty" doc:"An empty list selects nothing."`
	CardIDs  []id.Card     `json:"card_ids,omitempty"`
	Playhead *edit.Seconds `json:"playhead,omitempty" doc:"Timeline seconds."`
	Timeline id.Timeline   `json:"timeline_id,omitempty" doc:"Default: that of the clips, or else the active one."`
}

// Select replaces the selected clips or cards, or moves the playhead.
func Select(_ context.Context, c edit.Call, p SelectArgs) (edit.Selection, error) {
	open, err := c.Project()
	if err != nil {
		return edit.Selection{}, err
	}
	v := c.ViewOf(open, open.Snapshot())
	if len(p.ClipIDs)+len(p.CardIDs) > session.MaxIDs {
		return edit.Selection{}, fault.New(fault.OutOfRange, "at most %d things can be selected", session.MaxIDs)
	}
	if _, err := v.FindCards(p.CardIDs); err != nil {
		return edit.Selection{}, err
	}
	named, err := selectedTimeline(v, p)
	if err != nil {
		return edit.Selection{}, err
	}
	subject, err := v.Subject(named)
	if err != nil {
		return edit.Selection{}, err
	}
	if active, _ := v.Subject(""); named == active.Timeline.ID {
		named = "" // so that it goes along when another becomes active
	}
	at := subject.Timeline.Format.Rate.Snap(p.Playhead.Or(0))
	if allowed := mediatime.Span(0, timeline.MaxLength); !allowed.Contains(at) {
		return edit.Selection{}, fault.New(fault.OutOfRange, "playhead must lie within %s", allowed)
	}
	err = c.UIState(open).Update(func(selection *edit.UIState) {
		if p.ClipIDs != nil {
			selection.ClipIDs = slices.Compact(slices.SortedFunc(slices.Values(p.ClipIDs), id.Compare))
		}
		if p.CardIDs != nil {
			selection.CardIDs = slices.Compact(slices.SortedFunc(slices.Values(p.CardIDs), id.Compare))
		}
		if p.Playhead != nil {
			selection.Playhead = edit.Seconds(at)
		}
		if p.Playhead != nil || p.Timeline != "" || len(p.ClipIDs) > 0 {
			selection.Timeline = named
		}
	})
	if err != nil {
		return edit.Selection{}, err
	}
	return selectionIn(c, open, v)
}

// selectedTimeline returns the timeline that is named, or that has the clips, if any is.
func selectedTimeline(v edit.View, p SelectArgs) (id.Timeline, error) {
	clips, err := v.FindClips(p.ClipIDs)
	if err != nil {
		return "", err
	}
	named := p.Timeline
	for _, clip := range clips {
		film := v.Timelines.TimelineOf(clip.Track).ID
		named = cmp.Or(named, film)
		if named != film {
			return "", fault.Invalid("%s is in %s, not %s; a selection lies in one timeline", clip.ID, film, named)
		}
	}
	return named, nil
}
