package film

import "caskfilm/film/assets"

var removeTools = []tool{
	commit(spec{
		Name: "asset_remove", Title: "Remove media from the project", Profile: all, Flags: destructive | idempotent,
		Description: "Takes media out of the library. Refuses while a clip or a card has it, and never deletes the file.",
	}, assets.Remove),
}
