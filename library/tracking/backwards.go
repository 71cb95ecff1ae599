package tracking

import (
	"context"
	"image"
	"slices"
	"sort"

	"caskfilm/library/decode"
	"caskfilm/media/mediatime"
)

// bufferBytes bounds the frames that wait to be visited backwards.
const bufferBytes = 48 << 20

// framesBackwards decodes one stretch after another, and visits each from its end. The span ends where a frame starts.
func framesBackwards(ctx context.Context, source *decode.Source, sampling decode.Sampling, visit func(decode.SmallFrame) error) error {
	for left := sampling.Span; ; left.End = sampling.Span.Start {
		sampling.Span = stretchBefore(source, left, sampling.Size)
		if sampling.Span.Empty() {
			return nil
		}
		var frames []decode.SmallFrame
		err := source.SmallFrames(ctx, sampling, func(frame decode.SmallFrame) error {
			frames = append(frames, frame)
			return nil
		})
		if err != nil {
			return err
		}
		for _, frame := range slices.Backward(frames) {
			if err := visit(frame); err != nil {
				return err
			}
		}
	}
}

// stretchBefore returns as much of the end of a span as the buffer holds, from a key frame if one is near enough.
func stretchBefore(source *decode.Source, span mediatime.Range, size image.Point) mediatime.Range {
	zero, index := source.Media.Picture.Zero, source.Index
	first, end := index.FrameNumberAt(zero+span.Start), index.FrameNumberAt(zero+span.End)
	if end <= first {
		return mediatime.Range{Start: span.End, End: span.End}
	}
	from := max(end-bufferBytes/(size.X*size.Y), first)
	key := sort.Search(len(index.Entries), func(i int) bool { return index.Entries[i].First >= index.Times[from] })
	if from > first && key < len(index.Entries) && index.Entries[key].First < index.Times[end] {
		from = min(index.FrameNumberAt(index.Entries[key].First), end-1)
	}
	return mediatime.Range{Start: index.Times[from] - zero, End: index.Times[end] - zero - index.Jitter}
}
