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
	"caskfilm/media/mediatime"
)

// EvenFrameSize returns a frame that 4:2:0 video can have, of about a size.
func EvenFrameSize(size image.Point) image.Point {
	if max(size.X, size.Y) > mediatime.MaxSide {
		size = draw.Fit(size, image.Pt(mediatime.MaxSide, mediatime.MaxSide))
	}
	return image.Pt(max(size.X&^1, 2), max(size.Y&^1, 2))
}

func DisplaySize(asset library.Asset) image.Point { return image.Pt(asset.Media.Picture.DisplaySize()) }

// RenderAssetFrames renders some moments, each fitted into a frame. What is offline or has no picture becomes a slate.
func (c Call) RenderAssetFrames(ctx context.Context, v View, moments []compile.FrameRef, frame image.Point, view picture.View) (compile.Looks, error) {
	pictureless := func(m compile.FrameRef) bool { return m.Asset.Media.Picture == nil }
	looks, err := c.Renderer.AssetFrames(ctx, compile.Subject{State: v.State, Dir: v.Dir}, slices.DeleteFunc(slices.Clone(moments), pictureless), frame, view)
	for i, m := range moments {
		if err == nil && pictureless(m) {
			looks.Frames = slices.Insert(looks.Frames, i, compile.Look{Image: c.Renderer.Fonts.Slate(view.Size, draw.SlateColour, string(m.Asset.Media.Kind), m.Asset.Name)})
		}
	}
	return looks, err
}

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
