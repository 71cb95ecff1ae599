package film

import (
	"context"

	"caskfilm/film/edit"
	"caskfilm/film/exports"
	"caskfilm/film/shots"
)

var shotFrameTools = []tool{
	read(spec{
		Name: "scene_render_frame", Title: "Render a test frame", Profile: all,
		Description: "A picture through a shot's camera, and who is in it; or a sheet from its first frame to its last.",
	}, shots.RenderFrames),
}

var exportFrameTools = []tool{
	act(spec{
		Name: "export_frame", Title: "Export a still", Profile: cut, Flags: destructive | idempotent,
		Description: "Writes one frame of the film at full size, as for a thumbnail, to a `path` that ends in .png or .jpg. An existing file is replaced only with `overwrite`.",
	}, func(ctx context.Context, c edit.Call, in struct {
		At edit.Seconds `json:"at" doc:"Timeline seconds."`
		fileArg
		edit.TimelineArg
	}) (exports.Still, error) {
		return exports.WriteFrame(ctx, c, in.TimelineArg, in.At, in.destination())
	}),
}
