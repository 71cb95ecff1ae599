package film

import (
	"caskfilm/film/clips"
	"caskfilm/film/edit"
)

var splitTools = []tool{
	commit(spec{
		Name: "clip_split", Title: "Split a clip", Profile: core,
		Description: "Cuts a clip in two. The left half keeps its id, and the answer's `id` is the right half. The film does not change.",
	}, func(e *edit.Edit, in clipAtArg) error { return clips.Split(e, in.ClipArg, in.At) }),

	commit(spec{
		Name: "clip_join", Title: "Heal a split", Profile: all,
		Description: "Makes one clip of this one and the next, where the source runs on and both are treated alike. The film does not change.",
	}, clips.Join),
}
