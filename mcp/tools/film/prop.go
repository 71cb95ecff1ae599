package film

import (
	"caskfilm/film/edit"
	"caskfilm/film/shots"
	"caskfilm/scenes"
)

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
		Name: "prop_remove", Title: "Remove a prop", Profile: all, Flags: destructive | idempotent,
		Description: "With all that it carries.",
	}, func(e *edit.Edit, in propArg) error { return shots.RemoveProp(e, in.PropID) }),
}
