package film

import (
	"context"

	"caskfilm/film/edit"
	"caskfilm/film/timelines"
)

var mapTools = []tool{
	read(spec{
		Name: "timeline_render_map", Title: "Look at the timeline's layout", Profile: cut,
		Description: "One picture of the tracks, with each clip's id, filmstrip and waveform, and the fades, transitions, words and markers. " +
			"A narrow clip shows only its id's number, and one that is switched off is dim.",
	}, func(ctx context.Context, c edit.Call, in struct {
		edit.RangeArg
		edit.PictureArg
	}) (edit.Picture, error) {
		return timelines.RenderMap(ctx, c, in.RangeArg, in.PictureArg)
	}),
}
