package film

import (
	"caskfilm/film/edit"
	"caskfilm/film/transcripts"
	"caskfilm/internal/id"
)

var cueTools = []tool{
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
}
