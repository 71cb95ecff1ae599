package film

import "caskfilm/film/clips"

var linkTools = []tool{
	commit(spec{
		Name: "clip_link", Title: "Link clips so that they move together", Profile: all, Flags: idempotent,
		Description: "Links clips on different tracks. A move, trim, split, speed change or delete of one then does the same to the others.",
	}, clips.Link),

	commit(spec{
		Name: "clip_unlink", Title: "Unlink clips", Profile: all, Flags: idempotent,
		Description: "Takes clips out of their links.",
	}, clips.Unlink),
}
