package film

import "caskfilm/film/clips"

var replaceTools = []tool{
	observed(spec{
		Name: "clip_replace", Title: "Swap a clip's media", Profile: cut, Flags: idempotent,
		Description: "Makes a clip play other media. It keeps its place, length, speed, fit, fades, transition and modifiers, but not an auto_colour or match.",
	}, clips.Replace),
}
