package editor

import (
	"caskfilm/internal/fault"
	"caskfilm/media/mediatime"
	"caskfilm/timeline"
)

// Range is a stretch of a timeline.
type Range struct {
	Start Seconds `json:"start" doc:"Timeline seconds."`
	End   Seconds `json:"end"`
	OnTimeline
}

func SnapRange(start, end mediatime.Ticks, rate mediatime.Rate) (mediatime.Range, error) {
	span := mediatime.Range{Start: rate.Snap(start), End: rate.Snap(end)}
	if span.Start < 0 || span.Empty() {
		return span, fault.New(fault.OutOfRange, "%s holds no frames; start is 0 or more, and end at least one frame (%s) later",
			mediatime.Range{Start: start, End: end}, rate.Frame())
	}
	return span, nil
}

// rippling returns a range, and the tracks that it cuts through.
func rippling(e *Edit, r Range) ([]timeline.Track, mediatime.Range, error) {
	subject, err := e.Subject(r.TimelineID)
	if err != nil {
		return nil, mediatime.Range{}, err
	}
	span, err := SnapRange(r.Start.Ticks(), r.End.Ticks(), subject.Timeline.Format.Rate)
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
func LiftRange(e *Edit, r Range, only timeline.TrackRef) error {
	if only == "" {
		tracks, span, err := rippling(e, r)
		e.Cut.Lift(tracks, span)
		return err
	}
	track, err := e.FindTrack(OneTrack{only, r.OnTimeline})
	if err != nil {
		return err
	}
	span, err := SnapRange(r.Start.Ticks(), r.End.Ticks(), e.Cut.TimelineOf(track.ID).Format.Rate)
	if err == nil {
		e.Cut.Lift([]timeline.Track{track}, span)
	}
	return err
}

// ExtractRange cuts a range out and closes the gap.
func ExtractRange(e *Edit, r Range) error {
	tracks, span, err := rippling(e, r)
	e.Cut.Extract(tracks, span)
	return err
}

// InsertGap pushes everything from a time on later.
func InsertGap(e *Edit, on OnTimeline, at, duration Seconds) error {
	tracks, span, err := rippling(e, Range{at, at + duration, on})
	e.Cut.OpenGap(tracks, span)
	return err
}

// CloseGaps takes out the time in which a track is empty, or in which all that are sync-locked are.
func CloseGaps(e *Edit, on OnTimeline, only timeline.TrackRef) error {
	subject, err := e.Subject(on.TimelineID)
	if err != nil {
		return err
	}
	watched := e.Cut.SyncLocked(subject.Timeline.ID)
	group := watched
	if only != "" {
		track, err := e.FindTrack(OneTrack{only, on})
		if err != nil {
			return err
		}
		watched, group = []timeline.Track{track}, e.Cut.RippleGroup(track.ID)
	}
	e.WayRound = RippleWayRound
	e.Cut.CloseGaps(watched, group)
	return nil
}
