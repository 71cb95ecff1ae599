package shots

import (
	"context"
	"fmt"
	"slices"

	"caskfilm/film/compile"
	"caskfilm/film/edit"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/library"
	"caskfilm/media/draw"
	"caskfilm/media/mediatime"
	"caskfilm/media/mesh"
	"caskfilm/scenes"
	"caskfilm/scenes/scenegraph"
)

// graphOf builds a scene that has been checked. Without shapes, its models and pictures have places but cannot be seen.
func graphOf(v edit.View, name id.Scene, shapes scenegraph.Shapes) *scenegraph.Graph {
	scene, _ := v.Scenes.All.Get(name)
	return scenegraph.New(scene, v.Scenes.PropsOf(name), shapes)
}

// assetsOf lists those that a scene's props show.
func assetsOf(v edit.View, scene id.Scene) (assets []library.Asset) {
	for _, prop := range v.Scenes.PropsOf(scene) {
		asset, shown := v.Assets.Get(prop.Asset)
		if shown && !slices.ContainsFunc(assets, func(a library.Asset) bool { return a.ID == asset.ID }) {
			assets = append(assets, asset)
		}
	}
	return assets
}

// loadedScene is a scene graph with its models and pictures.
type loadedScene struct {
	*scenegraph.Graph
	// sourceFrames are the frames of source files that it shows.
	sourceFrames []library.SourceFrame
	// loadErrors are why some could not be read. Red boxes stand in for those.
	loadErrors []error
}

func (s loadedScene) warnings() (warnings []string) {
	for _, err := range s.loadErrors {
		warnings = append(warnings, fmt.Sprintf("A red box stands in: %v.", err))
	}
	return warnings
}

// loadScene reads the files of a scene's props as they are now.
func loadScene(ctx context.Context, c edit.Call, v edit.View, scene id.Scene) (s loadedScene, err error) {
	shapes := scenegraph.Shapes{}
	for _, asset := range assetsOf(v, scene) {
		var seen []library.SourceFrame
		if asset.Media.Picture != nil {
			shapes[asset.ID], seen, err = pictureShape(ctx, c, v, asset)
		} else {
			shapes[asset.ID], err = modelShape(c, v, asset)
		}
		s.sourceFrames = append(s.sourceFrames, seen...)
		if err != nil {
			shapes[asset.ID] = scenegraph.PlaceholderShape(draw.ErrorColour)
			s.loadErrors = append(s.loadErrors, err)
		}
	}
	s.Graph = graphOf(v, scene, shapes)
	return s, ctx.Err()
}

func modelShape(c edit.Call, v edit.View, asset library.Asset) ([]mesh.Part, error) {
	path, found := asset.Locate(v.Dir)
	if !found {
		return nil, compile.ErrOffline(asset)
	}
	model, err := c.Prober.Model(path)
	if err != nil {
		return nil, fmt.Errorf("%s (%s) cannot be used: %w", path, asset.ID, err)
	}
	if model.Triangles > asset.Media.Geometry.Triangles { // the scene was held to its limit by the earlier count
		return nil, fault.New(fault.BadMedia, "%s (%s) has grown since it was imported; library_import it again", path, asset.ID)
	}
	return scenegraph.ModelShape(model.Parts, model.Bounds), nil
}

// pictureShape goes through the film's renderer, so that a picture has its own colours, orientation and redactions.
func pictureShape(ctx context.Context, c edit.Call, v edit.View, asset library.Asset) ([]mesh.Part, []library.SourceFrame, error) {
	size := edit.EvenFrameSize(mesh.FitTextureSize(asset.Media.Picture.DisplaySize()))
	rendered, err := c.Renderer.Cutout(ctx, compile.Subject{State: v.State, Dir: v.Dir}, asset, size)
	if err != nil {
		return nil, nil, err
	}
	if len(rendered.Offline) > 0 {
		return nil, nil, compile.ErrOffline(rendered.Offline...)
	}
	frame := rendered.Frames[0]
	for i := range frame.SourceFrames {
		frame.SourceFrames[i].Whole = false // nothing says where in a shot it will be
	}
	return scenegraph.PictureShape(frame.Image), frame.SourceFrames, nil
}

// loadedShot is a shot of the open project, with its scene loaded.
type loadedShot struct {
	edit.View
	loadedScene
	shot scenes.Shot
}

func loadShot(ctx context.Context, c edit.Call, on ShotArg) (s loadedShot, err error) {
	s.View, err = c.View()
	if err != nil {
		return s, err
	}
	s.shot, err = s.Scenes.Shots.Find(on.ShotID)
	if err != nil {
		return s, err
	}
	s.loadedScene, err = loadScene(ctx, c, s.View, s.shot.Scene)
	return s, err
}

// frameAt returns the time of the frame that is asked for. The shot's end stands for its last.
func (s loadedShot) frameAt(time *edit.Seconds) (mediatime.Ticks, error) {
	at, err := snapToShot(s.shot, s.Format.Rate, time, s.shot.Start)
	return min(at, s.shot.LastFrameTime(s.Format.Rate)), err
}
