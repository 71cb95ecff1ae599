package film

import (
	"caskfilm/film/clips"
	"caskfilm/film/edit"
	"caskfilm/internal/id"
)

var reorderTools = []tool{
	commit(spec{
		Name: "clip_reorder", Title: "Change a clip's place in the running order", Profile: cut, Flags: idempotent,
		Description: "Puts a clip just `before` or `after` another on its track. The total length stays, and titles, linked sound and markers go with their clips.",
	}, func(e *edit.Edit, in struct {
		clipArg
		Before id.Clip `json:"before,omitempty"`
		After  id.Clip `json:"after,omitempty"`
	}) error {
		return clips.Reorder(e, in.ID, in.Before, in.After)
	}),
}
