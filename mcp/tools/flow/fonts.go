package flow

import (
	"context"

	"caskfilm/engine/session"
	"caskfilm/flow/assets"
	"caskfilm/flow/edit"
)

var fontsTools = []tool{
	read(spec{
		Name: "font_list", Title: "List the fonts", Profile: all,
		Description: "The built-in fonts, those in the library and this machine's. Only the first two kinds go with the project to another machine. " +
			"A family with a `wght` axis has every font_weight in that range, and animates smoothly; others use the nearest of their `weights`.",
	}, func(_ context.Context, c edit.Call, in struct {
		Query string `json:"query,omitempty" doc:"Part of a name."`
		session.Page
	}) (assets.FontList, error) {
		return assets.ListFonts(c, in.Query, in.Page), nil
	}),
}
