package clips

import (
	"cmp"
	"fmt"

	"caskfilm/film/edit"
	"caskfilm/media/mediatime"
	"caskfilm/timeline"
)

// Move takes a clip to a time, on its own track or another.
func Move(e *edit.Edit, t ClipArg, at edit.Seconds, to timeline.TrackRef) error {
	clips, rate, err := findTarget(e.View, t)
	if err != nil {
		return err
	}
	track, err := trackOrOwn(e.View, to, clips[0])
	if err := cmp.Or(err, timeline.CheckNoLinkedOn(e.Timelines.Linked(clips[0])[1:], track)); err != nil {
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
func Duplicate(e *edit.Edit, t ClipArg, at *edit.Seconds, to timeline.TrackRef) error {
	clips, rate, err := findTarget(e.View, t)
	if err != nil {
		return err
	}
	track, err := trackOrOwn(e.View, to, clips[0])
	if err := cmp.Or(err, timeline.CheckNoLinkedOn(clips[1:], track)); err != nil {
		return err
	}
	hintNoRoom(e, clips[0].Length, track)
	e.Report.ID = string(e.Timelines.Duplicate(clips, track.ID, rate.Snap(at.Or(e.Timelines.TrackEnd(track.ID)))-clips[0].Start)[0])
	return nil
}
