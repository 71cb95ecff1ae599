package film

import (
	"context"

	"caskfilm/engine/session"
	"caskfilm/film/edit"
	"caskfilm/film/shots"
	"caskfilm/internal/id"
	"caskfilm/scenes/presets"
)

type sceneArg struct {
	SceneID id.Scene `json:"scene_id"`
}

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

	read(spec{
		Name: "scene_render_frame", Title: "Render a test frame", Profile: all,
		Description: "A picture through a shot's camera, and who is in it; or a sheet from its first frame to its last.",
	}, shots.RenderFrames),

	read(spec{
		Name: "scene_render_plan", Title: "Look at the set from above", Profile: all,
		Description: "A floor plan with props, cameras, fields of view, paths and the line of action. X runs right and Z down.",
	}, shots.RenderPlan),

	read(spec{
		Name: "scene_review_joins", Title: "Review the joins between shots", Profile: all,
		Description: "The frames on both sides of four cuts at a time, with `findings` and their fixes: `crossed_line`, `jump_cut`, `flipped_direction`, " +
			"`position_jump`, a camera inside a prop, a subject hidden or cut off.",
	}, func(ctx context.Context, c edit.Call, in struct {
		sceneArg
		Offset int `json:"offset,omitempty" min:"0"`
		edit.PictureArg
	}) (shots.JoinReview, error) {
		return shots.ReviewJoins(ctx, c, in.SceneID, in.Offset, in.PictureArg)
	}),

	commit(spec{
		Name: "light_set", Title: "Add or change a light", Profile: all, Flags: idempotent,
		Description: "By name. A sun or a spot shines from `position` towards `target`. Intensity 1 is full light: at a spot's target, or 2 m from a point.",
	}, shots.SetLight),

	commit(spec{
		Name: "light_remove", Title: "Remove a light", Profile: all, Flags: destructive | idempotent,
		Description: "By name.",
	}, shots.RemoveLight),
}
