package probe

import (
	"context"
	"slices"

	"caskfilm/media/ffmpeg"
)

// fieldCodecs can be interlaced without their container saying so, as DV always is.
var fieldCodecs = []string{"dvvideo", "mpeg2video", "mpeg4", "h264", "vc1", "mjpeg", "dnxhd", "prores", "ffv1", "huffyuv"}

// detectFieldOrder asks the first frame where the stream does not say whether it is interlaced.
func (p *fileProber) detectFieldOrder(ctx context.Context, stream *ffmpeg.Stream) {
	if stream.FieldOrder != "" || !slices.Contains(fieldCodecs, stream.Codec) {
		return
	}
	if frame, err := p.firstFrame(ctx, *stream); err == nil && frame.Interlaced == 1 {
		stream.FieldOrder = map[int]string{0: "bb", 1: "tt"}[frame.TopFirst]
	}
}
