package shots

import (
	"cmp"
	"context"
	"image"
	"slices"
	"strings"

	"caskfilm/engine/session"
	"caskfilm/film/edit"
	"caskfilm/film/timelines"
	"caskfilm/internal/id"
	"caskfilm/internal/lists"
	"caskfilm/media/draw"
	"caskfilm/media/mediatime"
	"caskfilm/scenes"
	"caskfilm/scenes/presets"
	"caskfilm/timeline"
)

// SceneList is a page of scenes.
type SceneList struct {
	Scenes []edit.SceneSummary `json:"scenes"`
	session.Paging
}

// ListScenes reads a page of the scenes, oldest first.
func ListScenes(_ context.Context, c edit.Call, page session.Page) (list SceneList, err error) {
	v, err := c.View()
	if err == nil {
		list.Scenes, list.Paging = session.PageOf(slices.Collect(v.Scenes.All.Values()), page, v.SummarizeScene)
	}
	return list, err
}

// SceneDetail is a scene with a page of its shots and then its props.
type SceneDetail struct {
	edit.Scene
	Shots []edit.Shot `json:"shots,omitempty"`
	Props []edit.Prop `json:"props,omitempty"`
	session.Paging
}

// DescribeScene reads a scene.
func DescribeScene(c edit.Call, name id.Scene, page session.Page) (detail SceneDetail, err error) {
	v, scene, err := viewScene(c, name)
	if err != nil {
		return detail, err
	}
	var contents []any
	for _, shot := range v.Scenes.ShotsOf(name) {
		contents = append(contents, edit.ShowShot(shot))
	}
	for _, prop := range v.Scenes.PropsOf(name) {
		contents = append(contents, edit.ShowProp(prop))
	}
	contents, detail.Paging = session.PageOf(contents, page, lists.Identity)
	for _, item := range contents {
		if shot, isShot := item.(edit.Shot); isShot {
			detail.Shots = append(detail.Shots, shot)
		} else {
			detail.Props = append(detail.Props, item.(edit.Prop))
		}
	}
	detail.Scene = v.ShowScene(scene)
	return detail, nil
}

func viewScene(c edit.Call, name id.Scene) (edit.View, scenes.Scene, error) {
	v, err := c.View()
	if err != nil {
		return v, scenes.Scene{}, err
	}
	scene, err := v.Scenes.All.Find(name)
	return v, scene, err
}

// CreateScene makes a scene from a preset, in the format of the active timeline.
func CreateScene(e *edit.Edit, name string, from presets.Name) error {
	if err := session.CheckName(name); err != nil {
		return err
	}
	film, err := e.Subject("")
	if err != nil {
		return err
	}
	scene, props := cmp.Or(from, presets.Empty).Build(e.IDs)
	scene.Name, scene.Format = strings.TrimSpace(name), film.Timeline.Format
	if size := scene.Format.Size(); max(size.X, size.Y) > scenes.MaxSide {
		size = edit.EvenFrameSize(draw.Fit(size, image.Pt(scenes.MaxSide, scenes.MaxSide)))
		scene.Format.Width = max(size.X, mediatime.MinSide)
		scene.Format.Height = max(size.Y, mediatime.MinSide)
	}
	e.Scenes.All.Put(scene.ID, scene)
	for _, prop := range props {
		e.Scenes.Props.Put(prop.ID, prop)
	}
	e.Report.ID = string(scene.ID)
	if len(props) > 0 {
		e.Note("The action goes around [0, 0, 0], which is clear. scene_render_plan shows the set, and scene_get lists its props.")
	}
	return nil
}

// SetSceneArgs is what can be changed of a scene itself. What is left out stays as it is.
type SetSceneArgs struct {
	Name    string       `json:"name,omitempty"`
	Sky     *draw.Colour `json:"sky,omitempty"`
	Ground  *draw.Colour `json:"ground,omitempty" doc:"A colour, or none."`
	Grid    *bool        `json:"grid,omitempty" doc:"Metre squares on the ground."`
	Fog     *float64     `json:"fog,omitempty" like:"scenes.Environment.Fog" doc:"Metres that one can see; 0 is clear."`
	Ambient *float64     `json:"ambient,omitempty" like:"scenes.Environment.Ambient" doc:"Light in the shadows: 0.6 by day, 0.05 at night."`
	Aspect  string       `json:"aspect,omitempty" doc:"Like 2.39:1 or 9:16."`
	timelines.FormatArg
}

// SetScene changes a scene's name, environment or frame.
func SetScene(e *edit.Edit, name id.Scene, change SetSceneArgs) error {
	scene, err := e.Scenes.All.Find(name)
	if err != nil {
		return err
	}
	scene.Name = cmp.Or(strings.TrimSpace(change.Name), scene.Name)
	scene.Sky = edit.OrElse(change.Sky, scene.Sky)
	scene.Grid = edit.OrElse(change.Grid, scene.Grid)
	scene.Fog = edit.OrElse(change.Fog, scene.Fog)
	scene.Ambient = edit.OrElse(change.Ambient, scene.Ambient)
	if change.Ground != nil {
		scene.Ground = cmp.Or(*change.Ground, scene.Ground)
		scene.Groundless = *change.Ground == draw.None
	}
	was := scene.Format
	scene.Format, err = change.format(was)
	if err != nil {
		return err
	}
	e.Scenes.All.Put(name, scene)
	for _, shot := range e.Scenes.ShotsOf(name) {
		shot.Start = scene.Format.Rate.Snap(shot.Start)
		shot.End = max(scene.Format.Rate.Snap(shot.End), shot.Start+scene.Format.Rate.Frame())
		e.Scenes.Shots.Put(shot.ID, shot)
		if was.Width*scene.Format.Height != was.Height*scene.Format.Width {
			e.Warn("The shots keep their width of view, and so now take in more or less above and below; frame their subjects again.")
		}
	}
	return nil
}

func (c SetSceneArgs) format(was mediatime.Format) (mediatime.Format, error) {
	if c.Aspect != "" {
		size, err := timelines.ReframeArgs{Aspect: c.Aspect, Width: c.Width, Height: c.Height}.Size(was.Size(), was.Size())
		if err != nil {
			return was, err
		}
		c.Width, c.Height = size.X, size.Y
	}
	film, err := c.ApplyTo(timeline.Timeline{Format: was})
	return film.Format, err
}

// DeleteScene deletes a scene with its props and shots.
func DeleteScene(e *edit.Edit, name id.Scene) error {
	if len(edit.SkipDeleted(e, []id.Scene{name}, e.Scenes.All.Get)) == 0 {
		return nil
	}
	if _, err := e.Scenes.All.Find(name); err != nil {
		return err
	}
	for _, shot := range e.Scenes.ShotsOf(name) {
		dropShot(e, shot)
	}
	for _, prop := range e.Scenes.PropsOf(name) {
		e.Scenes.Props.Delete(prop.ID)
	}
	e.Scenes.All.Delete(name)
	return nil
}
