package film

import (
	"caskfilm/film/clips"
	"caskfilm/mcp/host"
)

var gainTools = []tool{
	declare(host.Edit, spec{
		Name: "clip_set_gain", Title: "Set a clip's volume", Profile: core, Flags: idempotent,
		Description: "Sets a gain in dB, or measures the clips with their modifiers and sets the gain that brings them to a loudness. The mix never clips.",
	}, clips.SetGain),
}
