package film

import (
	"caskfilm/film/edit"
	"caskfilm/film/transcripts"
	"caskfilm/internal/id"
)

var correctionTools = []tool{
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
}
