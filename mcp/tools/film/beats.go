package film

import (
	"caskfilm/film/clips"
	"caskfilm/mcp/host"
)

var beatsTools = []tool{
	declare(host.Edit, spec{
		Name: "clip_cut_to_beats", Title: "Move cuts onto the beat", Profile: cut,
		Description: "Ripples the end of each clip on a track onto a beat or bar of the music: the nearest (to mend a ripple), or after `beats_per_clip`, or so as to `fill` the music. " +
			"A clip with too little source ends on an earlier beat, and a join where the source runs on stays. Do this before adding moves and transitions." + mayNeedRetry,
	}, clips.CutToBeats),
}
