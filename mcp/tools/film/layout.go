package film

import (
	"caskfilm/film/clips"
	"caskfilm/film/edit"
	"caskfilm/film/framing"
	"caskfilm/internal/id"
	"caskfilm/timeline"
)

var layoutTools = []tool{
	observed(spec{
		Name: "clip_apply_layout", Title: "Arrange clips on screen", Profile: cut, Flags: idempotent,
		Description: "Shares the frame among clips that play at the same time on different tracks, in reading order. " +
			"In a picture in picture the first is the main one. Full gives each the whole frame again.",
	}, func(e *edit.Edit, o *framing.Observer, in struct {
		IDs []id.Clip `json:"clip_ids"`
		timeline.LayoutOptions
	}) error {
		return clips.ApplyLayout(e, o, in.IDs, in.LayoutOptions)
	}),
}
