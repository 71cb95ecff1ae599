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
func RenderPlan(ctx context.Context, c edit.Call, ask RenderPlanArgs) (floor FloorPlan, err error) {
	v, scene, err := viewScene(c, ask.SceneID)
	if err != nil {
		return floor, err
	}
	shots := v.Scenes.ShotsOf(scene.ID)
	if len(shots) > 0 {
		floor.Time = edit.Seconds(shots[0].End)
	}
	if ask.ShotID != "" {
		if shots = slices.DeleteFunc(shots, func(shot scenes.Shot) bool { return shot.ID != ask.ShotID }); len(shots) == 0 {
			return floor, fault.New(fault.NotFound, "%s has no shot %.80q; scene_get lists its shots", scene.ID, ask.ShotID)
		}
		floor.Time = edit.Seconds(shots[0].Start)
	}
	floor.Time = edit.OrElse(ask.Time, floor.Time)
	set, err := loadScene(ctx, c, v, scene.ID)
	if err := cmp.Or(scenes.CheckTime(floor.Time.Ticks()), err); err != nil {
		return floor, err
	}
	drawn := floorplan.Draw(c.Renderer.Fonts, set.At(floor.Time.Ticks()), shots, cmp.Or(ask.Width, draw.DefaultWidth))
	floor.X, floor.Z = []float64{edit.RoundToHundredths(drawn.Area.Min.X), edit.RoundToHundredths(drawn.Area.Max.X)}, []float64{edit.RoundToHundredths(drawn.Area.Min.Y), edit.RoundToHundredths(drawn.Area.Max.Y)}
	for _, shot := range shots {
		floor.Shots = append(floor.Shots, shot.ID)
	}
	for _, line := range drawn.Lines {
		floor.Lines = append(floor.Lines, []id.Prop{line[0].ID, line[1].ID})
	}
	floor.Picture, err = c.Picture(drawn.Image, ask.PictureArg, set.warnings()...)
	return floor, err
}
