package film

import (
	"context"

	common "caskfilm/common/exports"
	"caskfilm/engine/jobs"
	"caskfilm/film/edit"
	"caskfilm/film/exports"
	"caskfilm/internal/id"
	"caskfilm/mcp/host"
)

var exportsTools = []tool{
	read(spec{
		Name: "export_plan", Title: "Preview an export", Profile: cut,
		Description: "What an export would do, without rendering: the frames that would be copied from the sources, reused from earlier " +
			"exports or encoded, and why; its likely size and time; whether the original preset is much `quicker`; and any `problems` that would stop it.",
	}, exports.Preview),

	declare(host.Job, spec{
		Name: "export_start", Title: "Export the film", Profile: core, Flags: destructive | idempotent,
		Description: "Starts exporting the film as it is now, and answers with a `job_id` for job_status. The file appears only " +
			"once it has been verified. An existing file is replaced only with `overwrite`, and the project's media never. " +
			"Read the result's `warnings`. With `data`, each row makes a film, filling {{column}} in titles and `path`; " +
			"an asset named {{column}} plays the file in that cell. Unchanged films are skipped; read `failures`.",
	}, func(ctx context.Context, c edit.Call, in struct {
		Path host.Path `json:"path" doc:"Ends in .mp4, or as the preset needs."`
		exports.OutputArg
		TimelineIDs  []id.Timeline `json:"timeline_ids,omitempty" max:"50" doc:"Several in one job, named like path-9x16.mp4."`
		Overwrite    bool          `json:"overwrite,omitempty"`
		Data         host.Path     `json:"data,omitempty" doc:"A CSV file."`
		DataEncoding string        `json:"encoding,omitempty" doc:"Of data, if not UTF-8."`
	}) (jobs.Status, error) {
		to := fileArg{in.Path, in.Overwrite}.destination()
		data := common.Data{Path: string(in.Data), Encoding: in.DataEncoding}
		return exports.Start(ctx, c, in.TimelineIDs, in.OutputArg, to, data)
	}),
}
