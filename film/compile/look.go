package compile

import (
	"cmp"
	"context"
	"image"
	"slices"

	"caskfilm/export"
	"caskfilm/export/picture"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/library"
	"caskfilm/media/draw"
	"caskfilm/media/effect"
	"caskfilm/media/mediatime"
	"caskfilm/timeline"
)

// Looks are some frames.
type Looks struct {
	Frames   []Look
	Warnings []string
	// Offline lists the files that slates stand in for, or that were done without.
	Offline []library.Asset
}

// Look is one frame of a film.
type Look struct {
	At    mediatime.Ticks
	Image *image.RGBA
	// Clips are those that can be seen, from the top down.
	Clips []timeline.Placed
	// SourceFrames are the frames of files that are in it.
	SourceFrames []library.SourceFrame
}

// Look renders the frames that start at some times, by the recipes that an export would use.
func (r *Renderer) Look(ctx context.Context, subject Subject, times []mediatime.Ticks, view picture.View) (Looks, error) {
	var spans []mediatime.Range
	for _, at := range times {
		spans = append(spans, mediatime.Span(at, subject.Timeline.Format.Rate.Frame()))
	}
	needed := subject.dependencies(spans, effect.Picture)
	return r.renderLooks(ctx, subject, needed, len(times), view, func(film *compiler, i int) (picture.Recipe, Look, error) {
		c := &composer{compiler: film, frames: 1}
		recipe, clips, err := c.recipe(times[i])
		if err == nil {
			recipe.Captions, err = film.burnedCaptions(spans[i])
		}
		return recipe, Look{At: times[i], Clips: clips, SourceFrames: c.sourceFrames(recipe.Picture)}, err
	})
}

// FrameRef is a moment of a file.
type FrameRef struct {
	Asset library.Asset
	At    mediatime.Ticks
	// Background is the colour behind it, if not black.
	Background draw.Colour
}

// AssetFrames renders frames of files with their own modifiers,
// each fitted into a frame of a size, as a timeline of that size would show it.
func (r *Renderer) AssetFrames(ctx context.Context, subject Subject, refs []FrameRef, frame image.Point, view picture.View) (Looks, error) {
	needed := dependencies{assets: map[id.Asset]bool{}}
	for _, ref := range refs {
		for _, name := range append(ref.Asset.Modifiers.LUTs(), ref.Asset.ID) {
			needed.assets[name] = true
		}
	}
	return r.renderLooks(ctx, subject, needed, len(refs), view, func(film *compiler, i int) (picture.Recipe, Look, error) {
		c := &composer{compiler: film, frames: 1}
		shown, err := c.momentOf(refs[i])
		if err != nil {
			return picture.Recipe{}, Look{}, err
		}
		layer := c.fit(shown, timeline.Fit{}, frame, 1, true)
		c.drawLinks()
		look := Look{At: refs[i].At, SourceFrames: c.sourceFrames(layer.Picture)}
		return stillOf(layer, frame, cmp.Or(refs[i].Background, draw.Black)), look, c.err
	})
}

// stillOf is the recipe of one frame that has one layer.
func stillOf(layer picture.Layer, frame image.Point, background draw.Colour) picture.Recipe {
	format := mediatime.Format{Width: frame.X, Height: frame.Y, Rate: mediatime.DefaultFormat.Rate}
	stack := picture.Stack{Size: frame, Background: background, Layers: []picture.Layer{layer}}
	return picture.Recipe{Format: format, Frames: 1, Picture: stack.Picture()}
}

func (c *composer) momentOf(ref FrameRef) (content, error) {
	name, clock := ref.Asset.ID, mediatime.Clock{At: ref.At}
	if from := c.links[name]; from != nil {
		return c.linkedPicture(from, nil, clock), nil
	}
	if c.files[name].Media.Picture == nil {
		return content{}, fault.New(fault.BadMedia, "%s has been replaced by a file with no picture", c.files[name].Path)
	}
	return c.footage(name, clock, ""), nil
}

// sourceFrames lists the frames of files that have gone into a picture.
func (c *composer) sourceFrames(shown picture.Picture) (all []library.SourceFrame) {
	only := shown.Footage
	moves := func(m effect.Modifier) bool { return m.Kind == effect.Transform || m.Kind == effect.Stabilise }
	whole := only != nil && len(c.frameRefs) == 1 && !only.Cropped() && !slices.ContainsFunc(only.Modifiers, moves)
	for _, ref := range c.frameRefs {
		asset := ref.Asset
		all = append(all, asset.SourceFrames(c.files[asset.ID].FrameAt(ref.At), whole, c.State.Assets)...)
	}
	return all
}

// composeLook returns the recipe of the look with a number, and all of that look but its image.
type composeLook func(film *compiler, i int) (picture.Recipe, Look, error)

func (r *Renderer) renderLooks(
	ctx context.Context, subject Subject, needed dependencies, count int, view picture.View, compose composeLook,
) (Looks, error) {
	film, err := r.newCompiler(ctx, subject, needed)
	if err != nil {
		return Looks{}, err
	}
	if err := r.addOfflineSlates(film); err != nil {
		return Looks{}, err
	}
	looks, recipes := make([]Look, count), make([]picture.Recipe, count)
	for i := range count {
		if recipes[i], looks[i], err = compose(film, i); err != nil {
			return Looks{}, err
		}
	}
	images, damaged, err := picture.Options{Catalog: film.Catalog, Fonts: r.Fonts, ImageCache: r.Images}.Stills(ctx, r.Cache, recipes, view)
	for i := range images {
		looks[i].Image = images[i]
	}
	for _, name := range damaged {
		film.warn(export.DamageWarning(film.Sources[name].Path))
	}
	return Looks{Frames: looks, Warnings: film.Warnings, Offline: film.Offline}, err
}
