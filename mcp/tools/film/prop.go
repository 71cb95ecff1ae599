package film

import (
	"caskfilm/film/edit"
	"caskfilm/film/shots"
	"caskfilm/internal/id"
	"caskfilm/scenes"
)

type propArg struct {
	PropID id.Prop `json:"prop_id"`
}

var propTools = []tool{
	commit(spec{
		Name: "prop_add", Title: "Add a prop to the set", Profile: all,
		Description: "A shape, a wall with `openings`, a stand-in figure, or a picture or glTF model from the library. `position` is [x, y, z] in metres, Y up. Other props go by id or name.",
	}, func(e *edit.Edit, in struct {
		sceneArg
		Kind scenes.PropKind `json:"kind"`
		shots.PropChangeArg
	}) error {
		return shots.AddProp(e, in.SceneID, in.Kind, in.PropChangeArg)
	}),

	commit(spec{
		Name: "prop_set", Title: "Move or change a prop", Profile: all, Flags: idempotent,
		Description: "Changes what is given, as it is at time 0.",
	}, func(e *edit.Edit, in struct {
		propArg
		shots.PropChangeArg
	}) error {
		return shots.SetProp(e, in.PropID, in.PropChangeArg)
	}),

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

	commit(spec{
		Name: "prop_remove", Title: "Remove a prop", Profile: all, Flags: destructive | idempotent,
		Description: "With all that it carries.",
	}, func(e *edit.Edit, in propArg) error { return shots.RemoveProp(e, in.PropID) }),
}
