package film

import "caskfilm/film/clips"

var deleteTools = []tool{
	commit(spec{
		Name: "clip_delete", Title: "Delete clips", Profile: core, Flags: destructive | idempotent,
		Description: "Removes clips and leaves gaps.",
	}, clips.Delete),

	commit(spec{
		Name: "clip_ripple_delete", Title: "Delete clips and close the gaps", Profile: cut, Flags: destructive | idempotent,
		Description: "Removes clips and moves later ones earlier, on every track but music. Refuses if that would make clips collide.",
	}, clips.RippleDelete),
}
