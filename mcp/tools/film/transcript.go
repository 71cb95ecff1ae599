package film

import (
	"context"

	"caskfilm/film/assets"
	"caskfilm/film/edit"
	"caskfilm/film/transcripts"
	"caskfilm/mcp/host"
)

var transcriptTools = []tool{
	declare(host.Edit, spec{
		Name: "transcript_import", Title: "Attach an existing transcript", Profile: all, Flags: idempotent,
		Description: "Gives a file the words of a plain-text script (.txt, .md), which it aligns to the sound, or of Whisper's JSON or a subtitle file, in the file's own times. They replace any that it had.",
	}, func(ctx context.Context, c edit.Call, in struct {
		Path host.Path `json:"path"`
		transcripts.ImportArgs
	}) (edit.Report, error) {
		return transcripts.Import(ctx, c, string(in.Path), in.ImportArgs)
	}),

	read(spec{
		Name: "transcript_get", Title: "Read what is said in a media file", Profile: cut,
		Description: "A file's `lines` and their `words`, with source times, confidence and ids that last. Paged.",
	}, func(ctx context.Context, c edit.Call, in struct {
		assets.ExcerptArg
		Brief bool `json:"lines_only,omitempty" doc:"Leave out the words, which is far shorter."`
	}) (transcripts.Transcript, error) {
		return transcripts.Read(c, in.ExcerptArg, in.Brief)
	}),
}
