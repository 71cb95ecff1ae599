package film

import (
	"caskfilm/film/transcripts"
	"caskfilm/mcp/host"
)

var cutWordsTools = []tool{
	declare(host.Edit, spec{
		Name: "script_cut_words", Title: "Cut words out of the edit", Profile: core, Flags: destructive,
		Description: "Cuts ranges of words out of the film and closes it up. Cuts fall in the pauses beside them, and leave a natural one. " +
			"The answer quotes what went. No word's id changes.",
	}, transcripts.CutWords),
}
