package film

import (
	"context"

	"caskfilm/engine/session"
	"caskfilm/film/edit"
	"caskfilm/film/shots"
	"caskfilm/scenes/presets"
)

var sceneTools = []tool{
	read(spec{
		Name: "scene_list", Title: "List the scenes", Profile: all,
		Description: "The project's 3D sets.",
	}, shots.ListScenes),

	read(spec{
		Name: "scene_get", Title: "Read a scene", Profile: all,
		Description: "Its surroundings, lights, shots and props.",
	}, func(ctx context.Context, c edit.Call, in struct {
		sceneArg
		session.Page
	}) (shots.SceneDetail, error) {
		return shots.DescribeScene(c, in.SceneID, in.Page)
	}),

	commit(spec{
		Name: "scene_create", Title: "Create a scene", Profile: all,
		Description: "A 3D set, empty or `from` a stock one, in which to block action and cameras for previs. Metres, Y up; props and shots share the scene's clock. See meta_guidance `scenes`.",
	}, func(e *edit.Edit, in struct {
		Name string       `json:"name"`
		From presets.Name `json:"from,omitempty"`
	}) error {
		return shots.CreateScene(e, in.Name, in.From)
	}),

	commit(spec{
		Name: "scene_set", Title: "Change a scene's name or surroundings", Profile: all, Flags: idempotent,
		Description: "Changes what is given. The frame starts as the active timeline's.",
	}, func(e *edit.Edit, in struct {
		sceneArg
		shots.SetSceneArgs
	}) error {
		return shots.SetScene(e, in.SceneID, in.SetSceneArgs)
	}),

	commit(spec{
		Name: "scene_delete", Title: "Delete a scene", Profile: all, Flags: destructive | idempotent,
		Description: "With its props and shots. Renders stay.",
	}, func(e *edit.Edit, in sceneArg) error { return shots.DeleteScene(e, in.SceneID) }),
}
