package film

import (
	"context"

	"caskfilm/engine/session"
	"caskfilm/film/assets"
	"caskfilm/film/edit"
	"caskfilm/film/transcripts"
	"caskfilm/internal/id"
	"caskfilm/mcp/host"
)

var transcriptTools = []tool{
	declare(host.Job, spec{
		Name: "clip_transcribe", Title: "Transcribe a clip", Profile: core, Flags: idempotent | backend,
		Description: "Finds the words, with their times, in the whole file that a clip plays, and answers with a `job_id`. " +
			"It runs on this machine unless a hosted recogniser is named; a paid one needs a `quote_id`. Read the result's `caveat`.",
	}, transcripts.Transcribe),

	declare(host.Edit, spec{
		Name: "transcript_import", Title: "Attach an existing transcript", Profile: all, Flags: idempotent,
		Description: "Gives a file the words of Whisper's JSON or of a subtitle file, whose times are the file's own. They replace any that it had.",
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

	read(spec{
		Name: "transcript_search", Title: "Find a phrase", Profile: cut,
		Description: "Each place where a phrase is said in the media, with the `from` and `to` that script_cut_words takes, and when the timeline plays it.",
	}, func(ctx context.Context, c edit.Call, in struct {
		Query string   `json:"query"`
		Asset id.Asset `json:"asset_id,omitempty"`
		edit.TimelineArg
		session.Page
	}) (transcripts.HitList, error) {
		return transcripts.Search(c, in.Query, in.Asset, in.TimelineArg, in.Page)
	}),

	commit(spec{
		Name: "transcript_fix_line", Title: "Fix a misheard line", Profile: core, Flags: idempotent,
		Description: "Gives a line of script_get or transcript_get its right text, or its speaker. Words that stay keep their ids and times, and the captions follow. The sound does not change.",
	}, transcripts.FixLine),

	commit(spec{
		Name: "transcript_replace", Title: "Fix a word everywhere", Profile: all, Flags: idempotent,
		Description: "Replaces a word or a phrase wherever it is said, whatever its case, and keeps the punctuation around it.",
	}, func(e *edit.Edit, in struct {
		Find    string   `json:"find"`
		Replace string   `json:"replace"`
		Asset   id.Asset `json:"asset_id,omitempty" doc:"Default: all."`
	}) error {
		return transcripts.ReplaceWords(e, in.Asset, in.Find, in.Replace)
	}),

	read(spec{
		Name: "script_get", Title: "Read the edit as a script", Profile: core,
		Description: "What the timeline says, in order. In the text, #120 is the id of the next word, and the words after it count on from there. " +
			"A line's `clip_id` and `speaker` are given where they change. Paged.",
	}, func(ctx context.Context, c edit.Call, in struct {
		edit.RangeArg
		session.Page
	}) (transcripts.Script, error) {
		return transcripts.ReadScript(c, in.RangeArg, in.Page)
	}),

	declare(host.Edit, spec{
		Name: "script_cut_words", Title: "Cut words out of the edit", Profile: core, Flags: destructive,
		Description: "Cuts ranges of words out of the film and closes it up. Cuts fall in the pauses beside them, and leave a natural one. " +
			"The answer quotes what went. No word's id changes.",
	}, transcripts.CutWords),

	declare(host.Edit, spec{
		Name: "script_remove_fillers", Title: "Cut the filler words", Profile: cut, Flags: destructive,
		Description: "Cuts out um, uh, er and the like, as script_cut_words would. It finds only those that the recogniser wrote down.",
	}, transcripts.RemoveFillers),
}
