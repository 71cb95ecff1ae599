package mix

import (
	"slices"

	"caskfilm/media/dsp"
)

// maxWarmUp is three times the slowest release of a compressor.
const maxWarmUp = 3 * SampleRate

// warmUp starts a region, which plays at normal speed, some samples early for its bus's filter alone.
func (v *Region) warmUp(samples int64) {
	v.Start -= samples
	v.From -= samples
	v.WarmUp = samples
	for i, filter := range v.Filters {
		v.Filters[i].Clock = filter.Clock.From(-samples)
	}
}

// warmUpBefore is how long before a sample the bus must start for its first region's warm-up.
func (b Bus) warmUpBefore(n int64) int64 {
	if len(b.Regions) == 0 || b.Regions[0].WarmUp == 0 {
		return 0
	}
	return max(n-b.Regions[0].Start, 0)
}

// muteWarmUps silences the warm-ups in the bus's stream, whose first sample has a number.
func (b Bus) muteWarmUps(in dsp.Stream, n int64) dsp.Stream {
	warming := slices.DeleteFunc(slices.Clone(b.Regions), func(v Region) bool { return v.WarmUp == 0 })
	return func(into []dsp.Sample) {
		in(into)
		end := n + int64(len(into))
		for ; len(warming) > 0 && warming[0].Start < end; warming = warming[1:] {
			heard := warming[0].Start + warming[0].WarmUp
			clear(into[max(warming[0].Start-n, 0) : min(heard, end)-n])
			if heard > end {
				break
			}
		}
		n = end
	}
}
