package export

import (
	"context"
	"fmt"
	"io"
	"os"
	"slices"

	"caskfilm/internal/cache"
	"caskfilm/internal/fault"
	"caskfilm/library"
	"caskfilm/media/avc"
	"caskfilm/media/ffmpeg"
	"caskfilm/media/mp4"
)

// seamFrames is how much of a piece is decoded: its IDR picture, and enough to use references and reordering.
const seamFrames = 4

// verifySeams decodes the finished file across every seam that has not passed before.
//
// A piece opens with an IDR picture, which clears the decoder. So what can go wrong at a seam is
// the change of parameter sets with frames still held back, and the opening frames of each side show that.
func (x *run) verifySeams(ctx context.Context, path string) error {
	keys := x.keys
	var verdicts []cache.Key
	wanted := make([]bool, len(keys))
	for i := range keys {
		before := max(i-1, 0)
		if verdict := cache.KeyOf("seam", keys[before], keys[i], x.config); !x.Cache.Has(verdict) {
			verdicts, wanted[before], wanted[i] = append(verdicts, verdict), true, true
		}
	}
	if len(verdicts) == 0 {
		return nil
	}
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	tracks, err := mp4.Read(file)
	if err != nil {
		return failedVerification("it cannot be read back")
	}
	all, err := tracks[0].Samples()
	if err != nil || len(all) != x.plan.Frames || tracks[0].AVC == nil {
		return failedVerification("its frames cannot be read back")
	}
	var openings []mp4.Sample
	var copied []library.SourceID
	for i, piece := range x.plan.Pieces {
		if wanted[i] {
			openings = append(openings, all[:min(piece.Recipe.Frames, seamFrames)]...)
			if piece.Copied() {
				copied = append(copied, piece.Recipe.Picture.Footage.Source)
			}
		}
		all = all[piece.Recipe.Frames:]
	}
	switch trouble, err := decodeCleanly(ctx, file, *tracks[0].AVC, openings); {
	case err != nil:
		return err
	case trouble != nil && len(copied) > 0:
		return &unsoundCopy{copied, trouble}
	case trouble != nil:
		return failedVerification("%v", trouble)
	}
	for _, verdict := range verdicts {
		_ = x.Cache.PutBytes(verdict, nil) // a verdict that is not kept is only reached again
	}
	return nil
}

// decodeCleanly returns trouble if the decoder complains of the samples or loses any.
func decodeCleanly(ctx context.Context, file io.ReaderAt, config avc.Config, samples []mp4.Sample) (trouble, err error) {
	stream, sink := io.Pipe()
	defer stream.Close()
	go func() { sink.CloseWithError(writeAnnexB(sink, file, config, samples)) }()
	decoded := 0
	input := ffmpeg.Stdin(ffmpeg.Options{"f": "h264", "err_detect": "bitstream+buffer", "reinit_filter": "0", "threads": "1"})
	complaints, err := ffmpeg.Run(ctx, ffmpeg.Command{
		Args:  input.To("-", ffmpeg.Options{"f": "null", "vf": "setpts=N/TB", "fps_mode": "passthrough", "xerror": ""}),
		Stdin: stream, OnFrames: func(n int) { decoded = n },
	})
	switch {
	case fault.Is(err, fault.RenderFailed):
		return err, nil
	case err == nil && (complaints.Summary != "" || decoded != len(samples)):
		return fmt.Errorf("%d of %d frames at its seams decoded: %s", decoded, len(samples), complaints.Summary), nil
	}
	return nil, err
}

func writeAnnexB(w io.Writer, file io.ReaderAt, config avc.Config, samples []mp4.Sample) error {
	stream := avc.AppendAnnexB(nil, slices.Concat(config.SPS, config.PPS))
	for _, sample := range samples {
		data, err := readAt(file, sample.Offset, sample.Size)
		if err != nil {
			return err
		}
		units, err := avc.Split(data)
		if err != nil {
			return err
		}
		if _, err := w.Write(avc.AppendAnnexB(stream, units)); err != nil {
			return err
		}
		stream = nil
	}
	return nil
}
