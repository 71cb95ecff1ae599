package film

import (
	"caskfilm/film/assets"
	"caskfilm/film/edit"
)

var labelTools = []tool{
	commit(spec{
		Name: "asset_label", Title: "Name and tag a media file", Profile: all, Flags: idempotent,
		Description: "Sets a file's name in the library, its tags or its note, for library_search and for whoever edits next. The file itself does not change.",
	}, func(e *edit.Edit, in struct {
		edit.AssetsArg
		assets.LabelArgs
	}) error {
		return assets.Label(e, in.AssetsArg, in.LabelArgs)
	}),
}
