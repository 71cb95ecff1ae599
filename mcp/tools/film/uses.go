package film

import (
	"context"

	"caskfilm/engine/session"
	"caskfilm/film/assets"
	"caskfilm/film/edit"
)

var usesTools = []tool{
	read(spec{
		Name: "asset_list_uses", Title: "Show where a media file is used", Profile: all,
		Description: "The clips that play a file, in order of time, and the cards and props that have it.",
	}, func(ctx context.Context, c edit.Call, in struct {
		assetArg
		session.Page
	}) (assets.Uses, error) {
		return assets.ListUses(c, in.ID, in.Page)
	}),
}
