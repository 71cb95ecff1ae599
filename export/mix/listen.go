package mix

import (
	"context"
	"io"

	"caskfilm/internal/cache"
	"caskfilm/internal/fault"
	"caskfilm/library/analysis"
	"caskfilm/library/decode"
	"caskfilm/library/loudness"
	"caskfilm/media/dsp"
)

// Listen decodes a mix's sources for as long as a function plays them.
func Listen(ctx context.Context, scratch *cache.Cache, mix Mix, sources map[decode.SourceID]*decode.Source, play func(*Spool) error) error {
	work, err := scratch.Begin()
	if err != nil {
		return err
	}
	defer work.Close()
	decoded, err := Decode(ctx, work.Path("spool"), mix, sources, func(*decode.Source) {})
	if err != nil {
		return err
	}
	defer decoded.Close()
	return fault.Catch(func() error { return play(decoded) })
}

// Measure gives the loudness of some samples of a stream.
func (s *Spool) Measure(ctx context.Context, run analysis.Run, stream dsp.Stream, count int64) (loudness.Measurement, error) {
	return loudness.OfSamples(ctx, run, SampleRate, Samples.Time(count), func(w io.Writer) error {
		return s.Write(ctx, w, stream, count, func(int64) {})
	})
}
