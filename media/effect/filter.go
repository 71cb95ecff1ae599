package effect

import "caskfilm/media/dsp"

// Filter passes a stream through a stack of sound modifiers. The clock counts its samples.
func (s Stack) Filter(in dsp.Stream, clock SampleClock) dsp.Stream {
	for _, m := range s {
		filter := func(in dsp.Stream) dsp.Stream { return m.definition().filter(in, filtering{Modifier: m, clock: clock}) }
		if m.Span == nil {
			in = filter(in)
		} else {
			from, to := clock.sample(m.Span.Start), clock.sample(m.Span.End)
			in = dsp.FilterBetween(in, min(from, to), max(from, to), filter)
		}
	}
	return in
}

// filtering is a modifier on a stream.
type filtering struct {
	Modifier
	clock SampleClock
}

func (p filtering) number(name ParamName) float64 { return p.value(name).Number }

// gains turns the channels up or down by a function of an animated parameter.
func (p filtering) gains(in dsp.Stream, name ParamName, of func(float64) (left, right float64)) dsp.Stream {
	return dsp.ApplyGain(in, func(n int64) dsp.Sample {
		left, right := of(p.At(name, p.clock.Time(n)))
		return dsp.Sample{float32(left), float32(right)}
	})
}
