// Package analysis finds what an editor listens and looks for in a file: silences, shots, beats, loudness and sync.
// Media is streamed, so memory grows only with the findings, and they are cached under the file's fingerprint.
package analysis

import (
	"context"
	"math"
	"slices"

	"caskfilm/internal/cache"
	"caskfilm/internal/fault"
	"caskfilm/library/decode"
	"caskfilm/media/ffmpeg"
	"caskfilm/media/mediatime"
)

// version changes whenever an analysis would give another answer. It is in every cache key.
const version = 1

// Run is one piece of analysis.
type Run struct {
	Cache *cache.Cache
	// Progress is told how far the work has come, from 0 to 1.
	Progress func(fraction float64)
}

func cached[T any](r Run, what string, compute func() (T, error), sources ...*decode.Source) (T, error) {
	keys := []decode.SourceID{}
	for _, source := range sources {
		keys = append(keys, source.ID)
	}
	return cache.Memo(r.Cache, cache.KeyOf(what, version, keys), func() (T, error) { return ffmpeg.RetryOnStall(compute) })
}

// Part returns a run whose progress counts for only a part of this one's.
func (r Run) Part(from, to float64) Run {
	whole := r.Progress
	r.Progress = func(fraction float64) { whole(from + fraction*(to-from)) }
	return r
}

func requireSound(source *decode.Source) error {
	if source.Media.Sound == nil {
		return fault.Invalid("%s has no sound", source.Path)
	}
	return nil
}

// EachSample passes a file's sound to hear, sample by sample, for exactly the file's length.
func (r Run) EachSample(ctx context.Context, source *decode.Source, rate int64, hear func(left, right float32)) error {
	if err := requireSound(source); err != nil {
		return err
	}
	ear := &sampleWriter{onSample: hear, total: mediatime.PerSecond(rate).Count(source.Media.Duration), progress: r.Progress}
	_, err := source.DecodeSound(ctx, decode.SampleRange{Rate: rate, End: ear.total}, ear)
	for ; err == nil && ear.done < ear.total; ear.done++ {
		hear(0, 0)
	}
	return err
}

// sampleWriter turns bytes, which arrive in pieces of any length, into samples.
type sampleWriter struct {
	onSample    func(left, right float32)
	progress    func(float64)
	done, total int64
	pending     []byte
}

func (e *sampleWriter) Write(p []byte) (int, error) {
	const size = 8
	e.pending = append(e.pending, p...)
	data := e.pending
	for ; len(data) >= size; data, e.done = data[size:], e.done+1 {
		e.onSample(decode.ReadSample(data), decode.ReadSample(data[4:]))
	}
	e.pending = append(e.pending[:0], data...)
	e.progress(float64(e.done) / float64(e.total))
	return len(p), nil
}

// quantile returns the value that a fraction of some values lie below. It sorts them.
func quantile[T float32 | float64](values []T, fraction float64) T {
	slices.Sort(values)
	return values[int(fraction*float64(len(values)-1))]
}

// parabolicPeak returns how far from the middle of three evenly spaced values the top of a parabola through them lies.
func parabolicPeak(before, at, after float64) float64 {
	if curve := before - 2*at + after; curve < 0 {
		return min(max((before-after)/(2*curve), -0.5), 0.5)
	}
	return 0
}

func rounded(value float64, decimals int) float64 {
	return math.Round(value*math.Pow10(decimals))/math.Pow10(decimals) + 0 // which turns -0 into 0
}

func seconds(value float64) mediatime.Ticks {
	return mediatime.Ticks(math.Round(value * float64(mediatime.Second)))
}
