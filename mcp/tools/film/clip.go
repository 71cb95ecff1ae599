package film

import (
	"context"

	"caskfilm/film/clips"
	"caskfilm/film/edit"
)

var clipTools = []tool{
	read(spec{
		Name: "clip_get", Title: "Inspect a clip", Profile: cut,
		Description: "Everything about a clip, with its modifiers' keyframes and the spare source before and after it.",
	}, func(ctx context.Context, c edit.Call, in clipArg) (clips.Detail, error) {
		return clips.Describe(c, in.ID)
	}),
}
