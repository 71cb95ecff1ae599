package clips

import (
	"cmp"
	"strings"

	"caskfilm/film/edit"
	"caskfilm/internal/id"
)

// Nest moves clips, and those linked to them, into a new timeline that plays in their place.
func Nest(e *edit.Edit, set edit.ClipsArg, name string) error {
	clips, err := e.ClipsOf(set)
	if err != nil {
		return err
	}
	e.OverlapHint = "the nested clip takes the whole of their time on the lowest of their tracks, so name that clip too"
	nest, err := e.Timelines.Nest(e.Timelines.WithLinked(clips), cmp.Or(strings.TrimSpace(name), "Nest"), e.Extent)
	e.Report.ID = string(nest)
	return err
}

// Unnest replaces a nested timeline with its clips.
func Unnest(e *edit.Edit, name id.Clip) error {
	clip, _, err := e.FindClip(name)
	if err != nil {
		return err
	}
	if err := e.Captions.Unnest(e.Timelines, clip); err != nil {
		return err
	}
	made, err := e.Timelines.Unnest(clip, e.Extent)
	for _, name := range made {
		e.ReportID(string(name), true)
	}
	return err
}
