package editor

import (
	"strings"

	"caskfilm/export"
	"caskfilm/internal/fault"
	"caskfilm/internal/mediatime"
	"caskfilm/internal/store"
	"caskfilm/timeline"
)

// AddTrack puts a track above the others of its kind.
func (e *Edit) AddTrack(on OnTimeline, kind timeline.TrackKind, name string) error {
	subject, err := e.subject(on.TimelineID)
	if err != nil {
		return err
	}
	track, err := e.Cut.AddTrack(subject.Timeline.ID, kind, strings.TrimSpace(name))
	e.report.ID = string(track)
	return err
}

// Range is a stretch of a timeline.
type Range struct {
	Start Seconds `json:"start" doc:"Timeline seconds."`
	End   Seconds `json:"end"`
	OnTimeline
}

func snapRange(start, end mediatime.Ticks, rate mediatime.Rate) (mediatime.Range, error) {
	span := mediatime.Range{Start: rate.Snap(start), End: rate.Snap(end)}
	if span.Start < 0 || span.Empty() {
		return span, fault.New(fault.OutOfRange, "%s holds no frames; start is 0 or more, and end at least one frame (%s) later",
			mediatime.Range{Start: start, End: end}, rate.Frame())
	}
	return span, nil
}

func (e *Edit) span(r Range) (timeline.Timeline, mediatime.Range, error) {
	subject, err := e.subject(r.TimelineID)
	if err != nil {
		return subject.Timeline, mediatime.Range{}, err
	}
	span, err := snapRange(r.Start.Ticks(), r.End.Ticks(), subject.Timeline.Format.Rate)
	return subject.Timeline, span, err
}

// LiftRange clears a range on one track, or on all that are sync-locked.
func (e *Edit) LiftRange(r Range, only timeline.TrackRef) error {
	film, span, err := e.span(r)
	if err != nil {
		return err
	}
	tracks := e.Cut.SyncLocked(film.ID)
	if only != "" {
		track, err := e.Cut.FindTrack(film.ID, only)
		if err != nil {
			return err
		}
		tracks = []timeline.Track{track}
	}
	e.Cut.Lift(tracks, span)
	return nil
}

// ExtractRange cuts a range out and closes the gap.
func (e *Edit) ExtractRange(r Range) error {
	film, span, err := e.span(r)
	if err == nil {
		e.Cut.Extract(film.ID, span)
	}
	return err
}

// Part is a stretch of a timeline that defaults to all of it.
type Part struct {
	Start *Seconds `json:"start,omitempty" doc:"Timeline seconds. Default: the whole film."`
	End   *Seconds `json:"end,omitempty"`
	OnTimeline
}

// within returns the frames of a part, which must all be in the film.
func (c Call) within(part Part) (export.Subject, mediatime.Range, error) {
	subject, err := c.subject(part.TimelineID)
	if err != nil {
		return subject, mediatime.Range{}, err
	}
	whole := mediatime.Span(0, subject.Duration())
	if whole.Empty() {
		return subject, whole, errEmpty
	}
	span, err := snapRange(part.Start.Or(0), part.End.Or(whole.End), subject.Timeline.Format.Rate)
	if span.Start >= whole.End || span.End > whole.End {
		err = fault.New(fault.OutOfRange, "start and end must lie within the film, which is %s", whole)
	}
	return subject, span, err
}

var errEmpty = fault.New(fault.NothingToDo, "the timeline is empty (music alone gives it no length); place something with clip_add")

// TimelinePage is a timeline with a page of its clips.
type TimelinePage struct {
	TimelineSummary
	Revision store.Revision `json:"revision"`
	Tracks   []TrackPage    `json:"tracks"`
	Paging
}

// TrackPage is a track with its clips on this page, and the gaps before them.
type TrackPage struct {
	TrackSummary
	Clips []Clip `json:"clips"`
	Gaps  []Gap  `json:"gaps,omitempty"`
}

// Gap is an empty stretch of a track.
type Gap struct {
	Start Seconds `json:"start"`
	End   Seconds `json:"end"`
}

// ReadTimeline lists the clips that overlap a part of a timeline, track by track.
func (c Call) ReadTimeline(part Part, only timeline.TrackRef, page Page) (TimelinePage, error) {
	v, err := c.view()
	if err != nil {
		return TimelinePage{}, err
	}
	subject, err := v.subject(part.TimelineID)
	if err != nil {
		return TimelinePage{}, err
	}
	span, err := snapRange(part.Start.Or(0), part.End.Or(2*timeline.MaxLength), subject.Timeline.Format.Rate)
	if err != nil {
		return TimelinePage{}, err
	}
	tracks := v.Cut.TracksOf(subject.Timeline.ID)
	if only != "" {
		track, err := v.Cut.FindTrack(subject.Timeline.ID, only)
		if err != nil {
			return TimelinePage{}, err
		}
		tracks = []timeline.Track{track}
	}
	var clips []timeline.Placed
	for _, track := range tracks {
		clips = append(clips, v.Cut.ClipsIn(track.ID, span)...)
	}
	type listed struct {
		Clip Clip
		Gap  *Gap `json:",omitempty"`
	}
	shown, paging := pageOf(clips, page, func(clip timeline.Placed) listed {
		if clip.Gap == 0 {
			return listed{v.showClip(clip), nil}
		}
		return listed{v.showClip(clip), &Gap{Seconds(clip.Start - clip.Gap), Seconds(clip.Start)}}
	})
	answer := TimelinePage{TimelineSummary: summarize(subject), Revision: v.Revision, Tracks: []TrackPage{}, Paging: paging}
	for _, track := range tracks {
		row := TrackPage{TrackSummary: showTrack(track), Clips: []Clip{}}
		for ; len(shown) > 0 && shown[0].Clip.Track == track.Name; shown = shown[1:] {
			shown[0].Clip.Track = ""
			if row.Clips = append(row.Clips, shown[0].Clip); shown[0].Gap != nil {
				row.Gaps = append(row.Gaps, *shown[0].Gap)
			}
		}
		answer.Tracks = append(answer.Tracks, row)
	}
	return answer, nil
}
