package compile

import (
	"context"
	"image"

	"caskfilm/export/picture"
	"caskfilm/internal/id"
	"caskfilm/library"
	"caskfilm/media/colourspace"
	"caskfilm/media/draw"
	"caskfilm/media/effect"
	"caskfilm/media/mediatime"
	"caskfilm/media/raster"
	"caskfilm/timeline"
)

// ClipColours renders small frames of all that a clip plays at some times, however it is fitted, with some grades for its modifiers.
func (r *Renderer) ClipColours(
	ctx context.Context, subject Subject, clip timeline.Placed, grades effect.Stack, times []mediatime.Ticks,
) ([]*image.RGBA, error) {
	needed, shape := dependencies{assets: map[id.Asset]bool{}}, image.Point{}
	if inner, nested := subject.State.Timelines.All.Get(clip.Nested); nested {
		played := []mediatime.Range{nestedRange(subject.State.Timelines, clip, clip.Span())}
		needed, shape = Subject{State: subject.State, Timeline: inner}.dependencies(played, effect.Picture), inner.Format.Size()
	} else {
		asset, _ := subject.State.Assets.Get(clip.Asset)
		shape = image.Pt(asset.Media.Picture.DisplaySize())
	}
	needed.add(subject.State, clip, timeline.Track{})
	return r.renderColours(ctx, subject, needed, shape, len(times), func(c *composer, size image.Point, i int) (picture.Layer, error) {
		layer := c.fit(c.contentOf(clip, mediatime.Clock{At: times[i]}), timeline.Fit{}, size, 1, true)
		layer.Steps = c.steps(grades, mediatime.Clock{At: clip.KeyTime(times[i])})
		return layer, nil
	})
}

// AssetColours renders small frames of a file at some times, with some grades for its modifiers.
func (r *Renderer) AssetColours(
	ctx context.Context, subject Subject, asset library.Asset, grades effect.Stack, times []mediatime.Ticks,
) ([]*image.RGBA, error) {
	needed, shape := lutsOf(asset.Modifiers), image.Pt(asset.Media.Picture.DisplaySize())
	needed.assets[asset.ID] = true
	return r.renderColours(ctx, subject, needed, shape, len(times), func(c *composer, size image.Point, i int) (picture.Layer, error) {
		shown, err := c.momentOf(FrameRef{Asset: asset, At: times[i]})
		if err != nil {
			return picture.Layer{}, err
		}
		layer := c.fit(shown, timeline.Fit{}, size, 1, true)
		if footage := layer.Picture.Footage; footage != nil {
			footage.Modifiers, _ = footage.Modifiers.Split(effect.Redact)
		}
		layer.Steps = c.steps(grades, mediatime.Clock{At: times[i]})
		return layer, nil
	})
}

func (r *Renderer) renderColours(
	ctx context.Context, subject Subject, needed dependencies, shape image.Point, count int,
	layerOf func(c *composer, size image.Point, i int) (picture.Layer, error),
) (frames []*image.RGBA, err error) {
	const side = 320
	if _, offline := subject.locate(needed.assets); len(offline) > 0 {
		return nil, ErrOffline(offline...)
	}
	size := raster.PointOf(draw.Fit(shape, image.Pt(side, side))).Even()
	view := picture.View{Region: image.Rectangle{Max: size}, Size: size}
	looks, err := r.renderLooks(ctx, subject, needed, count, view, func(film *compiler, i int) (picture.Recipe, Look, error) {
		c := &composer{compiler: film, frames: 1}
		layer, err := layerOf(c, size, i)
		if err != nil {
			return picture.Recipe{}, Look{}, err
		}
		c.drawLinks()
		return stillOf(layer, size, draw.Black), Look{}, c.err
	})
	for _, look := range looks.Frames {
		frames = append(frames, look.Image)
	}
	return frames, err
}

// Grade returns what some grades and LUTs, which have no keys, do to a colour.
func (r *Renderer) Grade(ctx context.Context, subject Subject, grades effect.Stack) (func(colourspace.Colour) colourspace.Colour, error) {
	film, err := r.newCompiler(ctx, subject, lutsOf(grades))
	if err != nil {
		return nil, err
	}
	if len(film.Offline) > 0 {
		return nil, ErrOffline(film.Offline...)
	}
	return grades.GradeAt(0, func(name id.Asset) *colourspace.LUT { return film.LUTs[film.files[name].ID] }), nil
}

func lutsOf(modifiers effect.Stack) dependencies {
	needed := dependencies{assets: map[id.Asset]bool{}}
	for _, name := range modifiers.LUTs() {
		needed.assets[name] = true
	}
	return needed
}
