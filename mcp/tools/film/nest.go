package film

import (
	"caskfilm/film/clips"
	"caskfilm/film/edit"
)

var nestTools = []tool{
	commit(spec{
		Name: "clip_nest", Title: "Fold clips into a nested timeline", Profile: all,
		Description: "Moves clips into a new timeline, and puts one clip of that on the lowest of their tracks, or on another if that would change the film. " +
			"That clip, whose `id` is given, takes speed, modifiers and transitions like any other.",
	}, func(e *edit.Edit, in struct {
		edit.ClipsArg
		Name string `json:"name,omitempty" max:"100"`
	}) error {
		return clips.Nest(e, in.ClipsArg, in.Name)
	}),

	commit(spec{
		Name: "clip_unnest", Title: "Unfold a nested timeline", Profile: all,
		Description: "Replaces a nested clip with copies of the clips that it plays. The nested timeline stays in the project.",
	}, func(e *edit.Edit, in clipArg) error { return clips.Unnest(e, in.ID) }),
}
