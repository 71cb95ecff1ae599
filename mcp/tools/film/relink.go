package film

import (
	"context"

	"caskfilm/film/assets"
	"caskfilm/film/edit"
	"caskfilm/internal/id"
	"caskfilm/mcp/host"
)

var relinkTools = []tool{
	declare(host.Edit, spec{
		Name: "asset_relink", Title: "Find moved media", Profile: cut, Flags: idempotent,
		Description: "Given a folder, finds every offline file anywhere under it by its contents, even if renamed. " +
			"Given `asset_id` and a file, points that asset at it.",
	}, func(ctx context.Context, c edit.Call, in struct {
		Path    host.Path `json:"path"`
		ID      id.Asset  `json:"asset_id,omitempty"`
		Replace bool      `json:"replace,omitempty" doc:"Accept a file with other contents, such as a better copy."`
	}) (edit.Report, error) {
		return assets.Relink(ctx, c, in.ID, string(in.Path), in.Replace)
	}),
}
