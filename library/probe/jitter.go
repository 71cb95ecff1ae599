package probe

import (
	"caskfilm/library"
	"caskfilm/library/decode"
	"caskfilm/media/mediatime"
)

// A phone stamps its frames a little early or late. Taken strictly, a late one would miss its slot:
// the frame before would show twice, and it would never show.

// findJitter returns the least lateness to allow so that frames which are meant to be even each keep a slot of their own.
// Slots are counted from a time. Footage whose rate really varies gets none.
func findJitter(index decode.Index, zero mediatime.Ticks, rate mediatime.Rate) mediatime.Ticks {
	const steps = 16
	frame, uneven := rate.Frame(), 0
	for i := 1; i < len(index.Times); i++ {
		if (index.Times[i] - index.Times[i-1] - frame).Abs() > frame/2 {
			uneven++
		}
	}
	if uneven > len(index.Times)/10 {
		return 0
	}
	lost := func(jitter mediatime.Ticks) (count int) {
		slot := func(at mediatime.Ticks) mediatime.Ticks {
			return (at - zero - library.Tolerance - jitter).Ceil(frame)
		}
		for i := 1; i < len(index.Times); i++ {
			if slot(index.Times[i]) == slot(index.Times[i-1]) {
				count++
			}
		}
		return count
	}
	var best mediatime.Ticks
	fewest := lost(0)
	for step := mediatime.Ticks(1); step <= steps && fewest > 0; step++ {
		jitter := (frame*2/5 - library.Tolerance) * step / steps
		if count := lost(jitter); count < fewest {
			best, fewest = jitter, count
		}
	}
	return best
}
