package film

import (
	"caskfilm/film/transcripts"
	"caskfilm/mcp/host"
)

var transcribeTools = []tool{
	declare(host.Job, spec{
		Name: "clip_transcribe", Title: "Transcribe a clip", Profile: core, Flags: idempotent | backend,
		Description: "Finds the words, with their times, in the whole file that a clip plays, and answers with a `job_id`. " +
			"It runs on this machine unless a hosted recogniser is named; a paid one needs a `quote_id`. Read the result's `caveat`.",
	}, transcripts.Transcribe),
}
