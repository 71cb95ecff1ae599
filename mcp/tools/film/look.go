package film

import (
	"context"

	"caskfilm/film/edit"
	"caskfilm/film/timelines"
)

type (
	zoomArg struct {
		Region *edit.Region `json:"region,omitempty" doc:"Look closely at this part, in fractions of the frame from its top left."`
		edit.PictureArg
	}
	timelineTimeArg struct {
		At edit.Seconds `json:"at" doc:"Timeline seconds."`
		edit.TimelineArg
	}
)

var lookTools = []tool{
	read(spec{
		Name: "timeline_render_frame", Title: "Look at a frame", Profile: core,
		Description: "A picture of the film at one time, exactly as an export makes it, and the clips in it.",
	}, func(ctx context.Context, c edit.Call, in struct {
		timelineTimeArg
		zoomArg
	}) (edit.Picture, error) {
		return timelines.RenderFrame(ctx, c, in.TimelineArg, in.At, in.Region, in.PictureArg)
	}),

	read(spec{
		Name: "timeline_render_sheet", Title: "Look across the timeline", Profile: core,
		Description: "A contact sheet of up to twelve evenly spaced frames of the film, each captioned with its time and clip.",
	}, func(ctx context.Context, c edit.Call, in struct {
		edit.RangeArg
		edit.SheetArg
		edit.PictureArg
	}) (edit.Picture, error) {
		return timelines.RenderSheet(ctx, c, in.RangeArg, in.SheetArg, in.PictureArg)
	}),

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

	read(spec{
		Name: "timeline_review_cuts", Title: "Review the cuts", Profile: cut,
		Description: "The frames on both sides of six cuts at a time, with the jump in brightness and in sound level at each, the words around it, and `findings` such as a jump cut or a word cut in half.",
	}, func(ctx context.Context, c edit.Call, in struct {
		edit.RangeArg
		Offset int `json:"offset,omitempty" min:"0" doc:"The last answer's next_offset."`
		edit.PictureArg
	}) (timelines.Review, error) {
		return timelines.ReviewCuts(ctx, c, in.RangeArg, in.Offset, in.PictureArg)
	}),

	read(spec{
		Name: "timeline_measure_loudness", Title: "Measure the mix's loudness", Profile: all,
		Description: "EBU R128 loudness, range and true peak of the mix as it is exported, and where it would clip if it were not `limited`." + mayAnswerWithJob,
	}, timelines.MeasureMix),
}
