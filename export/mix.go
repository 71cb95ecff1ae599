package export

import (
	"cmp"
	"slices"

	"caskfilm/internal/mediatime"
	"caskfilm/timeline"
)

// Every export's sound is stereo at this rate.
const (
	sampleRate = 48000
	channels   = 2
)

var samples = mediatime.PerSecond(sampleRate)

const (
	// declick is the fade at a cut: long enough to hide the step, too short to hear.
	declick = 4 * sampleRate / 1000
	// musicTail is the fade of music that is still playing when the film ends.
	musicTail = 2 * sampleRate
)

// Mix is a film's sound. Everything in it is counted in samples from the start of the export.
type Mix struct {
	Samples int64   `json:"samples"`
	Voices  []Voice `json:"voices"`
}

// Voice is an unbroken stretch of a source. It may begin before the export or end after it.
type Voice struct {
	Source SourceID `json:"source"`
	// The source's sample n is heard at n + Offset.
	Offset  int64 `json:"offset"`
	Start   int64 `json:"start"`
	End     int64 `json:"end"`
	FadeIn  int64 `json:"fade_in"`
	FadeOut int64 `json:"fade_out"`
}

// mix places each clip from its own absolute time, so that rounding never adds up. Voices are in order of start.
func (f *Film) mix() Mix {
	at := func(t mediatime.Ticks) int64 { return samples.Count(t - f.Span.Start) }
	mix := Mix{Samples: at(f.Span.End)}
	for _, lane := range f.Lanes {
		var voices []Voice
		for _, clip := range lane.Clips {
			source := f.Sources[clip.Asset]
			if clip.Muted || source.Media.Sound == nil {
				continue
			}
			voice := Voice{source.ID, at(clip.Start - clip.In), at(clip.Start), at(min(clip.End(), f.End)), declick, declick}
			// Where the source runs on across a split there is no cut to hide, so the two are one voice.
			if last := len(voices) - 1; last >= 0 && voices[last].runsOnInto(voice) {
				voice.Start, voices = voices[last].Start, voices[:last]
			}
			if lane.Track.Kind == timeline.Music && clip.End() >= f.End {
				voice.FadeOut = min(musicTail, (voice.End-voice.Start)/2)
			}
			voices = append(voices, voice)
		}
		mix.Voices = append(mix.Voices, voices...)
	}
	slices.SortStableFunc(mix.Voices, func(a, b Voice) int { return cmp.Compare(a.Start, b.Start) })
	return mix
}

func (v Voice) runsOnInto(next Voice) bool {
	return v.Source == next.Source && v.Offset == next.Offset && v.End == next.Start
}

// gain is the voice's level at a sample that it covers.
func (v Voice) gain(n int64) float32 {
	return min(1, (float32(n-v.Start)+0.5)/float32(v.FadeIn), (float32(v.End-n)-0.5)/float32(v.FadeOut))
}
