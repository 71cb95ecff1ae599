package film

import (
	"context"

	"caskfilm/film/edit"
	"caskfilm/film/transcripts"
	"caskfilm/mcp/host"
)

var subtitleFileTools = []tool{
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
