package film

import (
	"context"

	"caskfilm/film/edit"
	"caskfilm/film/transcripts"
	"caskfilm/internal/id"
)

var captionTrackTools = []tool{
	read(spec{
		Name: "captions_get", Title: "Read the captions", Profile: cut,
		Description: "The caption tracks with their styles and wraps, the style presets, and one track's `cues` as they will show. Paged.",
	}, func(ctx context.Context, c edit.Call, in captionPageArgs) (transcripts.CaptionList, error) {
		return transcripts.ReadCaptions(c, in.CaptionRangeArg, in.Page)
	}),

	observed(spec{
		Name: "captions_add", Title: "Add captions", Profile: core,
		Description: "Adds a caption track that shows the transcribed speech, and follows it through every later edit. Muted clips and music give none.",
	}, transcripts.AddCaptions),

	commit(spec{
		Name: "captions_remove", Title: "Remove a caption track", Profile: all, Flags: destructive | idempotent,
		Description: "Removes a track and its own cues. The transcripts stay.",
	}, func(e *edit.Edit, in struct {
		ID id.Captions `json:"captions_id"`
	}) error {
		return transcripts.RemoveCaptions(e, in.ID)
	}),

	observed(spec{
		Name: "captions_set_style", Title: "Style the captions", Profile: core, Flags: idempotent,
		Description: "Changes what is given, and keeps the rest. Captions stay inside the safe area in any format.",
	}, transcripts.StyleCaptions),
}
