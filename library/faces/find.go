// Package faces finds the faces in a video or a still, and follows each through its shot. It never tells who they are.
// A video is streamed in chunks, which are cached by content, so two spans of one file share their work.
package faces

import (
	"context"
	"slices"

	"caskfilm/internal/cache"
	"caskfilm/library"
	"caskfilm/library/analysis"
	"caskfilm/library/decode"
	"caskfilm/media/face"
	"caskfilm/media/ffmpeg"
	"caskfilm/media/mediatime"
)

// version changes whenever a file would give other faces. It is in every cache key.
const version = 5

// Find returns the faces that are in view during a span of source time, in the order in which they appear.
func Find(ctx context.Context, run analysis.Run, source *decode.Source, span mediatime.Range) ([]Track, error) {
	return find(ctx, run, source, span, face.Quick)
}

// FindAll is [Find] for a redaction. It takes longer, and also finds faces that show for only a frame or a few.
func FindAll(ctx context.Context, run analysis.Run, source *decode.Source, span mediatime.Range) ([]Track, error) {
	return find(ctx, run, source, span, face.Thorough)
}

func find(ctx context.Context, run analysis.Run, source *decode.Source, span mediatime.Range, effort face.Effort) ([]Track, error) {
	if source.Media.Kind != library.Video {
		return stillTracks(ctx, run, source)
	}
	found, err := watchSpan(ctx, run, source, span, effort)
	if err != nil {
		return nil, err
	}
	return slices.DeleteFunc(found.tracks(), func(t Track) bool { return !t.Span.Overlaps(span) }), nil
}

// Cuts returns the source time of the first frame of each shot that starts within a span. It shares its work with [Find].
func Cuts(ctx context.Context, run analysis.Run, source *decode.Source, span mediatime.Range) ([]mediatime.Ticks, error) {
	if source.Media.Kind != library.Video {
		return nil, nil
	}
	found, err := watchSpan(ctx, run, source, span, face.Quick)
	if err != nil {
		return nil, err
	}
	return slices.DeleteFunc(found.Cuts, func(cut mediatime.Ticks) bool { return cut <= span.Start || cut >= span.End }), nil
}

// cached keeps what is found in a part of a file.
func cached[Part, Found any](run analysis.Run, source *decode.Source, part Part, find func() (Found, error)) (Found, error) {
	return cache.Memo(run.Cache, cache.KeyOf("faces", version, source.ID, part), func() (Found, error) { return ffmpeg.RetryOnStall(find) })
}
