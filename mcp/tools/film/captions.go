package film

import (
	"context"

	"caskfilm/engine/session"
	"caskfilm/film/edit"
	"caskfilm/film/projects"
	"caskfilm/film/transcripts"
	"caskfilm/internal/id"
	"caskfilm/mcp/host"
)

type captionPageArgs struct {
	transcripts.CaptionRangeArg
	session.Page
}

var captionTools = []tool{
	read(spec{
		Name: "captions_get", Title: "Read the captions", Profile: cut,
		Description: "The caption tracks with their styles and wraps, the style presets, and one track's `cues` as they will show. Paged.",
	}, func(ctx context.Context, c edit.Call, in captionPageArgs) (transcripts.CaptionList, error) {
		return transcripts.ReadCaptions(c, in.CaptionRangeArg, in.Page)
	}),

	read(spec{
		Name: "captions_check", Title: "Check that the captions can be read", Profile: all,
		Description: "Finds captions that are too fast, too brief, too large for the safe area or over a title, missing glyphs, and words that the recogniser doubted.",
	}, func(ctx context.Context, c edit.Call, in captionPageArgs) (projects.CheckResult, error) {
		return projects.CheckCaptions(c, in.CaptionRangeArg, in.Page)
	}),

	commit(spec{
		Name: "captions_add", Title: "Add captions", Profile: core,
		Description: "Adds a caption track that shows the transcribed speech, and follows it through every later edit. Muted clips and music give none.",
	}, transcripts.AddCaptions),

	declare(host.Edit, spec{
		Name: "captions_import", Title: "Import a subtitle file", Profile: cut,
		Description: "Adds a caption track from an SRT, WebVTT, ASS, TTML or STL file, or from `cues`, as for a translation. " +
			"Times are the timeline's, and follow ripples. A cue that cannot be read is reported with its line.",
	}, func(ctx context.Context, c edit.Call, in struct {
		Path host.Path        `json:"path,omitempty"`
		Cues []edit.TimedText `json:"cues,omitempty"`
		transcripts.SubtitleFormatArg
		transcripts.AddCaptionsArgs
	}) (edit.Report, error) {
		return transcripts.ImportCaptions(ctx, c, string(in.Path), in.SubtitleFormatArg, in.Cues, in.AddCaptionsArgs)
	}),

	commit(spec{
		Name: "captions_remove", Title: "Remove a caption track", Profile: all, Flags: destructive | idempotent,
		Description: "Removes a track and its own cues. The transcripts stay.",
	}, func(e *edit.Edit, in struct {
		ID id.Captions `json:"captions_id"`
	}) error {
		return transcripts.RemoveCaptions(e, in.ID)
	}),

	commit(spec{
		Name: "captions_set_style", Title: "Style the captions", Profile: core, Flags: idempotent,
		Description: "Changes what is given, and keeps the rest. Captions stay inside the safe area in any format.",
	}, transcripts.StyleCaptions),

	commit(spec{
		Name: "captions_set_wrap", Title: "Change how caption words wrap", Profile: cut, Flags: idempotent,
		Description: "Limits each caption of speech, and forces or forbids breaks. Within that, breaks fall at sentence ends, clauses and pauses.",
	}, transcripts.WrapCaptions),

	commit(spec{
		Name: "cue_add", Title: "Add a caption by hand", Profile: all,
		Description: "Adds a caption in timeline time. On a track that follows speech, it takes the place of the words under it.",
	}, func(e *edit.Edit, in struct {
		edit.TimedText
		transcripts.CaptionsArg
	}) error {
		return transcripts.AddCue(e, in.TimedText, in.CaptionsArg)
	}),

	commit(spec{
		Name: "cue_set", Title: "Change one caption", Profile: all, Flags: idempotent,
		Description: "Changes a caption by its id from captions_get. New text for one that follows speech corrects the transcript.",
	}, transcripts.SetCue),

	commit(spec{
		Name: "cue_remove", Title: "Remove one caption", Profile: all, Flags: destructive | idempotent,
		Description: "Removes a caption. The words of one that follows speech are still heard, and stay in the script.",
	}, func(e *edit.Edit, in struct {
		ID id.Cue `json:"cue_id"`
	}) error {
		return transcripts.RemoveCue(e, in.ID)
	}),

	act(spec{
		Name: "captions_export", Title: "Write a subtitle file", Profile: cut, Flags: destructive | idempotent,
		Description: "Writes a track's captions as plain text to a `path` that ends in .srt, .vtt, .ass or .ttml. An existing file is replaced only with `overwrite`.",
	}, func(ctx context.Context, c edit.Call, in struct {
		fileArg
		transcripts.CaptionsArg
	}) (transcripts.WrittenFile, error) {
		return transcripts.ExportCaptions(c, in.CaptionsArg, in.destination())
	}),
}
