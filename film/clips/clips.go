// Package clips places, trims, retimes, groups and mixes clips, titles and shapes.
package clips

import (
	"cmp"
	"fmt"

	"caskfilm/film/edit"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/media/mediatime"
	"caskfilm/timeline"
)

// LinkArg says whether an edit leaves linked clips out.
type LinkArg struct {
	Alone bool `json:"alone,omitempty" doc:"Leave linked clips as they are."`
}

// withLinked returns some clips and then those that an edit of them takes along.
func withLinked(v edit.View, linking LinkArg, clips ...timeline.Placed) []timeline.Placed {
	if linking.Alone {
		return clips
	}
	return v.Timelines.WithLinked(clips)
}

// ClipArg is the clip that an edit is about.
type ClipArg struct {
	ClipID id.Clip `json:"clip_id"`
	LinkArg
}

// findTarget returns the clip, and then those that are linked to it.
func findTarget(v edit.View, t ClipArg) ([]timeline.Placed, mediatime.Rate, error) {
	clip, rate, err := v.FindClip(t.ClipID)
	if err != nil {
		return nil, rate, err
	}
	return withLinked(v, t.LinkArg, clip), rate, nil
}

// trackOrOwn returns a track in a clip's timeline, which by default is the clip's own.
func trackOrOwn(v edit.View, ref timeline.TrackRef, clip timeline.Placed) (timeline.Track, error) {
	return v.Timelines.FindTrack(v.Timelines.TimelineOf(clip.Track).ID, cmp.Or(ref, timeline.TrackRef(clip.Track)))
}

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

// Reorder puts a clip just before or just after another on its track.
func Reorder(e *edit.Edit, name, before, after id.Clip) error {
	if (before == "") == (after == "") {
		return fault.Invalid("give either before or after, with the id of another clip on the same track")
	}
	clips, err := e.FindClips([]id.Clip{name, cmp.Or(before, after)})
	if err != nil {
		return err
	}
	clip, other := clips[0], clips[1]
	if clip.Track != other.Track {
		return fault.Invalid("%s and %s are on different tracks; clip_move changes a clip's track", clip.ID, other.ID)
	}
	to := other.Start
	if after != "" {
		to = other.End()
	}
	e.OverlapHint = "a clip on another track lies across one of the cuts; split, trim or move it first"
	e.Timelines.Reorder(clip, to)
	return nil
}

// Split cuts a clip in two.
func Split(e *edit.Edit, t ClipArg, at edit.Seconds) error {
	clips, rate, err := findTarget(e.View, t)
	if err != nil {
		return err
	}
	right, err := e.Timelines.Split(clips, rate.Snap(at.Ticks()))
	e.Report.ID = string(right)
	return err
}

// Join heals the split at a clip's end.
func Join(e *edit.Edit, t ClipArg) error {
	clips, _, err := findTarget(e.View, t)
	if err != nil {
		return err
	}
	return e.Timelines.Join(clips)
}

// DeleteArgs are clips to delete.
type DeleteArgs struct {
	ClipIDs []id.Clip `json:"clip_ids"`
	LinkArg
}

// Delete leaves gaps.
func Delete(e *edit.Edit, d DeleteArgs) error {
	clips, err := findToDelete(e, d)
	e.Timelines.Delete(withLinked(e.View, d.LinkArg, clips...))
	return err
}

// RippleDelete closes the gaps.
func RippleDelete(e *edit.Edit, d DeleteArgs) error {
	clips, err := findToDelete(e, d)
	e.OverlapHint = edit.RippleOverlapHint
	e.Timelines.RippleDelete(clips, withLinked(e.View, d.LinkArg, clips...))
	return err
}

func findToDelete(e *edit.Edit, d DeleteArgs) ([]timeline.Placed, error) {
	if len(d.ClipIDs) == 0 {
		return nil, edit.ErrNoClips
	}
	return e.FindClips(edit.SkipDeleted(e, d.ClipIDs, e.Timelines.Clip))
}
