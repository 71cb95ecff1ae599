package film

import (
	"context"

	"caskfilm/film/edit"
	"caskfilm/film/exports"
	"caskfilm/mcp/host"
)

var interchangeTools = []tool{
	act(spec{
		Name: "export_interchange", Title: "Export for another editor", Profile: cut, Flags: destructive | idempotent,
		Description: "Writes the cut, not a video, for Resolve, Premiere or Final Cut. It points at the original media, so redactions do not " +
			"carry over. `left_out` lists all that the format cannot hold. An existing file is replaced only with `overwrite`.",
	}, func(ctx context.Context, c edit.Call, in struct {
		Path host.Path `json:"path" doc:"Ends in .otio (Resolve), .fcpxml or .fcpxmld (Final Cut), .xml (Premiere) or .edl."`
		edit.TimelineArg
		Overwrite bool `json:"overwrite,omitempty"`
	}) (exports.InterchangeResult, error) {
		return exports.WriteInterchange(ctx, c, in.TimelineArg, fileArg{in.Path, in.Overwrite}.destination())
	}),

	declare(host.Edit, spec{
		Name: "timeline_import", Title: "Import another editor's timeline", Profile: cut,
		Description: "Makes a new timeline from another editor's file, imports its media, and answers with the timeline's `id`. Missing media " +
			"comes in `offline`, and asset_relink finds it by name. `left_out` lists all that did not carry over.",
	}, func(ctx context.Context, c edit.Call, in struct {
		Path host.Path `json:"path" doc:"Ends in .otio, .otioz, .otiod, .fcpxml, .fcpxmld, .xml or .edl."`
		exports.ImportTimelineArgs
	}) (exports.ImportResult, error) {
		return exports.ImportTimeline(ctx, c, string(in.Path), in.ImportTimelineArgs)
	}),
}
