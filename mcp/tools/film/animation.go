package film

import (
	"caskfilm/film/edit"
	"caskfilm/film/shots"
)

var animationTools = []tool{
	commit(spec{
		Name: "prop_animate", Title: "Animate a prop", Profile: all, Flags: idempotent,
		Description: "Sets or clears a keyframe: the prop has these values by then. One with no values keeps it where it then is, to make it wait. A figure that moves walks, facing its way.",
	}, func(e *edit.Edit, in struct {
		propArg
		shots.KeyArg
		shots.PropValuesArg
	}) error {
		return shots.AnimateProp(e, in.PropID, in.KeyArg, in.PropValuesArg)
	}),
}
