package dsp

// ControlPeriod is a millisecond: the time over which a changing gain moves in a straight line.
const ControlPeriod = SampleRate / 1000

// ApplyGain turns each channel up or down by what a function gives for a sample's number.
func ApplyGain(in Stream, at func(n int64) Sample) Stream {
	var n int64
	from, to := Sample{}, at(0)
	return func(into []Sample) {
		in(into)
		for len(into) > 0 {
			done := int(n % ControlPeriod)
			if done == 0 {
				from, to = to, at(n+ControlPeriod)
			}
			part := into[:min(ControlPeriod-done, len(into))]
			if from != to || from != (Sample{1, 1}) {
				for i := range part {
					part[i][0] *= from[0] + (to[0]-from[0])*float32(done+i)/ControlPeriod
					part[i][1] *= from[1] + (to[1]-from[1])*float32(done+i)/ControlPeriod
				}
			}
			into, n = into[len(part):], n+int64(len(part))
		}
	}
}

// FilterBetween passes a stream through a filter between two samples' numbers, and crossfades without a click.
func FilterBetween(in Stream, from, to int64, filter func(Stream) Stream) Stream {
	const fadeLength = 10 * ControlPeriod
	var dry []Sample
	wet, n := filter(func(into []Sample) {
		in(into)
		dry = append(dry, into...)
	}), int64(0)
	return func(into []Sample) {
		wet(into)
		for i := range into {
			part := min(max(float32(min(n-from, to-n))/fadeLength+0.5, 0), 1)
			into[i] = into[i].Times(part).Plus(dry[i].Times(1 - part))
			n++
		}
		dry = dry[len(into):]
	}
}

// rampGain moves a block's gain in a straight line, and returns where it ends.
func rampGain(block []Sample, from, to float32) float32 {
	for i := 0; i < len(block) && (from != 1 || to != 1); i++ {
		block[i] = block[i].Times(from + (to-from)*float32(i)/float32(len(block)))
	}
	return to
}
