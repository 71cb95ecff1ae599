package film

import (
	"context"

	"caskfilm/engine/session"
	"caskfilm/film/edit"
	"caskfilm/film/transcripts"
)

var scriptTools = []tool{
	read(spec{
		Name: "script_get", Title: "Read the edit as a script", Profile: core,
		Description: "What the timeline says, in order. In the text, #120 is the id of the next word, and the words after it count on from there. " +
			"A line's `clip_id` and `speaker` are given where they change. Paged.",
	}, func(ctx context.Context, c edit.Call, in struct {
		edit.RangeArg
		session.Page
	}) (transcripts.Script, error) {
		return transcripts.ReadScript(c, in.RangeArg, in.Page)
	}),
}
