package tools

import (
	"caskfilm/export"
	"caskfilm/internal/editor"
	"caskfilm/internal/jobs"
	"caskfilm/mcp/host"
)

var exportTools = []tool{
	read(spec{
		Name: "export_plan", Title: "Preview an export", Profile: cut,
		Does: "What an export would do, without rendering: the frames that would be copied from the sources, reused from earlier " +
			"exports or encoded, and why; its likely size and time; and any `problems` that would stop it.",
	}, editor.Call.PreviewExport),

	declare(host.Job, spec{
		Name: "export_start", Title: "Export the film", Profile: core, Flags: destructive | idempotent,
		Does: "Starts exporting the film as it is now to an MP4, and answers with a `job_id` for job_status. The file appears only " +
			"once it has been verified. An existing file is replaced only with `overwrite`, and the project's media never.",
	}, func(c editor.Call, in struct {
		Path host.Path `json:"path" doc:"Ends in .mp4."`
		editor.Output
		Overwrite bool `json:"overwrite,omitempty"`
	}) (jobs.Status, error) {
		return c.StartExport(in.Output, export.Destination{Path: string(in.Path), Overwrite: in.Overwrite})
	}),
}
