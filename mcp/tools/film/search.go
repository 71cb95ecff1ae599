package film

import (
	"context"

	"caskfilm/engine/session"
	"caskfilm/film/assets"
	"caskfilm/film/edit"
)

var searchTools = []tool{
	read(spec{
		Name: "library_search", Title: "Search the media", Profile: cut,
		Description: "Finds the media that has every word of `query` in its name, tags, note, generation prompt or transcript. Case and accents do not matter.",
	}, func(ctx context.Context, c edit.Call, in struct {
		Query string `json:"query"`
		session.Page
	}) (assets.Listing, error) {
		return assets.Search(c, in.Query, in.Page)
	}),
}
