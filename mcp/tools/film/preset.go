package film

import "caskfilm/film/effects"

var presetTools = []tool{
	observed(spec{
		Name: "modifier_apply_preset", Title: "Apply a ready-made look or move", Profile: cut,
		Description: "Adds ordinary modifiers that can be edited afterwards. A move, a look or a voice replaces the last of its sort. modifier_catalog describes each.",
	}, effects.ApplyPreset),
}
