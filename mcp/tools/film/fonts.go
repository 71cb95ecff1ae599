package film

import (
	"context"

	"caskfilm/engine/session"
	"caskfilm/film/assets"
	"caskfilm/film/edit"
)

var fontsTools = []tool{
	read(spec{
		Name: "font_list", Title: "List the fonts", Profile: all,
		Description: "The built-in font, those in the library and this machine's. Only the first two kinds go with the project to another machine.",
	}, func(ctx context.Context, c edit.Call, in struct {
		Query string `json:"query,omitempty" doc:"Part of a name."`
		session.Page
	}) (assets.FontList, error) {
		return assets.ListFonts(c, in.Query, in.Page)
	}),
}
