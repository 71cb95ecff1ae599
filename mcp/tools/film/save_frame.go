package film

import (
	"context"

	"caskfilm/film/assets"
	"caskfilm/film/edit"
	"caskfilm/mcp/host"
)

var saveFrameTools = []tool{
	declare(host.Edit, spec{
		Name: "asset_save_frame", Title: "Save a frame as a still", Profile: all,
		Description: "Saves a frame of a file, or of the film, at full size in the project's folder, and gives the new still's `id`.",
	}, func(ctx context.Context, c edit.Call, in struct {
		assets.SaveFrameArgs
		Name string `json:"name,omitempty"`
	}) (edit.Report, error) {
		return assets.SaveFrame(ctx, c, in.SaveFrameArgs, in.Name)
	}),
}
