package shake

import (
	"image"

	"caskfilm/internal/cache"
	"caskfilm/library"
	"caskfilm/library/decode"
	"caskfilm/media/effect"
	"caskfilm/media/mediatime"
	"caskfilm/media/raster"
	"caskfilm/media/stabilise"
)

// Reach returns the footage that is steadied along with a span, so that its clip can be lengthened, slipped or given a transition.
func Reach(span mediatime.Range, media library.Media) mediatime.Range {
	const margin = 30 * mediatime.Second
	return mediatime.Range{Start: span.Start - margin, End: span.End + margin}.Intersect(mediatime.Range{End: media.Duration})
}

// pictureOf stands for all that the motion in a file depends on.
func pictureOf(source *decode.Source) string {
	p := source.Media.Picture
	return string(cache.KeyOf(source.Fingerprint.Sample, p.Stream, p.Zero, p.Crop, p.PixelAspect))
}

// measuredOf leaves out what was measured of another file, or of this one read in another way.
func measuredOf(asset library.Asset, source *decode.Source) stabilise.Shake {
	if asset.Shake == nil || asset.Shake.Of != pictureOf(source) {
		return nil
	}
	return asset.Shake.Stretches
}

// PathID returns the same id for any two stabilise modifiers that have the same [Path].
func PathID(asset library.Asset, source *decode.Source, m effect.Modifier) stabilise.PathID {
	reach := Reach(m.Steadying().Span, source.Media)
	var used stabilise.Shake
	for _, stretch := range measuredOf(asset, source) {
		if stretch.Span.Overlaps(reach) {
			used = append(used, stretch)
		}
	}
	return stabilise.PathID(cache.KeyOf(used, m.Steadying(), source.Media.Picture.Orientation))
}

// Path returns how a stabilise modifier warps an asset's frames, or nil if their shake has not been measured.
func Path(asset library.Asset, source *decode.Source, m effect.Modifier) (*stabilise.Path, error) {
	frameStart := func(at mediatime.Ticks) mediatime.Ticks { return source.FrameAt(at).Start }
	return solvePath(measuredOf(asset, source), source.Media, m, frameStart)
}

// RoughPath is [Path] without the file. It does not know just where frames start, so it serves to plan and not to render.
func RoughPath(asset library.Asset, m effect.Modifier) (*stabilise.Path, error) {
	if asset.Shake == nil {
		return nil, nil
	}
	return solvePath(asset.Shake.Stretches, asset.Media, m, func(at mediatime.Ticks) mediatime.Ticks { return at })
}

func solvePath(
	measured stabilise.Shake, media library.Media, m effect.Modifier, frameStart func(mediatime.Ticks) mediatime.Ticks,
) (*stabilise.Path, error) {
	options := m.Steadying()
	reach := Reach(options.Span, media)
	if reach.Empty() || len(measured.Missing(reach)) > 0 {
		return nil, nil
	}
	reach.Start = min(reach.Start, frameStart(reach.Start))
	steps, err := measured.Steps(reach)
	if err != nil || len(steps) == 0 {
		return nil, err
	}
	turn := media.Picture.Orientation
	for i, step := range steps {
		steps[i] = step.Oriented(turn.Transposed, turn.FlipX, turn.FlipY)
	}
	options.Span.Start = frameStart(options.Span.Start)
	options.Shape = raster.PointOf(image.Pt(media.Picture.DisplaySize()))
	return stabilise.Solve(steps, options), nil
}

// Refollowed returns a stack whose crop stays on its subject, which steadying's zoom has moved away from the middle.
func Refollowed(stack effect.Stack, zoom float64) effect.Stack {
	if zoom == 1 {
		return stack
	}
	outwards := raster.ScaleRotate(raster.Unit.Centre(), raster.Point{X: zoom, Y: zoom}, 0)
	return stack.Map(func(m effect.Modifier) effect.Modifier {
		if m.Kind != effect.Follow {
			return m
		}
		return m.Refocused(effect.Always, outwards.Apply)
	})
}
