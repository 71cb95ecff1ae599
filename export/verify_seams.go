package export

import (
	"context"
	"crypto/sha256"
	"fmt"
	"io"
	"os"
	"strconv"

	"caskfilm/internal/cache"
	"caskfilm/internal/fault"
	"caskfilm/internal/process"
	"caskfilm/library/decode"
	"caskfilm/media/demux"
	"caskfilm/media/ffmpeg"
	"caskfilm/media/mp4"
	"caskfilm/media/nal"
)

// seamFrames is how much of a piece is decoded: its key frame, and enough to use references and reordering.
const seamFrames = 4

// splicedFile is a finished film that is being read back.
type splicedFile struct {
	demux.Reader
	codec  nal.Codec
	record []byte
	// pieceStarts are the first samples of each piece.
	pieceStarts [][]mp4.Sample
}

// verifySeams decodes the finished file across every seam whose bytes have not passed before.
//
// A piece opens with a picture that clears the decoder. So what can go wrong at a seam is the change
// of parameter sets with frames still held back, and the opening frames of each side show that.
func (x *exportRun) verifySeams(ctx context.Context, path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	film, err := x.plan.readSpliced(file)
	if err != nil {
		return verificationError("it cannot be read back: %v", err)
	}
	var verdicts []cache.Key
	var previous []byte
	wanted := make([]bool, len(film.pieceStarts))
	for i, opening := range film.pieceStarts {
		digest, err := film.digest(opening)
		if err != nil {
			return verificationError("%v", err)
		}
		if verdict := cache.KeyOf("seam", x.build, film.record, previous, digest); !x.Cache.Has(verdict) {
			verdicts = append(verdicts, verdict)
			wanted[max(i-1, 0)], wanted[i] = true, true
		}
		previous = digest
	}
	if len(verdicts) == 0 {
		return nil
	}

	var samples []mp4.Sample
	var copied []decode.SourceID
	for i, piece := range x.plan.Pieces {
		if wanted[i] {
			samples = append(samples, film.pieceStarts[i]...)
		}
		if wanted[i] && piece.Copied() {
			copied = append(copied, piece.source())
		}
	}
	trouble, err := film.testDecode(ctx, samples)
	switch {
	case err != nil:
		return err
	case trouble != nil && len(copied) > 0:
		return &badCopyError{sources: copied, cause: trouble}
	case trouble != nil:
		return verificationError("%v", trouble)
	}
	for _, verdict := range verdicts {
		_ = x.Cache.PutBytes(verdict, nil) // a verdict that is not kept is only reached again
	}
	return nil
}

func (p *Plan) readSpliced(file *os.File) (*splicedFile, error) {
	tracks, err := mp4.Read(file)
	if err != nil {
		return nil, err
	}
	samples, err := tracks[0].Samples()
	if err != nil {
		return nil, err
	}
	if len(samples) != p.Frames {
		return nil, fmt.Errorf("it has %d frames instead of %d", len(samples), p.Frames)
	}
	_, recordType, _ := p.Preset.Codec().Names()
	film := &splicedFile{
		Reader: demux.Reader{File: file, Container: demux.MP4},
		codec:  p.Preset.Codec(),
		record: tracks[0].Entry.Child(recordType),
	}
	for _, piece := range p.Pieces {
		film.pieceStarts = append(film.pieceStarts, samples[:min(piece.Recipe.Frames, seamFrames)])
		samples = samples[piece.Recipe.Frames:]
	}
	return film, nil
}

func (f *splicedFile) digest(samples []mp4.Sample) ([]byte, error) {
	hash := sha256.New()
	for _, sample := range samples {
		data, err := f.Bytes(sample.Offset, int(sample.Size))
		if err != nil {
			return nil, err
		}
		hash.Write(data)
	}
	return hash.Sum(nil), nil
}

// testDecode returns trouble if the decoder complains of the samples or loses any.
func (f *splicedFile) testDecode(ctx context.Context, samples []mp4.Sample) (trouble, err error) {
	const worthAThread = 32 // frames
	_, _, raw := f.codec.Names()
	input := ffmpeg.Stdin(ffmpeg.Options{
		"f": raw, "err_detect": "bitstream+buffer", "reinit_filter": "0",
		"threads": strconv.Itoa(min(1+len(samples)/worthAThread, process.Workers())),
		// Probing would decode the first frames twice, and deblocking finds no fault.
		"probesize": "32", "analyzeduration": "0", "skip_loop_filter": "all",
	})
	decoded := 0
	stream, sink := io.Pipe()
	defer stream.Close()
	go func() { sink.CloseWithError(f.writeAnnexB(sink, samples)) }()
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

func (f *splicedFile) writeAnnexB(w io.Writer, samples []mp4.Sample) error {
	sets, err := f.codec.ReadRecord(f.record)
	if err != nil {
		return err
	}
	stream := nal.AppendAnnexB(nil, sets)
	for _, sample := range samples {
		units, err := f.Units(sample.Offset, int(sample.Size))
		if err != nil {
			return err
		}
		stream = nal.AppendAnnexB(stream, units)
		if _, err := w.Write(stream); err != nil {
			return err
		}
		stream = stream[:0]
	}
	return nil
}
