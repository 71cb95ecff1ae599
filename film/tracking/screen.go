package tracking

import (
	"context"
	"math"
	"slices"

	"caskfilm/film/edit"
	"caskfilm/film/framing"
	"caskfilm/internal/fault"
	"caskfilm/library"
	"caskfilm/library/decode"
	"caskfilm/library/shake"
	"caskfilm/library/tracking"
	"caskfilm/media/effect"
	"caskfilm/media/mediatime"
	"caskfilm/media/raster"
	"caskfilm/media/stabilise"
	"caskfilm/timeline"
)

// screen is a clip of a video, with all that it takes to say where a part of its picture is shown.
type screen struct {
	timeline.Placed
	view   edit.View
	asset  library.Asset
	source *decode.Source
	// path is nil unless it is steadied.
	path *stabilise.Path
	// nests are the clips of nested timelines that it is seen through, the outermost first. Its methods take that one's times and frame.
	nests []timeline.Placed
}

func screenOf(ctx context.Context, a edit.Analysis, clip timeline.Placed) (s screen, err error) {
	s = screen{Placed: clip, view: a.View}
	s.asset, _ = a.Assets.Get(clip.Asset)
	if s.source, err = videoIn(ctx, a, clip.Clip); err != nil {
		return s, err
	}
	if m, ok := slices.Concat(s.asset.Modifiers, clip.Modifiers).Stabiliser(); ok {
		s.path, err = shake.Path(s.asset, s.source, m)
	}
	if s.path != nil {
		s.Modifiers = shake.Refollowed(s.Modifiers, s.path.Zoom)
	}
	return s, err
}

// inside returns the time on the clip's own timeline that is shown at one, and what maps that timeline's frame to the outermost.
func (s screen) inside(at mediatime.Ticks) (own mediatime.Ticks, outwards raster.Affine) {
	outwards = raster.Translation(raster.Point{})
	for _, nest := range s.nests {
		outwards = framing.FrameMap(s.view, nest, at).Then(outwards)
		inner, _ := s.view.Timelines.All.Get(nest.Nested)
		at = nest.SourceFrameAt(at, s.view.Timelines.FrameOf(nest.Clip)).Floor(inner.Format.Rate.Frame())
	}
	return at, outwards
}

// shown returns the span in which the clip is seen.
func (s screen) shown() mediatime.Range {
	span := s.Span()
	for _, nest := range slices.Backward(s.nests) {
		span = effect.MapSpan(span, nest.TimeOf).Intersect(nest.Span())
	}
	return span
}

// sourceOf returns the source time that is shown in a span.
func (s screen) sourceOf(span mediatime.Range) mediatime.Range {
	if s.FreezeAt != nil {
		return played(s.Clip)
	}
	for _, nest := range s.nests {
		span = nest.SourceOf(span)
	}
	return s.SourceOf(span)
}

// frameAt returns the source time at which the frame starts that is shown at a time on the timeline.
func (s screen) frameAt(at mediatime.Ticks) mediatime.Ticks {
	at, _ = s.inside(at)
	return s.source.FrameAt(s.SourceFrameAt(at, s.view.Timelines.FrameOf(s.Clip))).Start
}

// timeOf returns the time of the clip's frame that is nearest to showing a source time.
func (s screen) timeOf(source mediatime.Ticks) mediatime.Ticks {
	at := source
	for _, clip := range slices.Backward(append(slices.Clip(s.nests), s.Placed)) {
		frame, time := s.view.Timelines.FrameOf(clip.Clip), clip.Start
		if clip.FreezeAt == nil {
			time = clip.TimeOf(at + library.Tolerance).Floor(frame)
		}
		at = min(max(time, clip.Start), clip.End()-frame)
	}
	return at
}

// toPicture maps fractions of the file's frame at a source time to those of the picture that the clip fits.
func (s screen) toPicture(frame mediatime.Ticks) raster.Affine {
	own := framing.AssetMap(s.asset, frame)
	if s.path == nil {
		return own
	}
	return own.Then(s.path.WarpAt(frame).Inverse())
}

// toFrame maps fractions of the file's frame that is shown at a time to those of the film's frame.
func (s screen) toFrame(at mediatime.Ticks) raster.Affine {
	own, outwards := s.inside(at)
	return s.toPicture(s.frameAt(at)).Then(framing.FrameMap(s.view, s.Placed, own)).Then(outwards)
}

// toCell maps them to the fractions that a modifier at the end of the clip's stack is placed in.
func (s screen) toCell(at mediatime.Ticks) raster.Affine {
	own, _ := s.inside(at)
	return s.toPicture(s.frameAt(at)).Then(framing.CellMap(s.view, s.Placed, own))
}

// follow tracks what lies in a box at a source time. The box is in the fractions that a map gives.
func (s screen) follow(
	ctx context.Context, a edit.Analysis,
	box raster.Rect, shown func(mediatime.Ticks) raster.Affine, from mediatime.Ticks, span mediatime.Range,
) (tracking.Track, error) {
	at := s.timeOf(from)
	box = carried(box, shown(at).Inverse())
	if !(box.Intersect(raster.Unit).Size().MinSide() > 0) { // which is also so if the clip has no size
		return nil, fault.New(fault.OutOfRange, "the box holds nothing of the picture of %s at %s", s.ID, at)
	}
	frame := s.frameAt(at)
	return tracking.Follow(ctx, a.Run, s.source, tracking.Target{Box: box, At: frame, Span: span.Hull(mediatime.Span(frame, 1))})
}

// carried maps a box by its middle and its size, so that it stays upright and does not swell when the picture is tilted.
func carried(box raster.Rect, by raster.Affine) raster.Rect {
	size := box.Size().Mul(by.AxisScales())
	if turned := math.Abs(by.XY*by.YX) > math.Abs(by.XX*by.YY); turned {
		size.X, size.Y = size.Y, size.X
	}
	return raster.RectAt(by.Apply(box.Centre()).Sub(size.Times(0.5)), size)
}

// handle is how far past its ends a clip's modifier follows, for a transition or a small trim.
const handle = 2 * mediatime.Second

// withHandles returns a span of the timeline with a handle at each end, in whole frames.
func withHandles(span mediatime.Range, frame mediatime.Ticks) mediatime.Range {
	return mediatime.Range{Start: span.Start - handle.Ceil(frame), End: span.End + handle.Ceil(frame)}
}
