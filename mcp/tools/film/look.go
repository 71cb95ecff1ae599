package film

import (
	"context"

	"caskfilm/film/edit"
	"caskfilm/film/timelines"
)

var lookTools = []tool{
	read(spec{
		Name: "timeline_render_frame", Title: "Look at a frame", Profile: core,
		Description: "A picture of the film at one time, exactly as an export makes it, and the clips in it.",
	}, func(ctx context.Context, c edit.Call, in struct {
		timelineTimeArg
		zoomArg
		edit.ScopesArg
	}) (edit.Picture, error) {
		return timelines.RenderFrame(ctx, c, in.TimelineArg, in.At, in.Region, in.PictureArg, in.ScopesArg)
	}),

	read(spec{
		Name: "timeline_render_sheet", Title: "Look across the timeline", Profile: core,
		Description: "A contact sheet of up to twelve evenly spaced frames of the film, each captioned with its time and clip.",
	}, func(ctx context.Context, c edit.Call, in struct {
		edit.RangeArg
		edit.SheetArg
		edit.PictureArg
		edit.ScopesArg
	}) (edit.Picture, error) {
		return timelines.RenderSheet(ctx, c, in.RangeArg, in.SheetArg, in.PictureArg, in.ScopesArg)
	}),
}
