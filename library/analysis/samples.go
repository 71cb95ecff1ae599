package analysis

import (
	"context"

	"caskfilm/library/decode"
	"caskfilm/media/mediatime"
)

// EachSample passes a file's sound to onSample, sample by sample, for exactly the file's length.
func (r Run) EachSample(ctx context.Context, source *decode.Source, rate int64, onSample func(left, right float32)) error {
	if err := RequireSound(source); err != nil {
		return err
	}
	writer := &sampleWriter{onSample: onSample, total: mediatime.PerSecond(rate).Count(source.Media.Duration), progress: r.Progress}
	_, err := source.DecodeSound(ctx, decode.SampleRange{Rate: rate, End: writer.total}, writer)
	for ; err == nil && writer.done < writer.total; writer.done++ {
		onSample(0, 0)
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

func (w *sampleWriter) Write(p []byte) (int, error) {
	const size = 8
	w.pending = append(w.pending, p...)
	data := w.pending
	for ; len(data) >= size; data = data[size:] {
		w.onSample(decode.ReadSample(data), decode.ReadSample(data[4:]))
		w.done++
	}
	w.pending = append(w.pending[:0], data...)
	w.progress(float64(w.done) / float64(w.total))
	return len(p), nil
}
