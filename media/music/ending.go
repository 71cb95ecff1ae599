package music

import (
	"slices"

	"caskfilm/media/mediatime"
)

// ending is how a piece of music stops. Its last notes have been played at ringing, and have died away at silent.
type ending struct{ ringing, silent mediatime.Ticks }

// endingOf measures the end of a span against the music's usual level.
func (f *Features) endingOf(span mediatime.Range) ending {
	const ringingPower, silentPower = 0.006, 0.0001 // 22 and 40 dB down
	frames := f.framesIn(span)
	if len(frames) == 0 {
		return ending{ringing: span.End, silent: span.End}
	}
	powers := make([]float32, len(frames))
	for i, frame := range frames {
		powers[i] = frame.Power
	}
	usual := slices.Sorted(slices.Values(powers))[3*len(powers)/4]
	lastOver := func(share float32) mediatime.Ticks {
		count := len(powers)
		for count > 1 && powers[count-1] < share*usual {
			count--
		}
		if count == len(powers) {
			return span.End
		}
		return span.Start + mediatime.Ticks(count)*frameLength
	}
	return ending{ringing: lastOver(ringingPower), silent: lastOver(silentPower)}
}

// maxRest is the most silence after the music that still sounds like ending with the film.
const maxRest = mediatime.Second / 4

// miss returns how much later the music would have to be for the film to end as it dies away, if the film ends at a source time.
// It is negative if the film's end cuts off notes.
func (e ending) miss(at mediatime.Ticks) mediatime.Ticks {
	return at - min(max(at, e.ringing), e.silent+maxRest)
}
