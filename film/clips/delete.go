package clips

import (
	"caskfilm/film/edit"
	"caskfilm/internal/id"
	"caskfilm/timeline"
)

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
