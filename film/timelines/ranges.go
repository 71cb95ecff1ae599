package timelines

import (
	"caskfilm/film/edit"
	"caskfilm/media/mediatime"
	"caskfilm/timeline"
)

// Range is a stretch of a timeline.
type Range struct {
	Start edit.Seconds `json:"start" doc:"Timeline seconds."`
	End   edit.Seconds `json:"end"`
	edit.TimelineArg
}

// rippling returns a range, and the tracks that it cuts through.
func rippling(e *edit.Edit, r Range) ([]timeline.Track, mediatime.Range, error) {
	subject, err := e.Subject(r.TimelineID)
	if err != nil {
		return nil, mediatime.Range{}, err
	}
	span, err := edit.SnapRange(r.Start.Ticks(), r.End.Ticks(), subject.Timeline.Format.Rate)
	if err != nil {
		return nil, span, err
	}
	for _, track := range e.Cut.TracksOf(subject.Timeline.ID) {
		if track.Locked && track.Kind != timeline.Music && e.Cut.TrackEnd(track.ID) > span.Start {
			e.Warn("%s is locked, and was left as it is.", track.Name)
		}
	}
	return e.Cut.SyncLocked(subject.Timeline.ID), span, nil
}

// LiftRange clears a range on one track, or on all that are sync-locked.
func LiftRange(e *edit.Edit, r Range, only timeline.TrackRef) error {
	if only == "" {
		tracks, span, err := rippling(e, r)
		e.Cut.Lift(tracks, span)
		return err
	}
	track, err := e.FindTrack(edit.TrackArg{Track: only, TimelineArg: r.TimelineArg})
	if err != nil {
		return err
	}
	span, err := edit.SnapRange(r.Start.Ticks(), r.End.Ticks(), e.Cut.TimelineOf(track.ID).Format.Rate)
	if err == nil {
		e.Cut.Lift([]timeline.Track{track}, span)
	}
	return err
}

// ExtractRange cuts a range out and closes the gap.
func ExtractRange(e *edit.Edit, r Range) error {
	tracks, span, err := rippling(e, r)
	e.Cut.Extract(tracks, span)
	return err
}

// InsertGap pushes everything from a time on later.
func InsertGap(e *edit.Edit, on edit.TimelineArg, at, duration edit.Seconds) error {
	tracks, span, err := rippling(e, Range{at, at + duration, on})
	e.Cut.OpenGap(tracks, span)
	return err
}

// CloseGaps takes out the time in which a track is empty, or in which all that are sync-locked are.
func CloseGaps(e *edit.Edit, on edit.TimelineArg, only timeline.TrackRef) error {
	subject, err := e.Subject(on.TimelineID)
	if err != nil {
		return err
	}
	watched := e.Cut.SyncLocked(subject.Timeline.ID)
	group := watched
	if only != "" {
		track, err := e.FindTrack(edit.TrackArg{Track: only, TimelineArg: on})
		if err != nil {
			return err
		}
		watched, group = []timeline.Track{track}, e.Cut.RippleGroup(track.ID)
	}
	e.OverlapHint = edit.RippleOverlapHint
	e.Cut.CloseGaps(watched, group)
	return nil
}
