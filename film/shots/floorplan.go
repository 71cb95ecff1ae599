package shots

import (
	"cmp"
	"context"
	"slices"

	"caskfilm/film/edit"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/media/draw"
	"caskfilm/scenes"
	"caskfilm/scenes/floorplan"
)

// FloorPlan is a set from above.
type FloorPlan struct {
	edit.Picture
	Time edit.Seconds `json:"time"`
	// X and Z are the metres at the picture's left and right, and at its top and bottom.
	X     []float64   `json:"x"`
	Z     []float64   `json:"z"`
	Shots []id.Shot   `json:"shot_ids,omitempty"`
	Lines [][]id.Prop `json:"lines_of_action,omitempty"`
}

// RenderPlanArgs says what a floor plan shows.
type RenderPlanArgs struct {
	SceneID id.Scene      `json:"scene_id"`
	ShotID  id.Shot       `json:"shot_id,omitempty" doc:"Only this camera."`
	Time    *edit.Seconds `json:"time,omitempty" doc:"Default: that shot's start, or the first cut."`
	edit.PictureArg
}

// RenderPlan draws a scene's floor plan.
func RenderPlan(ctx context.Context, c edit.Call, args RenderPlanArgs) (plan FloorPlan, err error) {
	v, scene, err := viewScene(c, args.SceneID)
	if err != nil {
		return plan, err
	}
	shots := v.Scenes.ShotsOf(scene.ID)
	if len(shots) > 0 {
		plan.Time = edit.Seconds(shots[0].End)
	}
	if args.ShotID != "" {
		shots = slices.DeleteFunc(shots, func(shot scenes.Shot) bool { return shot.ID != args.ShotID })
		if len(shots) == 0 {
			return plan, fault.New(fault.NotFound, "%s has no shot %.80q; scene_get lists its shots", scene.ID, args.ShotID)
		}
		plan.Time = edit.Seconds(shots[0].Start)
	}
	plan.Time = edit.OrElse(args.Time, plan.Time)
	if err := scenes.CheckTime(plan.Time.Ticks()); err != nil {
		return plan, err
	}
	loaded, err := loadScene(ctx, c, v, scene.ID)
	if err != nil {
		return plan, err
	}
	drawn := floorplan.Draw(c.Renderer.Fonts, loaded.At(plan.Time.Ticks()), shots, cmp.Or(args.Width, draw.DefaultWidth))
	plan.X = []float64{edit.RoundToHundredths(drawn.Area.Min.X), edit.RoundToHundredths(drawn.Area.Max.X)}
	plan.Z = []float64{edit.RoundToHundredths(drawn.Area.Min.Y), edit.RoundToHundredths(drawn.Area.Max.Y)}
	for _, shot := range shots {
		plan.Shots = append(plan.Shots, shot.ID)
	}
	for _, line := range drawn.Lines {
		plan.Lines = append(plan.Lines, []id.Prop{line[0].ID, line[1].ID})
	}
	plan.Picture, err = c.Picture(drawn.Image, args.PictureArg, loaded.warnings()...)
	return plan, err
}
