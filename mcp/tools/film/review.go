package film

import (
	"context"

	"caskfilm/film/edit"
	"caskfilm/film/timelines"
)

var reviewTools = []tool{
	read(spec{
		Name: "timeline_review_cuts", Title: "Review the cuts", Profile: cut,
		Description: "The frames on both sides of six cuts at a time, with the jump in brightness, colour and sound level at each, the words around it, and `findings` such as a jump cut or a word cut in half.",
	}, func(ctx context.Context, c edit.Call, in struct {
		edit.RangeArg
		Offset int `json:"offset,omitempty" min:"0" doc:"The last answer's next_offset."`
		edit.PictureArg
	}) (timelines.Review, error) {
		return timelines.ReviewCuts(ctx, c, in.RangeArg, in.Offset, in.PictureArg)
	}),
}
