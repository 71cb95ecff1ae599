package clips

import (
	"fmt"

	"caskfilm/film/edit"
	"caskfilm/media/mediatime"
	"caskfilm/timeline"
)

// Move takes a clip to a time, on its own track or another.
func Move(e *edit.Edit, target edit.ClipArg, at edit.Seconds, to timeline.TrackRef) error {
	clips, rate, err := e.FindTarget(target)
	if err != nil {
		return err
	}
	track, err := trackOrOwn(e.View, to, clips[0])
	if err != nil {
		return err
	}
	if err := timeline.CheckNoLinkedOn(e.Timelines.Linked(clips[0])[1:], track); err != nil {
		return err
	}
	hintNoRoom(e, clips[0].Length, track)
	e.Timelines.Move(clips, track.ID, rate.Snap(at.Ticks())-clips[0].Start)
	return nil
}

func hintNoRoom(e *edit.Edit, length mediatime.Ticks, track timeline.Track) {
	e.OverlapHint = fmt.Sprintf("choose a gap of %s or more (timeline_get lists them), the track's end at %s, or another track", length, e.Timelines.TrackEnd(track.ID))
}

// Duplicate puts a copy at a time, or at the end of a track.
func Duplicate(e *edit.Edit, target edit.ClipArg, at *edit.Seconds, to timeline.TrackRef) error {
	clips, rate, err := e.FindTarget(target)
	if err != nil {
		return err
	}
	track, err := trackOrOwn(e.View, to, clips[0])
	if err != nil {
		return err
	}
	if err := timeline.CheckNoLinkedOn(clips[1:], track); err != nil {
		return err
	}
	hintNoRoom(e, clips[0].Length, track)
	start := rate.Snap(at.Or(e.Timelines.TrackEnd(track.ID)))
	copies := e.Timelines.Duplicate(clips, track.ID, start-clips[0].Start)
	e.Report.ID = string(copies[0])
	return nil
}
