package timelines

import (
	"caskfilm/film/edit"
	"caskfilm/media/mediatime"
	"caskfilm/timeline"
)

// RequiredRangeArg is the part of a timeline that a range edit acts on. Unlike an [edit.RangeArg], it needs both ends.
type RequiredRangeArg struct {
	Start edit.Seconds `json:"start" doc:"Timeline seconds."`
	End   edit.Seconds `json:"end"`
	edit.TimelineArg
}

// resolveRange returns a range, and the tracks that it cuts through.
func resolveRange(e *edit.Edit, r RequiredRangeArg) ([]timeline.Track, mediatime.Range, error) {
	subject, err := e.Subject(r.TimelineID)
	if err != nil {
		return nil, mediatime.Range{}, err
	}
	span, err := edit.SnapRange(r.Start.Ticks(), r.End.Ticks(), subject.Timeline.Format.Rate)
	if err != nil {
		return nil, span, err
	}
	for _, track := range e.Timelines.TracksOf(subject.Timeline.ID) {
		if track.Locked && track.Kind != timeline.Music && e.Timelines.TrackEnd(track.ID) > span.Start {
			e.Warn("%s is locked, and was left as it is.", track.Name)
		}
	}
	return e.Timelines.SyncLocked(subject.Timeline.ID), span, nil
}

// LiftRange clears a range on one track, or on all that are sync-locked.
func LiftRange(e *edit.Edit, r RequiredRangeArg, only timeline.TrackRef) error {
	if only == "" {
		tracks, span, err := resolveRange(e, r)
		if err != nil {
			return err
		}
		e.Timelines.Lift(tracks, span)
		return nil
	}
	track, err := e.FindTrack(edit.TrackArg{Track: only, TimelineArg: r.TimelineArg})
	if err != nil {
		return err
	}
	span, err := edit.SnapRange(r.Start.Ticks(), r.End.Ticks(), e.Timelines.TimelineOf(track.ID).Format.Rate)
	if err != nil {
		return err
	}
	e.Timelines.Lift([]timeline.Track{track}, span)
	return nil
}

// ExtractRange cuts a range out and closes the gap.
func ExtractRange(e *edit.Edit, r RequiredRangeArg) error {
	tracks, span, err := resolveRange(e, r)
	if err != nil {
		return err
	}
	e.Timelines.Extract(tracks, span)
	return nil
}

// InsertGap pushes everything from a time on later.
func InsertGap(e *edit.Edit, on edit.TimelineArg, at, duration edit.Seconds) error {
	tracks, span, err := resolveRange(e, RequiredRangeArg{Start: at, End: at + duration, TimelineArg: on})
	if err != nil {
		return err
	}
	e.Timelines.OpenGap(tracks, span)
	return nil
}

// CloseGaps takes out the time in which a track is empty, or in which all that are sync-locked are.
func CloseGaps(e *edit.Edit, on edit.TimelineArg, only timeline.TrackRef) error {
	subject, err := e.Subject(on.TimelineID)
	if err != nil {
		return err
	}
	watched := e.Timelines.SyncLocked(subject.Timeline.ID)
	group := watched
	if only != "" {
		track, err := e.FindTrack(edit.TrackArg{Track: only, TimelineArg: on})
		if err != nil {
			return err
		}
		watched, group = []timeline.Track{track}, e.Timelines.RippleGroup(track.ID)
	}
	e.OverlapHint = edit.RippleOverlapHint
	e.Timelines.CloseGaps(watched, group)
	return nil
}
