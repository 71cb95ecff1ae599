package mix

import (
	"caskfilm/media/dsp"
)

// smoothSeams takes the step out of a stream at some seams, which are in order. Unlike a declick it leaves no dip,
// and a seam that bends no more than the sound before it is left exactly as it is.
func smoothSeams(in dsp.Stream, n int64, seams []int64) dsp.Stream {
	if seams == nil {
		return in
	}
	var last, slope, step dsp.Sample
	var sharpest float32
	left := 0
	return func(into []dsp.Sample) {
		in(into)
		for i, sample := range into {
			bend := last.Plus(slope).Plus(sample.Times(-1))
			for ; len(seams) > 0 && seams[0] <= n; seams, sharpest = seams[1:], 0 {
				if seams[0] == n && bend.Peak() > 2*sharpest {
					step, left = bend, declickSamples
				}
			}
			if len(seams) > 0 && seams[0]-n <= declickSamples {
				sharpest = max(sharpest, bend.Peak())
			}
			slope = sample.Plus(last.Times(-1))
			last = sample
			n++
			if left > 0 {
				into[i] = sample.Plus(step.Times(float32(left) / declickSamples))
				left--
			}
		}
	}
}

// loopSeams lists where a loop starts again.
func (b Bus) loopSeams() (seams []int64) {
	for _, region := range b.Regions {
		if region.LoopRestart {
			seams = append(seams, region.Start)
		}
	}
	return seams
}
