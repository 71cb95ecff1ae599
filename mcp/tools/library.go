package tools

import (
	"caskfilm/internal/editor"
	"caskfilm/internal/id"
	"caskfilm/mcp/host"
)

var libraryTools = []tool{
	declare(host.Edit, spec{
		Name: "library_import", Title: "Import media files", Profile: core, Flags: idempotent,
		Does: "Adds video, sound and still files, or all those in folders, and gives their `ids` in order. Media stays where it is. " +
			"A file that is already there keeps its id, and each refused file is listed with the cause. " +
			"A very slow import answers with a `job_id` instead.",
	}, func(c editor.Call, in struct {
		Paths []host.Path `json:"paths" doc:"Files or folders."`
	}) (editor.Imported, error) {
		return c.Import(host.Strings(in.Paths))
	}),

	read(spec{
		Name: "library_list", Title: "List the media", Profile: core,
		Does: "The project's media with kind, length and size.",
	}, func(c editor.Call, in struct {
		editor.AssetFilter
		editor.Page
	}) (editor.AssetList, error) {
		return c.ListAssets(in.AssetFilter, in.Page)
	}),

	read(spec{
		Name: "asset_get", Title: "Inspect a media file", Profile: cut,
		Does: "A file's path, true `duration`, displayed `width` and `height`, rate, colour, streams and start timecode.",
	}, func(c editor.Call, in struct {
		ID id.Asset `json:"asset_id"`
	}) (editor.AssetDetail, error) {
		return c.DescribeAsset(in.ID)
	}),
}
