package film

import (
	"caskfilm/film/clips"
	"caskfilm/film/edit"
	"caskfilm/film/framing"
)

var trimTools = []tool{
	observed(spec{
		Name: "clip_trim", Title: "Trim a clip", Profile: core, Flags: idempotent,
		Description: "Moves a clip's edges to new source times. The frames that remain keep their places and no other clip moves, so shortening leaves a gap.",
	}, clips.Trim),

	observed(spec{
		Name: "clip_ripple_trim", Title: "Trim a clip and keep the rest joined", Profile: core, Flags: idempotent,
		Description: "Moves a clip's edges to new source times. Its start stays, and later clips follow on every track but music.",
	}, clips.RippleTrim),

	observed(spec{
		Name: "clip_roll", Title: "Move a cut between two clips", Profile: cut, Flags: idempotent,
		Description: "Moves the cut at a clip's end to `at`: one clip grows as the other shrinks. With `alone` on detached sound, this makes a J or an L cut.",
	}, func(e *edit.Edit, o *framing.Observer, in clipAtArg) error {
		return clips.Roll(e, o, in.ClipArg, in.At)
	}),

	observed(spec{
		Name: "clip_slip", Title: "Show a different part of a clip's media", Profile: cut, Flags: idempotent,
		Description: "Makes a clip play from another source time. Its place, length and keyframes stay.",
	}, func(e *edit.Edit, o *framing.Observer, in struct {
		edit.ClipArg
		In edit.Seconds `json:"in" doc:"Source seconds."`
	}) error {
		return clips.Slip(e, o, in.ClipArg, in.In)
	}),

	observed(spec{
		Name: "clip_slide", Title: "Slide a clip between its neighbours", Profile: all, Flags: idempotent,
		Description: "Moves a clip to start `at` a time. One neighbour grows and the other shrinks, and nothing else moves.",
	}, func(e *edit.Edit, o *framing.Observer, in clipAtArg) error {
		return clips.Slide(e, o, in.ClipArg, in.At)
	}),
}
