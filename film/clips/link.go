package clips

import "caskfilm/film/edit"

// Link makes clips move together.
func Link(e *edit.Edit, set edit.ClipsArg) error {
	clips, err := e.ClipsOf(set)
	if err != nil {
		return err
	}
	return e.Timelines.Link(clips)
}

// Unlink frees clips from their links.
func Unlink(e *edit.Edit, set edit.ClipsArg) error {
	clips, err := e.ClipsOf(set)
	if err != nil {
		return err
	}
	e.Timelines.Unlink(clips)
	return nil
}
