package mix

import (
	"slices"

	"caskfilm/media/dsp"
	"caskfilm/media/mediatime"
)

// Check is the audio check: what was noticed in a mix as it went by. Its times count from the mix's start.
type Check struct {
	Silences, Clipped []mediatime.Range
	// Loudness is what it was brought to, if it was.
	Loudness *float64
	// Overshoot is the encoded file's true peak in dB, if that could not be brought under its ceiling.
	Overshoot *float64
}

// LongSilence is longer than any pause in speech.
const LongSilence = 4 * mediatime.Second

// DetectSilence notes the silences of a stream as it is played.
func (c *Check) DetectSilence(stream dsp.Stream) dsp.Stream {
	const silent = 0.001 // -60 dB
	var played, quietSince int64
	return func(into []dsp.Sample) {
		stream(into)
		played += int64(len(into))
		if slices.ContainsFunc(into, func(s dsp.Sample) bool { return s.Peak() > silent }) {
			quietSince = played
			return
		}
		quiet := mediatime.Range{Start: Samples.Time(quietSince), End: Samples.Time(played)}
		if quiet.Length() >= LongSilence {
			c.Silences = mediatime.AppendMerged(c.Silences, quiet, 0)
		}
	}
}

// RecordPeak notes a peak that the limiter turned down.
func (c *Check) RecordPeak(n int64, decibels float64) {
	if decibels >= 0 && n >= 0 {
		c.Clipped = mediatime.AppendMerged(c.Clipped, mediatime.Span(Samples.Time(n), mediatime.Millisecond), mediatime.Second)
	}
}
