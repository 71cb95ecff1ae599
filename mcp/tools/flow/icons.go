package flow

import (
	"context"

	"caskfilm/engine/session"
	"caskfilm/flow/assets"
	"caskfilm/flow/edit"
)

var iconsTools = []tool{
	read(spec{
		Name: "icon_search", Title: "Find an icon", Profile: core,
		Description: "Searches the built-in Lucide icons by name and tag, the best first, 20 at a time. " +
			"Give a `name` to node_add_icon. There are no brands' logos: import those as SVG.",
	}, func(_ context.Context, _ edit.Call, in struct {
		Query string `json:"query" doc:"A few English words: what it shows, or what it means."`
		session.Page
	}) (assets.IconList, error) {
		return assets.SearchIcons(in.Query, in.Page), nil
	}),
}
