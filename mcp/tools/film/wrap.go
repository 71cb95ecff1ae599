package film

import "caskfilm/film/transcripts"

var wrapTools = []tool{
	commit(spec{
		Name: "captions_set_wrap", Title: "Change how caption words wrap", Profile: cut, Flags: idempotent,
		Description: "Limits each caption of speech, and forces or forbids breaks. Within that, breaks fall at sentence ends, clauses and pauses.",
	}, transcripts.WrapCaptions),
}
