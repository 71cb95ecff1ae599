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
func Reach(span mediatime.Range, source *decode.Source) mediatime.Range {
	const margin = 30 * mediatime.Second
	return mediatime.Range{Start: span.Start - margin, End: span.End + margin}.Intersect(mediatime.Range{End: source.Media.Duration})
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
	reach := Reach(m.Steadying().Span, source)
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
	options, measured, turn := m.Steadying(), measuredOf(asset, source), source.Media.Picture.Orientation
	reach := Reach(options.Span, source)
	if reach.Empty() || len(measured.Missing(reach)) > 0 {
		return nil, nil
	}
	reach.Start = min(reach.Start, source.FrameAt(reach.Start).Start)
	steps, err := measured.Steps(reach)
	if err != nil || len(steps) == 0 {
		return nil, err
	}
	for i, step := range steps {
		steps[i] = step.Oriented(turn.Transposed, turn.FlipX, turn.FlipY)
	}
	options.Span.Start = source.FrameAt(options.Span.Start).Start
	options.Shape = raster.PointOf(image.Pt(source.Media.Picture.DisplaySize()))
	return stabilise.Solve(steps, options), nil
}
