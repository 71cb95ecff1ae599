package film

import (
	"context"

	"caskfilm/engine/session"
	"caskfilm/film/assets"
	"caskfilm/film/edit"
)

var listTools = []tool{
	read(spec{
		Name: "library_list", Title: "List the media", Profile: core,
		Description: "The project's media with kind, length, size and labels. Sort by `captured` to put a day's photos and clips in the order they were shot.",
	}, func(ctx context.Context, c edit.Call, in struct {
		assets.ListArgs
		session.Page
	}) (assets.Listing, error) {
		return assets.List(c, in.ListArgs, in.Page)
	}),
}
