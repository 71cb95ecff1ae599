package film

import (
	"context"

	"caskfilm/film/assets"
	"caskfilm/film/edit"
	"caskfilm/mcp/host"
)

var importTools = []tool{
	declare(host.Edit, spec{
		Name: "library_import", Title: "Import media files", Profile: core, Flags: idempotent,
		Description: "Adds video, sound, stills, SVG logos, fonts, .cube LUTs and .caskflow projects (which play live), or all those in folders, and gives their `ids` in order. Media stays where it is. " +
			"A file that is already there keeps its id, and each refused file is listed with the cause. " +
			"A Live Photo's still and video are `paired_with` each other. A very slow import answers with a `job_id` instead.",
	}, func(ctx context.Context, c edit.Call, in struct {
		Paths    []host.Path `json:"paths" doc:"Files or folders."`
		Encoding string      `json:"encoding,omitempty" doc:"Of .cube files that are not UTF-8, like windows-1252."`
	}) (assets.Imported, error) {
		return assets.Import(ctx, c, host.Strings(in.Paths), in.Encoding)
	}),
}
