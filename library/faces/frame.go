package faces

import (
	"context"
	"image"

	"caskfilm/internal/fault"
	"caskfilm/library"
	"caskfilm/library/analysis"
	"caskfilm/library/decode"
	"caskfilm/media/effect"
	"caskfilm/media/face"
	"caskfilm/media/mediatime"
	"caskfilm/media/raster"
)

// At returns the faces in the frame at a source time that are sure to be faces. It is quick, since it looks at no other frame.
func At(ctx context.Context, run analysis.Run, source *decode.Source, at mediatime.Ticks) (faces []Sighting, err error) {
	sightings, err := searchFrame(ctx, run, source, at)
	for _, sighting := range sightings {
		if sighting.Score >= sure {
			faces = append(faces, sighting)
		}
	}
	return faces, err
}

func stillTracks(ctx context.Context, run analysis.Run, source *decode.Source) (tracks []Track, err error) {
	sightings, err := searchFrame(ctx, run, source, 0)
	for _, sighting := range sightings {
		tracks = append(tracks, Track{Span: effect.Always, Sightings: []Sighting{sighting}, Confidence: sighting.Score})
	}
	return tracks, err
}

// stillSide is the longer side at which a still is searched. That is done only once, and it may be of a crowd.
const stillSide = 1920

func searchFrame(ctx context.Context, run analysis.Run, source *decode.Source, at mediatime.Ticks) ([]Sighting, error) {
	if source.Media.Picture == nil {
		return nil, fault.Invalid("%s has no picture, and so no faces", source.Path)
	}
	start := source.FrameAt(at).Start
	side := stillSide
	if source.Media.Kind == library.Video {
		side = face.FrameSide
	}
	return cached(run, source, start, func() (sightings []Sighting, err error) {
		sampling := decode.Sampling{Span: mediatime.Span(max(start, 0), 1), Size: source.SmallSize(side), YUV: true}
		err = source.SmallFrames(ctx, sampling, func(frame decode.SmallFrame) error {
			for _, found := range face.NewDetector().Find(frame.YUV.Resolved(), side) {
				sightings = append(sightings, sightingOf(face.Sighting{At: frame.Time, Detection: found}, sampling.Size))
			}
			return nil
		})
		return sightings, err
	})
}

// sightingOf turns the pixels of a frame of a size into fractions.
func sightingOf(seen face.Sighting, size image.Point) Sighting {
	toFractions := raster.RectToRect(raster.Rect{Max: raster.PointOf(size)}, raster.Unit)
	return Sighting{At: seen.At, Box: toFractions.Bounds(seen.Box()), Score: seen.Score}
}
