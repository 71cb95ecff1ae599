package film

import (
	"caskfilm/film/clips"
	"caskfilm/film/edit"
	"caskfilm/mcp/host"
)

// mayNeedRetry is for an edit that analyses sound first.
const mayNeedRetry = " If a long file is still being analysed, the error names a job; call again when that is done."

var trimTools = []tool{
	commit(spec{
		Name: "clip_trim", Title: "Trim a clip", Profile: core, Flags: idempotent,
		Description: "Moves a clip's edges to new source times. The frames that remain keep their places and no other clip moves, so shortening leaves a gap.",
	}, clips.Trim),

	commit(spec{
		Name: "clip_ripple_trim", Title: "Trim a clip and keep the rest joined", Profile: core, Flags: idempotent,
		Description: "Moves a clip's edges to new source times. Its start stays, and later clips follow on every track but music.",
	}, clips.RippleTrim),

	commit(spec{
		Name: "clip_roll", Title: "Move a cut between two clips", Profile: cut, Flags: idempotent,
		Description: "Moves the cut at a clip's end to `at`: one clip grows as the other shrinks. With `alone` on detached sound, this makes a J or an L cut.",
	}, func(e *edit.Edit, in clipAtArg) error { return clips.Roll(e, in.ClipArg, in.At) }),

	commit(spec{
		Name: "clip_slip", Title: "Show a different part of a clip's media", Profile: cut, Flags: idempotent,
		Description: "Makes a clip play from another source time. Its place, length and keyframes stay.",
	}, func(e *edit.Edit, in struct {
		clips.ClipArg
		In edit.Seconds `json:"in" doc:"Source seconds."`
	}) error {
		return clips.Slip(e, in.ClipArg, in.In)
	}),

	commit(spec{
		Name: "clip_slide", Title: "Slide a clip between its neighbours", Profile: all, Flags: idempotent,
		Description: "Moves a clip to start `at` a time. One neighbour grows and the other shrinks, and nothing else moves.",
	}, func(e *edit.Edit, in clipAtArg) error { return clips.Slide(e, in.ClipArg, in.At) }),

	commit(spec{
		Name: "clip_set_speed", Title: "Change a clip's speed", Profile: cut, Flags: idempotent,
		Description: "Plays the same source faster, slower or backwards, from the same start, so its length changes. Keyframes stay on their frames. " +
			"Slow motion repeats frames unless the source has a higher rate.",
	}, clips.SetSpeed),

	commit(spec{
		Name: "clip_freeze", Title: "Hold a frame", Profile: all,
		Description: "Inserts a silent clip that holds the frame at a time, and gives its `id`. The clip then goes on from that frame.",
	}, clips.Freeze),

	declare(host.Edit, spec{
		Name: "clip_remove_silences", Title: "Cut the silences out of a clip", Profile: core, Flags: destructive,
		Description: "Cuts out the pauses within clips, or with none named in the whole film, where every track but music is silent, closes the gaps and lists the `removed_ranges`." + mayNeedRetry,
	}, clips.RemoveSilences),

	declare(host.Edit, spec{
		Name: "clip_cut_to_beats", Title: "Move cuts onto the beat", Profile: cut,
		Description: "Ripples the end of each clip on a track onto a beat of the music: the nearest, or after `beats_per_clip`, or so as to `fill` the music. " +
			"A clip with too little source ends on an earlier beat, and a join where the source runs on stays. Do this before adding moves and transitions." + mayNeedRetry,
	}, clips.CutToBeats),
}
