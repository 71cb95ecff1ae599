package flow

import (
	"context"

	common "caskfilm/common/exports"
	"caskfilm/engine/jobs"
	"caskfilm/export/destination"
	"caskfilm/flow/edit"
	"caskfilm/flow/exports"
	"caskfilm/mcp/host"
)

var exportsTools = []tool{
	read(spec{
		Name: "export_plan", Title: "Preview an export", Profile: all,
		Description: "What export_start would do with the same arguments, without rendering: the frames that it would reuse from earlier " +
			"exports and those that it would draw; its likely size and time; `warnings` of what the format cannot carry; " +
			"`problems` that would stop it; and the `presets`.",
	}, func(ctx context.Context, c edit.Call, in struct {
		Path host.Path `json:"path,omitempty" doc:"Only its ending counts."`
		exports.OutputArg
	}) (exports.Plan, error) {
		return exports.Preview(ctx, c, in.OutputArg, string(in.Path))
	}),

	declare(host.Job, spec{
		Name: "export_start", Title: "Export the film", Profile: core, Flags: destructive | idempotent,
		Description: "Starts exporting the film as it is now, and answers with a `job_id` for job_status. The ending of `path` chooses the " +
			"format: .mp4; .mov (ProRes 4444) or .webm, both with alpha; .gif; .json or .lottie for Lottie; no ending for a folder of PNG frames with alpha; " +
			"or with `at`, one .png or .jpg. Only what has changed since an earlier export is drawn again. An existing file is replaced " +
			"only with `overwrite`, and the project's media never. Read the result's `warnings`. " +
			"With `data`, each row makes a film: its cells fill {{column}} in texts and in `path`, a column named as a theme's colour " +
			"sets that, and one named as an image node gives its file. Unchanged films are skipped; read `failures`.",
	}, func(ctx context.Context, c edit.Call, in struct {
		Path host.Path `json:"path"`
		exports.OutputArg
		Overwrite    bool      `json:"overwrite,omitempty"`
		Data         host.Path `json:"data,omitempty" doc:"A CSV file."`
		DataEncoding string    `json:"encoding,omitempty" doc:"Of data, if not UTF-8."`
	}) (jobs.Status, error) {
		to := destination.Destination{Path: string(in.Path), Overwrite: in.Overwrite}
		return exports.Start(ctx, c, in.OutputArg, to, common.Data{Path: string(in.Data), Encoding: in.DataEncoding})
	}),
}
