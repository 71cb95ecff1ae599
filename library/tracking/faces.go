package tracking

import (
	"context"
	"image"
	"math"

	"caskfilm/internal/cache"
	"caskfilm/library"
	"caskfilm/library/analysis"
	"caskfilm/library/decode"
	"caskfilm/library/faces"
	"caskfilm/media/ffmpeg"
	"caskfilm/media/mediatime"
	"caskfilm/media/raster"
)

// CoverFaces returns a cover for each face in a span of a video or in a still. It takes even the doubtful ones,
// since a face that is missed costs more than a patch of wall that is hidden.
func CoverFaces(ctx context.Context, run analysis.Run, source *decode.Source, span mediatime.Range) (covers []Cover, err error) {
	within := span.Intersect(mediatime.Range{End: max(source.Media.Duration, 1)})
	found, err := faces.FindAll(ctx, run.Part(0, 0.9), source, within)
	if err != nil {
		return nil, err
	}
	if source.Media.Kind == library.Video {
		found, err = cache.Memo(run.Cache, cache.KeyOf("heads", version, source.ID, within, keysOf(found)), func() ([]faces.Track, error) {
			return ffmpeg.RetryOnStall(func() ([]faces.Track, error) { return followHeads(ctx, source, found, within) })
		})
	}
	shape := raster.PointOf(image.Pt(source.Media.Picture.DisplaySize()))
	for _, face := range found {
		covers = append(covers, faceCover(face, span, shape))
	}
	return covers, err
}

// keysOf stands for some tracks in a cache key. An hour of them, spelled out all at once, would take several times their own memory.
func keysOf(tracks []faces.Track) (keys []cache.Key) {
	for _, track := range tracks {
		keys = append(keys, cache.KeyOf(track))
	}
	return keys
}

// faceCover hides the whole head, for as much of a span as the face is in view.
func faceCover(face faces.Track, span mediatime.Range, shape raster.Point) Cover {
	// The detector's box is only roughly right, and between two sightings a head may swerve by a part of the way from one to the other.
	const roughness, swerve = 0.05, 0.5
	all := make(Track, len(face.Sightings))
	for n, sighting := range face.Sightings {
		all[n] = Sample{Time: sighting.At, Box: faces.Head(sighting.Box), Doubt: math.Inf(1)}
		if sighting.Score == 0 {
			all[n].State = Lost
		}
	}
	all.doubtGuesses(shape)
	cover := Cover{Span: face.Span.Intersect(span)}
	for n, sample := range all {
		sample.Doubt += roughness*sizeOf(sample.Box, shape) + swerve*all.strideAt(n, shape)
		cover.Samples = append(cover.Samples, sample)
	}
	cover.Samples = cover.Samples.within(cover.Span)
	return cover
}

// doubtGuesses puts each lost sample in enough doubt to take in where the thing was nearest seen, since it may have stopped there.
func (t Track) doubtGuesses(shape raster.Point) {
	for _, way := range []struct{ first, step int }{{0, 1}, {len(t) - 1, -1}} {
		var seen *Sample
		for n := way.first; 0 <= n && n < len(t); n += way.step {
			if t[n].State == Seen {
				seen, t[n].Doubt = &t[n], 0
			} else if seen != nil {
				t[n].Doubt = min(t[n].Doubt, lostDoubt*sizeOf(seen.Box, shape)+distance(seen.Box, t[n].Box, shape))
			}
		}
	}
}
