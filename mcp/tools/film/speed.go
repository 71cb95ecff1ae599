package film

import "caskfilm/film/speed"

var speedTools = []tool{
	commit(spec{
		Name: "clip_set_speed", Title: "Change a clip's speed", Profile: cut, Flags: idempotent,
		Description: "Plays the same source faster, slower, ramped or backwards, from the same start, so its length changes. " +
			"Keyframes stay on their frames.",
	}, speed.SetSpeed),
}
