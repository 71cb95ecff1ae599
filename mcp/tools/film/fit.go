package film

import "caskfilm/film/clips"

var fitTools = []tool{
	observed(spec{
		Name: "clip_set_fit", Title: "Fit a clip to the frame", Profile: cut, Flags: idempotent,
		Description: "Says what becomes of a picture of another shape: shown whole, cropped to cover (and `follow` its subject), stretched, or whole over a blurred fill. " +
			"Or pins it to a `corner`, as for a logo.",
	}, clips.SetFit),
}
