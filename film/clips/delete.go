package clips

import (
	"caskfilm/film/edit"
	"caskfilm/internal/id"
	"caskfilm/timeline"
)

// DeleteArgs are clips to delete.
type DeleteArgs struct {
	ClipIDs []id.Clip `json:"clip_ids"`
	edit.LinkArg
}

// Delete removes clips and leaves gaps.
func Delete(e *edit.Edit, args DeleteArgs) error {
	clips, err := findToDelete(e, args)
	if err != nil {
		return err
	}
	e.Timelines.Delete(e.WithLinked(args.LinkArg, clips...))
	return nil
}

// RippleDelete removes clips and closes the gaps.
func RippleDelete(e *edit.Edit, args DeleteArgs) error {
	clips, err := findToDelete(e, args)
	if err != nil {
		return err
	}
	e.OverlapHint = edit.RippleOverlapHint
	e.Timelines.RippleDelete(clips, e.WithLinked(args.LinkArg, clips...))
	return nil
}

func findToDelete(e *edit.Edit, args DeleteArgs) ([]timeline.Placed, error) {
	if len(args.ClipIDs) == 0 {
		return nil, edit.ErrNoClips
	}
	return e.FindClips(edit.SkipDeleted(e, args.ClipIDs, e.Timelines.Clip))
}
