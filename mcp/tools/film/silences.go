package film

import (
	"caskfilm/film/clips"
	"caskfilm/mcp/host"
)

var silencesTools = []tool{
	declare(host.Edit, spec{
		Name: "clip_remove_silences", Title: "Cut the silences out of a clip", Profile: core, Flags: destructive,
		Description: "Cuts out the pauses within clips, or with none named in the whole film, where every track but music is silent, closes the gaps and lists the `removed_ranges`." + mayNeedRetry,
	}, clips.RemoveSilences),
}
