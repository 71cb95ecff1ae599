package film

import (
	"caskfilm/film/clips"
	"caskfilm/mcp/host"
)

var multicamTools = []tool{
	declare(host.Edit, spec{
		Name: "clip_switch_angle", Title: "Cut between cameras", Profile: all, Flags: idempotent,
		Description: "Among synced cameras on stacked tracks, shows one at a time: at the given `switches`, or following whoever is speaking. " +
			"The others are only hidden, so no sound changes and it can be done again." + mayNeedRetry,
	}, clips.SwitchAngles),
}
