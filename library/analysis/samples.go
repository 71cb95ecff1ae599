package analysis

import (
	"context"

	"caskfilm/library/decode"
	"caskfilm/media/mediatime"
)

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
