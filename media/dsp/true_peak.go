package dsp

// A peak is sought at oversampling places a sample, each worked out from truePeakRadius samples on either side.
const oversampling, truePeakRadius = 4, 12

// MeterTruePeak passes a stream on, and raises a level in dBTP to each true peak that is over it.
func MeterTruePeak(in Stream, peak *float64) Stream {
	source := NewBuffer(in, ControlPeriod+truePeakRadius)
	highest := float32(Amplitude(*peak))
	return inBlocks(ControlPeriod, func(first int64, block []Sample) {
		if found := truePeak(source.Window(first-truePeakRadius, ControlPeriod+2*truePeakRadius), highest); found > highest {
			highest, *peak = found, Decibels(float64(found))
		}
		copy(block, source.Window(first, ControlPeriod))
	})
}

var oversamplingPhases = func() (phases [oversampling - 1][2 * truePeakRadius]float32) {
	for phase := range phases {
		for k := range phases[phase] {
			phases[phase][k] = float32(windowedSinc(float64(k-truePeakRadius+1)-float64(phase+1)/oversampling, truePeakRadius))
		}
	}
	return phases
}()

// maxOvershoot is how far the wave can stray from the straight line between two samples, for each unit by which the samples bend.
// The weights less those of that line, summed twice over, are the weights of the bends.
var maxOvershoot = func() (bound float32) {
	for phase, weights := range oversamplingPhases {
		along := float32(phase+1) / oversampling
		weights[truePeakRadius-1] -= 1 - along
		weights[truePeakRadius] -= along
		var once, twice, total float32
		for _, weight := range weights {
			once += weight
			twice += once
			total += max(twice, -twice)
		}
		bound = max(bound, total)
	}
	return bound
}()

// peakBound is a level that the wave stays under. Most sound bends little from sample to sample, so it is close.
func peakBound(samples []Sample) float32 {
	const leak = 1.01 // the weights keep a straight line only nearly straight
	var curvature float32
	for i := 2; i < len(samples); i++ {
		if size := samples[i-2].Plus(samples[i-1].Times(-2)).Plus(samples[i]).Peak(); size > curvature {
			curvature = size
		}
	}
	return leak*peakOf(samples) + maxOvershoot*curvature
}

// truePeak measures all but the ends of some samples. It does not bother where they are sure to be under a level.
func truePeak(samples []Sample, level float32) float32 {
	if peakOf(samples) < level/2 || peakBound(samples) < level {
		return 0
	}
	peak := peakOf(samples[truePeakRadius : len(samples)-truePeakRadius])
	for i := range len(samples) - 2*truePeakRadius {
		for phase := range oversamplingPhases {
			var sum Sample
			for k, sample := range (*[2 * truePeakRadius]Sample)(samples[i+1:]) {
				sum = sum.Plus(sample.Times(oversamplingPhases[phase][k]))
			}
			if size := sum.Peak(); size > peak {
				peak = size
			}
		}
	}
	return peak
}
