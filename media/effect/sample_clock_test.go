package effect

import (
	"testing"

	"caskfilm/media/dsp"
	"caskfilm/media/mediatime"
)

func TestASoundModifiersSpanFollowsARamp(t *testing.T) {
	const second = mediatime.Second
	// By 1 s this has passed 1 s of source, and by 1.5 s it has passed 1.75 s.
	ramp := mediatime.TimeMap{Curve: mediatime.SpeedCurve{{Speed: 0.5}, {Time: second, Speed: 1.5}}}
	forwards := mediatime.Clock{Step: second / dsp.SampleRate}.Mapped(ramp)
	for _, clock := range []mediatime.Clock{forwards, forwards.Until(11 * second / 4)} {
		samples := SampleClock{At: clock.At, PerSecond: clock.Step * dsp.SampleRate, Warp: clock.Warp}
		from, to := samples.sample(second), samples.sample(7*second/4)
		if from, to = min(from, to), max(from, to); from/10 != 4800 || to/10 != 7200 {
			t.Errorf("the span is from sample %d to %d", from, to)
		}
		from, to = samples.sample(Always.Start), samples.sample(Always.End)
		if min(from, to) >= 0 || max(from, to) < 1<<32 {
			t.Errorf("an open span is from sample %d to %d", from, to)
		}
	}
}
