package film

import (
	"context"

	"caskfilm/film/edit"
	"caskfilm/film/effects"
	"caskfilm/media/transition"
)

type transitionKinds struct {
	Kinds []transition.Definition `json:"kinds"`
}

var transitionTools = []tool{
	read(spec{
		Name: "transition_catalog", Title: "List the kinds of transition", Profile: cut,
		Description: "Each kind, what it looks like, and the argument that it `takes`.",
	}, withoutArgs(func(context.Context, edit.Call) (transitionKinds, error) {
		return transitionKinds{transition.Kinds}, nil
	})),

	commit(spec{
		Name: "transition_set", Title: "Set the transition on a cut", Profile: core, Flags: idempotent,
		Description: "Puts a transition, with a sound crossfade, on the cut at the end of each clip named. " +
			"It is centred on the cut and uses spare source from both clips, so the film's length stays.",
	}, effects.SetTransitions),

	commit(spec{
		Name: "transition_remove", Title: "Remove a transition", Profile: cut, Flags: destructive | idempotent,
		Description: "Makes a plain cut of the end of each clip named.",
	}, effects.RemoveTransitions),
}
