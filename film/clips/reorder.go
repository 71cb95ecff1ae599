package clips

import (
	"cmp"

	"caskfilm/film/edit"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
)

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
