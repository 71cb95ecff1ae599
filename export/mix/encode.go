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
	// Silent promises that every sample is zero.
	Silent bool
	// Encoders is the most that may run at once.
	Encoders int
}

// minChunkSamples is the least sound that repays starting another ffmpeg.
const minChunkSamples = 30 * SampleRate

// Encode encodes what a function writes as stereo 32-bit floats. Scratch files go beside the path.
func (e Encoding) Encode(ctx context.Context, path string, play func(io.Writer) error) error {
	if e.Silent && e.Options["c:a"] == "aac" {
		if err := play(io.Discard); err != nil { // which also checks and measures the mix
			return err
		}
		return writeSilentAAC(path, e.Samples)
	}
	count := min(e.Samples/minChunkSamples, int64(e.Encoders))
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
	chunks := splitChunks(e.Samples, count, path)
	for _, s := range chunks {
		defer os.Remove(s.path)
	}
	if err := e.encodeParallel(ctx, raw, chunks, play); err != nil {
		return err
	}
	err = joinChunks(path, chunks, e.Samples)
	if errors.Is(err, errNoJoin) {
		return e.encodeChunk(ctx, raw.Name(), chunk{end: e.Samples, path: path})
	}
	return err
}

// encodeParallel plays the mix into a file, and starts on each chunk as soon as it is there.
func (e Encoding) encodeParallel(ctx context.Context, raw *os.File, chunks []chunk, play func(io.Writer) error) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	encoders, ctx := errgroup.WithContext(ctx)
	err := play(&countingWriter{to: raw, report: func(written int64) {
		for ; len(chunks) > 0 && chunks[0].end*frameBytes <= written; chunks = chunks[1:] {
			s := chunks[0]
			encoders.Go(func() error { return e.encodeChunk(ctx, raw.Name(), s) })
		}
	}})
	if err != nil {
		cancel()
		_ = encoders.Wait() // they can only say that they were cancelled
		return err
	}
	return encoders.Wait()
}

// encodeChunk encodes a part of a file of samples.
func (e Encoding) encodeChunk(ctx context.Context, raw string, c chunk) error {
	input := ffmpeg.Input{URL: ffmpeg.FileURL(raw), Options: ffmpeg.StdinFloats(SampleRate).Options}
	input = input.With(ffmpeg.Options{"skip_initial_bytes": fmt.Sprint(c.start * frameBytes)})
	options := e.Options.With(ffmpeg.Options{"f": e.Muxer, "af": string(ffmpeg.F("atrim=end_sample=%v", c.end-c.start))})
	_, err := ffmpeg.Run(ctx, ffmpeg.Command{Args: input.To(ffmpeg.FileURL(c.path), options)})
	return err
}

// countingWriter reports how many bytes have been written.
type countingWriter struct {
	to      io.Writer
	written int64
	report  func(written int64)
}

func (c *countingWriter) Write(p []byte) (int, error) {
	n, err := c.to.Write(p)
	c.written += int64(n)
	c.report(c.written)
	return n, err
}

// chunk is some samples that are encoded by themselves, into a file.
type chunk struct {
	start, end int64
	path       string
}

// splitChunks makes chunks that start on AAC's grid of packets, and overlap enough to be joined.
func splitChunks(samples, count int64, path string) []chunk {
	const overlap = (warmUpPackets + joinPackets + coolDownPackets) * packetSamples
	step := (samples - overlap) / count / packetSamples * packetSamples
	chunks := make([]chunk, count)
	for i := range count {
		chunks[i] = chunk{start: i * step, end: (i+1)*step + overlap, path: fmt.Sprint(path, ".", i)}
	}
	chunks[count-1].end = samples
	return chunks
}
