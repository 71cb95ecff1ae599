package mix

import (
	"context"
	"encoding/binary"
	"io"
	"math"

	"golang.org/x/sync/errgroup"

	"caskfilm/media/dsp"
	"caskfilm/media/ffmpeg"
)

// MaxOvershoot is more dB than a lossy codec has been seen to add to a mix's true peak.
const MaxOvershoot = 4.5

// FileCeiling is the highest true peak of an exported file: just under full scale, or what loudness standards ask.
func FileCeiling(toLoudness bool) float64 {
	const meters = 0.15 // differ by this much on the same sound
	if toLoudness {
		return Ceiling - meters
	}
	return -meters
}

// PeakOver returns the true peak of a file's sound in dB if that is over a ceiling, and otherwise the ceiling.
func PeakOver(ctx context.Context, file ffmpeg.Input, samples int64, ceiling float64) (float64, error) {
	from, to := io.Pipe()
	var decoding errgroup.Group
	decoding.Go(func() error {
		defer to.Close()
		args := file.To(ffmpeg.Stdout, ffmpeg.StdinFloats(SampleRate).Options.With(ffmpeg.Options{"flush_packets": "0"}))
		_, err := ffmpeg.Run(ctx, ffmpeg.Command{Args: args, Stdout: to})
		return err
	})
	peak := ceiling
	dsp.MeterTruePeak(readSamples(from), &peak).Skip(samples)
	_, _ = io.Copy(io.Discard, from) // the codec's padding
	return peak, decoding.Wait()
}

// readSamples plays stereo 32-bit floats, and then silence.
func readSamples(from io.Reader) dsp.Stream {
	var data []byte
	return func(into []dsp.Sample) {
		data = append(data[:0], make([]byte, len(into)*frameBytes)...)
		_, _ = io.ReadFull(from, data)
		for i := range into {
			both := binary.LittleEndian.Uint64(data[i*frameBytes:])
			into[i] = dsp.Sample{math.Float32frombits(uint32(both)), math.Float32frombits(uint32(both >> 32))}
		}
	}
}
