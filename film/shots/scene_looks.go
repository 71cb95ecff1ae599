package shots

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"slices"

	"caskfilm/film/edit"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/media/draw"
	"caskfilm/scenes"
	"caskfilm/scenes/continuity"
	"caskfilm/scenes/floorplan"
	"caskfilm/scenes/render"
	"caskfilm/scenes/video"
)

// ShotPicture is a picture through a shot's camera.
type ShotPicture struct {
	edit.Picture
	// One frame is described in place, and a sheet gives its times.
	*ShotFrame
	Times  []edit.Seconds     `json:"times,omitempty"`
	Depths *render.DepthRange `json:"depth_range,omitempty"`
}

// RenderFramesArgs chooses a frame of a shot, or some from across it.
type RenderFramesArgs struct {
	ShotArg
	Time  *edit.Seconds `json:"time,omitempty" doc:"Scene seconds. Default: its start."`
	Count int           `json:"count,omitempty" min:"2" max:"12" doc:"Instead: a sheet of so many."`
	Pass  scenes.Pass   `json:"pass,omitempty"`
	edit.PictureArg
}

// RenderFrames draws what a render of the shot would have.
func RenderFrames(ctx context.Context, c edit.Call, ask RenderFramesArgs) (look ShotPicture, err error) {
	if ask.Time != nil && ask.Count != 0 {
		return look, fault.Invalid("give time for one frame or count for a sheet, not both")
	}
	f, err := loadShot(ctx, c, ask.ShotArg)
	if err != nil {
		return look, err
	}
	at, err := f.frameAt(ask.Time)
	if err != nil {
		return look, err
	}
	roll := video.NewPass(f.Graph, f.shot, ask.Pass)
	var canvas *image.RGBA
	if look.Depths = roll.DepthRange; ask.Count == 0 {
		whole, _ := ask.View(f.Format.Size(), nil) // only a region can be wrong
		canvas, look.ShotFrame = roll.Frame(at, whole.Size), new(showShotFrame(continuity.FrameAt(f.Graph, f.shot, at)))
	} else {
		times := f.shot.SampleTimes(ask.Count, f.Format.Rate)
		sheet := draw.NewSheet(len(times), f.Format.Size(), cmp.Or(ask.Width, draw.DefaultWidth))
		var cells []draw.Cell
		for _, at := range times {
			cell := draw.Cell{Image: roll.Frame(at, sheet.CellSize), Title: edit.FormatTime(at), Detail: fmt.Sprintf("%.0f mm", f.shot.CameraAt(at).Lens)}
			cells, look.Times = append(cells, cell), append(look.Times, edit.Seconds(at))
		}
		canvas = sheet.Draw(c.Renderer.Fonts, cells)
	}
	look.Picture, err = c.Picture(canvas, ask.PictureArg, f.warnings()...)
	return look, err
}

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
