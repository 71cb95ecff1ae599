package compile

import (
	"cmp"
	"image"
	"slices"

	"caskfilm/export/picture"
	"caskfilm/film/filmapp"
	"caskfilm/film/flowlink"
	"caskfilm/internal/id"
	"caskfilm/library"
	"caskfilm/media/effect"
	"caskfilm/media/mediatime"
	"caskfilm/media/raster"
	"caskfilm/timeline"
)

// content is a picture that can be made at any size.
type content struct {
	// shape is its size in its own pixels. Where scalable is set, it has as much detail as is asked of it.
	shape    image.Point
	scalable bool
	// alphaVideo is set for video with alpha, which the compositor scales without a fringe far sooner than ffmpeg can.
	alphaVideo bool
	at         func(size image.Point) picture.Picture
}

// maxSide bounds a picture that is made larger than its frame so that it can be zoomed into.
const maxSide = mediatime.MaxSide

func clampSize(size raster.Point) image.Point {
	return size.Times(min(maxSide/size.MaxSide(), 1)).Even()
}

// contentOf returns what a clip of media or of a timeline shows.
func (c *composer) contentOf(clip timeline.Placed, clock mediatime.Clock) content {
	sampling := cmp.Or(clip.Sampling, c.nestSampling)
	source := c.sourceClock(clip, clock, sampling)
	if inner, nested := c.State.Timelines.All.Get(clip.Nested); nested {
		return content{shape: inner.Format.Size(), scalable: true, at: func(size image.Point) picture.Picture {
			outer := c.nestSampling
			c.nestSampling = sampling
			stack, _ := c.stack(inner, source, size)
			c.nestSampling = outer
			return stack.Picture()
		}}
	}
	if from := c.links[clip.Asset]; from != nil {
		if warning := flowlink.UnfilledWarning(clip.Clip, from.names); warning != "" {
			c.warn(warning)
		}
		return c.linkedPicture(from, clip.Values, source)
	}
	return c.footage(clip.Asset, source, sampling)
}

// footage returns an asset's picture with its own modifiers, of which redactions come first.
func (c *composer) footage(name id.Asset, clock mediatime.Clock, sampling mediatime.Sampling) content {
	source := c.files[name]
	asset, _ := c.State.Assets.Get(name)
	clock, sampling = c.simplestPlayback(source, clock, sampling)
	c.frameRefs = append(c.frameRefs, frameRefsAt(asset, source, clock.At, sampling)...)
	asset, err := asset.Redacted(c.State.Assets)
	if err == nil {
		err = c.twins.Check(asset, source.Fingerprint)
	}
	if err == nil {
		err = source.CheckShowable()
	}
	c.err = cmp.Or(c.err, filmapp.Remedies.Explain(err))
	if source.Media.Kind == library.Image {
		clock = mediatime.Clock{} // every moment of a still is the same, and so shares a cache entry
	}
	modifiers := slices.Concat(asset.Modifiers.Split(effect.Redact)).Map(func(m effect.Modifier) effect.Modifier {
		if m.Span != nil {
			m.Span = new(source.WholeFrames(*m.Span))
		}
		return m
	})
	if sampling.Interpolates() { // each of two frames gets its own, so they keep their spans
		modifiers = c.withLUTs(modifiers.For(effect.Picture).Canonical())
	} else {
		modifiers = c.activeModifiers(modifiers, clock)
	}
	alphaVideo := source.Media.Kind == library.Video && source.Media.Picture.Alpha
	shape := image.Pt(source.Media.Picture.DisplaySize())
	return content{shape: shape, alphaVideo: alphaVideo, at: func(size image.Point) picture.Picture {
		return picture.Picture{Footage: &picture.Footage{
			Source: source.ID, Clock: clock, Sampling: sampling,
			Whole: size, Kept: image.Rectangle{Max: size}, Size: size,
			Alpha: source.Media.Picture.Alpha, Modifiers: modifiers,
		}}
	}}
}

// fit makes a picture at the size that it is seen at, with more detail only if it will be zoomed into.
// Where it stays put, ffmpeg does the fitting.
func (c *composer) fit(what content, fit timeline.Fit, frame image.Point, zoom float64, staysPut bool) picture.Layer {
	placing := fit.Place(what.shape, frame)
	layer, room := picture.Layer{Cell: placing.Cell, Box: placing.Uncropped()}, image.Rectangle{Max: placing.Cell.Size()}
	if fit.HasBlurredFill(what.shape, frame) {
		size := clampSize(raster.PointOf(room.Max).Times(min(zoom, 2)))
		box := timeline.Fit{}.Place(what.shape, size).Box
		sharp := picture.Layer{Picture: what.at(box.Size()), Cell: image.Rectangle{Max: size}, Box: raster.RectOf(box)}
		layer.Picture, layer.Box = picture.Picture{Backdrop: &picture.Backdrop{Layer: sharp}}, raster.RectOf(room)
		return layer
	}
	if what.alphaVideo {
		layer.Picture = what.at(clampSize(raster.PointOf(what.shape)))
		return layer
	}
	size := layer.Box.Size().Times(zoom)
	if !what.scalable && (zoom > 1 || placing.Kept.Size() != placing.Whole) {
		size = raster.Point{X: min(size.X, float64(what.shape.X)), Y: min(size.Y, float64(what.shape.Y))}
	}
	layer.Picture = what.at(clampSize(size))
	if footage := layer.Picture.Footage; footage != nil && !what.scalable && staysPut && footage.Modifiers == nil {
		footage.Whole, footage.Kept, footage.Size = placing.Whole, placing.Kept, placing.Box.Size()
		layer.Box = raster.RectOf(placing.Box)
	}
	return layer
}

// graphic returns a title or a shape, and those of its fades that are left to apply. A background stays still while the rest moves in.
func (c *composer) graphic(
	clip timeline.Placed, fades []picture.Step, frame image.Point, zoom float64,
) (picture.Layer, []picture.Step, bool) {
	cell := clip.Fit.Place(frame, frame).Cell
	laid, err := c.layOutGraphic(clip.Clip, cell.Size())
	c.err = cmp.Or(c.err, err)
	if laid.area.Empty() {
		return picture.Layer{}, nil, false
	}
	size := clampSize(raster.PointOf(laid.area.Size()).Times(max(zoom, 1)))
	drawing := &picture.Drawing{DisplayList: laid.displayList, Area: laid.area, Size: size}
	layer := picture.Layer{Picture: picture.Picture{Drawing: drawing}, Cell: cell, Box: raster.RectOf(laid.area)}
	if laid.background.A == 0 {
		return layer, fades, true
	}
	moves := func(s picture.Step) bool { return cmp.Or(s.Motion, effect.Fade) != effect.Fade }
	for _, step := range fades {
		if moves(step) {
			layer.Steps = append(layer.Steps, step)
		}
	}
	layer.Cell = cell.Sub(cell.Min)
	stack := &picture.Stack{Size: cell.Size(), Background: laid.background, Layers: []picture.Layer{layer}}
	card := picture.FullLayer(picture.Picture{Stack: stack})
	card.Cell = cell
	return card, slices.DeleteFunc(fades, moves), true
}
