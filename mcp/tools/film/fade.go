package film

import "caskfilm/film/clips"

var fadeTools = []tool{
	commit(spec{
		Name: "clip_set_fades", Title: "Fade a clip in or out", Profile: core, Flags: idempotent,
		Description: "Fades picture and sound at a clip's ends. The picture fades to what is under it, which is black on the lowest track.",
	}, clips.SetFades),
}
