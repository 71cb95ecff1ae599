package film

import (
	"context"

	"caskfilm/film/edit"
	"caskfilm/film/shots"
)

var continuityTools = []tool{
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
}
