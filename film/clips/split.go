package clips

import "caskfilm/film/edit"

// Split cuts a clip in two.
func Split(e *edit.Edit, target edit.ClipArg, at edit.Seconds) error {
	clips, rate, err := e.FindTarget(target)
	if err != nil {
		return err
	}
	right, err := e.Timelines.Split(clips, rate.Snap(at.Ticks()))
	e.Report.ID = string(right)
	return err
}

// Join heals the split at a clip's end.
func Join(e *edit.Edit, target edit.ClipArg) error {
	clips, _, err := e.FindTarget(target)
	if err != nil {
		return err
	}
	return e.Timelines.Join(clips)
}
