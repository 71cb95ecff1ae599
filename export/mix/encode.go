package mix

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"golang.org/x/sync/errgroup"

	"caskfilm/media/ffmpeg"
)

// Encoding makes a file with one track of a mix.
type Encoding struct {
	// Options choose the codec, and Muxer is mp4 or mov.
	Options ffmpeg.Options
	Muxer   string
	Samples int64
	// Encoders is the most that may run at once.
	Encoders int
}

// shortestStretch is the least sound that repays starting another ffmpeg.
const shortestStretch = 30 * SampleRate

// To encodes what a function writes as stereo 32-bit floats. Scratch files go beside the path.
func (e Encoding) To(ctx context.Context, path string, play func(io.Writer) error) error {
	count := min(e.Samples/shortestStretch, int64(e.Encoders))
	if count < 2 || e.Options["c:a"] != "aac" {
		args := ffmpeg.StdinFloats(SampleRate).To(ffmpeg.FileURL(path), e.Options.With(ffmpeg.Options{"f": e.Muxer}))
		return ffmpeg.Feed(ctx, ffmpeg.Command{Args: args}, play)
	}
	raw, err := os.Create(path + ".raw")
	if err != nil {
		return err
	}
	defer os.Remove(raw.Name())
	defer raw.Close()
	stretches := divide(e.Samples, count, path)
	for _, s := range stretches {
		defer os.Remove(s.path)
	}
	if err := e.sideBySide(ctx, raw, stretches, play); err != nil {
		return err
	}
	err = join(path, stretches, e.Samples)
	if errors.Is(err, errNoJoin) {
		return e.stretch(ctx, raw.Name(), stretch{end: e.Samples, path: path})
	}
	return err
}

// sideBySide plays the mix into a file, and starts on each stretch as soon as it is there.
func (e Encoding) sideBySide(ctx context.Context, raw *os.File, stretches []stretch, play func(io.Writer) error) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	encoders, ctx := errgroup.WithContext(ctx)
	err := play(&counter{to: raw, report: func(written int64) {
		for ; len(stretches) > 0 && stretches[0].end*frameBytes <= written; stretches = stretches[1:] {
			s := stretches[0]
			encoders.Go(func() error { return e.stretch(ctx, raw.Name(), s) })
		}
	}})
	if err != nil {
		cancel()
		_ = encoders.Wait() // they can only say that they were cancelled
		return err
	}
	return encoders.Wait()
}

// stretch encodes a part of a file of samples.
func (e Encoding) stretch(ctx context.Context, raw string, s stretch) error {
	input := ffmpeg.Input{URL: ffmpeg.FileURL(raw), Options: ffmpeg.StdinFloats(SampleRate).Options}
	input = input.With(ffmpeg.Options{"skip_initial_bytes": fmt.Sprint(s.start * frameBytes)})
	options := e.Options.With(ffmpeg.Options{"f": e.Muxer, "af": string(ffmpeg.F("atrim=end_sample=%v", s.end-s.start))})
	_, err := ffmpeg.Run(ctx, ffmpeg.Command{Args: input.To(ffmpeg.FileURL(s.path), options)})
	return err
}

// counter reports how many bytes have been written.
type counter struct {
	to      io.Writer
	written int64
	report  func(written int64)
}

func (c *counter) Write(p []byte) (int, error) {
	n, err := c.to.Write(p)
	c.written += int64(n)
	c.report(c.written)
	return n, err
}

// stretch is some samples that are encoded by themselves, into a file.
type stretch struct {
	start, end int64
	path       string
}

// divide makes stretches that start on AAC's grid of packets, and overlap enough to be joined.
func divide(samples, count int64, path string) []stretch {
	const overlap = (warmUpPackets + joinPackets + coolDownPackets) * packetSamples
	step := (samples - overlap) / count / packetSamples * packetSamples
	stretches := make([]stretch, count)
	for i := range count {
		stretches[i] = stretch{start: i * step, end: (i+1)*step + overlap, path: fmt.Sprint(path, ".", i)}
	}
	stretches[count-1].end = samples
	return stretches
}
