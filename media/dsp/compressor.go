package dsp

import "math"

// Compressor evens a level out. Levels are in dB and times in milliseconds.
type Compressor struct{ Threshold, Ratio, Attack, Release, Makeup float64 }

// Filter treats both channels alike, so that the stereo image does not move.
func (c Compressor) Filter(in Stream) Stream {
	const knee = 6
	attack, release := math.Exp(-1/c.Attack), math.Exp(-1/c.Release)
	var held, reduction float64
	gain := float32(Amplitude(c.Makeup))
	return inBlocks(ControlPeriod, func(_ int64, block []Sample) {
		in(block)
		over := Decibels(float64(peakOf(block))) - c.Threshold
		if over < knee/2 {
			over = math.Pow(max(over+knee/2, 0), 2) / (2 * knee)
		}
		wanted := over * (1 - 1/c.Ratio)
		held = max(wanted, wanted+(held-wanted)*release)
		reduction = held + (reduction-held)*attack
		gain = rampGain(block, gain, float32(Amplitude(c.Makeup-reduction)))
	})
}

func peakOf(samples []Sample) (peak float32) {
	for _, sample := range samples {
		if size := sample.Peak(); size > peak {
			peak = size
		}
	}
	return peak
}
