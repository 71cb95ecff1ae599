package edit

import (
	"context"
	"image"
	"slices"

	"caskfilm/export/picture"
	"caskfilm/film/compile"
	"caskfilm/internal/fault"
	"caskfilm/library"
	"caskfilm/media/draw"
	"caskfilm/media/graphic"
	"caskfilm/media/mediatime"
)

// EvenFrameSize returns a frame that 4:2:0 video can have, of about a size.
func EvenFrameSize(size image.Point) image.Point {
	if max(size.X, size.Y) > mediatime.MaxSide {
		size = draw.Fit(size, image.Pt(mediatime.MaxSide, mediatime.MaxSide))
	}
	return image.Pt(max(size.X&^1, 2), max(size.Y&^1, 2))
}

// DisplaySize is the size of an asset's picture as it is shown.
func DisplaySize(asset library.Asset) image.Point { return image.Pt(asset.Media.Picture.DisplaySize()) }

// RenderAssetFrames renders frames of assets, each fitted into a size. What is offline or has no picture becomes a slate.
func (c Call) RenderAssetFrames(
	ctx context.Context, v View, refs []compile.FrameRef, size image.Point, view picture.View,
) (compile.Looks, error) {
	pictureless := func(ref compile.FrameRef) bool { return ref.Asset.Media.Picture == nil }
	withPictures := slices.DeleteFunc(slices.Clone(refs), pictureless)
	looks, err := c.Renderer.AssetFrames(ctx, compile.Subject{State: v.State, Dir: v.Dir}, withPictures, size, view)
	if err != nil {
		return looks, err
	}
	for i, ref := range refs {
		if pictureless(ref) {
			slate := draw.Slate(c.Renderer.Fonts, view.Size, draw.SlateColour, string(ref.Asset.Media.Kind), ref.Asset.Name)
			looks.Frames = slices.Insert(looks.Frames, i, compile.Look{Image: slate})
		}
	}
	return looks, nil
}

// FrameSize is the size of a timeline's frame.
func FrameSize(subject compile.Subject) image.Point { return subject.Timeline.Format.Size() }

// FrameAt returns a timeline and the start of its frame that is nearest a time.
func (c Call) FrameAt(on TimelineArg, at Seconds) (compile.Subject, mediatime.Ticks, error) {
	subject, whole, err := c.FindRange(RangeArg{TimelineArg: on})
	if err != nil {
		return subject, 0, err
	}
	rate := subject.Timeline.Format.Rate
	time := rate.Snap(at.Ticks())
	if !whole.Contains(time) {
		err = fault.New(fault.OutOfRange, "there is no frame at %s; the film's frames are at %s", at.Ticks(), mediatime.Span(0, whole.End-rate.Frame()))
	}
	return subject, time, err
}

// DrawTitle lays a title out in a frame, in its own font.
func (v View) DrawTitle(fonts *draw.Fonts, title graphic.Title, frame image.Point) (graphic.Drawing, error) {
	var file string
	if asset, ok := v.Assets.Get(title.Font.Asset()); ok {
		file, ok = asset.Locate(v.Dir)
		if !ok {
			return graphic.Drawing{}, compile.ErrOffline(asset)
		}
	}
	return title.Draw(fonts, file, frame)
}
