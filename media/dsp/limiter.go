package dsp

// Limiter turns a stream down just enough that its wave, between the samples too, stays under a ceiling.
// Whatever is under it already is left as it is.
type Limiter struct {
	// Ceiling is in dBTP.
	Ceiling float64
	// OnOver, if set, is told of each millisecond that was over it, and its peak.
	OnOver func(first int64, peak float32)
}

// The gain starts down limiterAttack control periods before a peak, and comes back by limiterRelease in each.
const limiterAttack, limiterRelease = 5, 0.005

// Filter limits a stream.
func (l Limiter) Filter(in Stream) Stream {
	source := NewBuffer(in, (limiterAttack+1)*ControlPeriod+truePeakRadius)
	ceiling := float32(Amplitude(l.Ceiling))
	allowedAt := func(first int64) float32 {
		peak := truePeak(source.Window(first-truePeakRadius, ControlPeriod+2*truePeakRadius), ceiling)
		if peak > ceiling && l.OnOver != nil {
			l.OnOver(first, peak)
		}
		return ceiling / max(peak, ceiling)
	}
	var allowed [limiterAttack + 1]float32
	gain := float32(1)
	for i := range limiterAttack {
		allowed[i+1] = allowedAt(int64(i * ControlPeriod))
		gain = min(gain, allowed[i+1])
	}
	return inBlocks(ControlPeriod, func(first int64, block []Sample) {
		copy(allowed[:], allowed[1:])
		allowed[limiterAttack] = allowedAt(first + limiterAttack*ControlPeriod)
		next := min(gain+limiterRelease, allowed[0])
		for ahead, limit := range allowed[1:] {
			if limit < gain {
				limit = gain + (limit-gain)/float32(ahead+1)
			}
			next = min(next, limit)
		}
		copy(block, source.Window(first, ControlPeriod))
		gain = rampGain(block, gain, next)
	})
}
