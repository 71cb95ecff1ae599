package film

import (
	"caskfilm/film/transcripts"
	"caskfilm/mcp/host"
)

var fillersTools = []tool{
	declare(host.Edit, spec{
		Name: "script_remove_fillers", Title: "Cut the filler words", Profile: cut, Flags: destructive,
		Description: "Cuts out um, uh, er and the like, as script_cut_words would. Those that were not written down are found by ear.",
	}, transcripts.RemoveFillers),
}
