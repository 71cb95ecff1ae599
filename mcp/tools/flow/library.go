package flow

import (
	"context"

	"caskfilm/flow/assets"
	"caskfilm/flow/edit"
	"caskfilm/internal/id"
	"caskfilm/mcp/host"
)

var libraryTools = []tool{
	view(spec{
		Name: "library_list", Title: "List the media", Profile: all,
		Description: "The project's images, videos, Lottie files, sounds and fonts, with their sizes, lengths and uses, and whether each file is `offline`.",
	}, assets.List),

	declare(host.Edit, spec{
		Name: "library_import", Title: "Import media files", Profile: core, Flags: idempotent,
		Description: "Adds images, video, Lottie, sound and fonts, or all those in folders, and gives their `ids` in order. Media stays where it is. " +
			"A file that is already there, or has only moved, keeps its id. Each refused file is listed with the cause. " +
			"A very slow import answers with a `job_id` instead.",
	}, func(ctx context.Context, c edit.Call, in struct {
		Paths   []host.Path `json:"paths" doc:"Files or folders."`
		Replace id.Asset    `json:"replace,omitempty" doc:"An asset that takes this one file, wherever it is used."`
	}) (assets.Imported, error) {
		if in.Replace != "" {
			return assets.Replace(ctx, c, in.Replace, host.Strings(in.Paths))
		}
		return assets.Import(ctx, c, host.Strings(in.Paths))
	}),

	commit(spec{
		Name: "asset_remove", Title: "Remove media from the project", Profile: all, Flags: destructive | idempotent,
		Description: "Takes media out of the library. Refuses while a node, a track or the theme uses it, and never deletes the file.",
	}, assets.Remove),
}
