package subtitle

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"caskfilm/media/mediatime"
)

// Rebase moves cues that count from a film's timecode, or from a whole hour as editors' timelines do, so that they count from its start.
// It returns how far back they went. Cues that fit the film as they are stay. The timecode may be empty.
func (f *File) Rebase(length mediatime.Ticks, timecode string, rate mediatime.Rate) mediatime.Ticks {
	if len(f.Cues) == 0 {
		return 0
	}
	first, last := f.Cues[0].Span.Start, f.Cues[0].Span.Start
	for _, cue := range f.Cues {
		first, last = min(first, cue.Span.Start), max(last, cue.Span.Start)
	}
	hour := strconv.Itoa(int(first/mediatime.Hour)) + ":00:00:00"
	for _, origin := range []mediatime.Ticks{f.timeOf(timecode, rate), f.timeOf(hour, rate)} {
		late := first >= length || last-length > origin/2
		if origin > 0 && first >= origin && late && (length == 0 || first-origin < length) {
			f.Cues = slices.Clone(f.Cues)
			for i, cue := range f.Cues {
				f.Cues[i] = cue.shifted(-origin)
			}
			return origin
		}
	}
	return 0
}

// timeOf returns the time that the file would give to a timecode. Unless it counts frames, that is the label read as a clock.
func (f *File) timeOf(timecode string, rate mediatime.Rate) mediatime.Ticks {
	if f.countsFrames {
		rate = f.rate
	} else {
		const anyRate = 1000 // for a sound file, which has none
		rate = mediatime.PerSecond(cmp.Or(rate, mediatime.PerSecond(anyRate)).Nominal())
		timecode = strings.ReplaceAll(timecode, ";", ":")
	}
	code, _ := mediatime.ParseTimecode(timecode, rate) // none counts from zero
	return rate.Time(code.Frame)
}
