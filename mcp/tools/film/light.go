package film

import "caskfilm/film/shots"

var lightTools = []tool{
	commit(spec{
		Name: "light_set", Title: "Add or change a light", Profile: all, Flags: idempotent,
		Description: "By name. A sun or a spot shines from `position` towards `target`. Intensity 1 is full light: at a spot's target, or 2 m from a point.",
	}, shots.SetLight),

	commit(spec{
		Name: "light_remove", Title: "Remove a light", Profile: all, Flags: destructive | idempotent,
		Description: "By name.",
	}, shots.RemoveLight),
}
