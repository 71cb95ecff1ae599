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

// Linking says whether an edit leaves linked clips out.
type Linking struct {
	Alone bool `json:"alone,omitempty" doc:"Leave linked clips as they are."`
}

// with returns some clips and then those that an edit of them takes along.
func with(v edit.View, linking Linking, clips ...timeline.Placed) []timeline.Placed {
	if linking.Alone {
		return clips
	}
	return v.Cut.WithLinked(clips)
}

// Target is the clip that an edit is about.
type Target struct {
	ClipID id.Clip `json:"clip_id"`
	Linking
}

// target returns the clip, and then those that are linked to it.
func target(v edit.View, t Target) ([]timeline.Placed, mediatime.Rate, error) {
	clip, rate, err := v.FindClip(t.ClipID)
	if err != nil {
		return nil, rate, err
	}
	return with(v, t.Linking, clip), rate, nil
}

// trackOr returns a track in a clip's timeline, which by default is the clip's own.
func trackOr(v edit.View, ref timeline.TrackRef, clip timeline.Placed) (timeline.Track, error) {
	return v.Cut.FindTrack(v.Cut.TimelineOf(clip.Track).ID, cmp.Or(ref, timeline.TrackRef(clip.Track)))
}

// MoveClip takes a clip to a time, on its own track or another.
func MoveClip(e *edit.Edit, t Target, at edit.Seconds, to timeline.TrackRef) error {
	clips, rate, err := target(e.View, t)
	if err != nil {
		return err
	}
	track, err := trackOr(e.View, to, clips[0])
	if err := cmp.Or(err, timeline.CheckApart(e.Cut.Linked(clips[0])[1:], track)); err != nil {
		return err
	}
	needRoom(e, clips[0].Length, track)
	e.Cut.Move(clips, track.ID, rate.Snap(at.Ticks())-clips[0].Start)
	return nil
}

func needRoom(e *edit.Edit, length mediatime.Ticks, track timeline.Track) {
	e.OverlapHint = fmt.Sprintf("choose a gap of %s or more (timeline_get lists them), the track's end at %s, or another track", length, e.Cut.TrackEnd(track.ID))
}

// DuplicateClip puts a copy at a time, or at the end of a track.
func DuplicateClip(e *edit.Edit, t Target, at *edit.Seconds, to timeline.TrackRef) error {
	clips, rate, err := target(e.View, t)
	if err != nil {
		return err
	}
	track, err := trackOr(e.View, to, clips[0])
	if err := cmp.Or(err, timeline.CheckApart(clips[1:], track)); err != nil {
		return err
	}
	needRoom(e, clips[0].Length, track)
	e.Report.ID = string(e.Cut.Duplicate(clips, track.ID, rate.Snap(at.Or(e.Cut.TrackEnd(track.ID)))-clips[0].Start)[0])
	return nil
}

// ReorderClip puts a clip just before or just after another on its track.
func ReorderClip(e *edit.Edit, name, before, after id.Clip) error {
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
	e.Cut.Reorder(clip, to)
	return nil
}

// SplitClip cuts a clip in two.
func SplitClip(e *edit.Edit, t Target, at edit.Seconds) error {
	clips, rate, err := target(e.View, t)
	if err != nil {
		return err
	}
	right, err := e.Cut.Split(clips, rate.Snap(at.Ticks()))
	e.Report.ID = string(right)
	return err
}

// JoinClips heals the split at a clip's end.
func JoinClips(e *edit.Edit, t Target) error {
	clips, _, err := target(e.View, t)
	if err != nil {
		return err
	}
	return e.Cut.Join(clips)
}

// Doomed are clips to delete.
type Doomed struct {
	ClipIDs []id.Clip `json:"clip_ids"`
	Linking
}

// DeleteClips leaves gaps.
func DeleteClips(e *edit.Edit, d Doomed) error {
	clips, err := doomed(e, d)
	e.Cut.Delete(with(e.View, d.Linking, clips...))
	return err
}

// RippleDeleteClips closes the gaps.
func RippleDeleteClips(e *edit.Edit, d Doomed) error {
	clips, err := doomed(e, d)
	e.OverlapHint = edit.RippleOverlapHint
	e.Cut.RippleDelete(clips, with(e.View, d.Linking, clips...))
	return err
}

func doomed(e *edit.Edit, d Doomed) ([]timeline.Placed, error) {
	if len(d.ClipIDs) == 0 {
		return nil, edit.ErrNoClips
	}
	return e.FindClips(edit.SkipDeleted(e, d.ClipIDs, e.Cut.Clip))
}
