package export

import (
	"cmp"
	"slices"

	"caskfilm/internal/cache"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/media/dsp"
	"caskfilm/media/effect"
	"caskfilm/media/mediatime"
	"caskfilm/timeline"
)

// Every export's sound is stereo at this rate.
const (
	sampleRate = dsp.Rate
	channels   = 2
)

var samples = mediatime.PerSecond(sampleRate)

const (
	// earshot is how far outside a span the mix is worked out, so that its filters stand in it as they do in the whole film.
	earshot = 5 * mediatime.Second
	// MaxVoices is the most stretches of sound in one export, counting those inside nested timelines.
	MaxVoices = 200_000
)

func withEarshot(span mediatime.Range) mediatime.Range {
	return mediatime.Range{Start: max(span.Start-earshot, 0), End: span.End + earshot}
}

// Mix is the sound of a span, as plain data. Everything in it is counted in samples from the span's start.
type Mix struct {
	// Lead is how much is mixed before the span and thrown away.
	Lead    int64 `json:"lead,omitempty"`
	Samples int64 `json:"samples"`
	Buses   []Bus `json:"buses"`
	// Boost is the gain in dB that brings it to a loudness, if one was asked for.
	Boost *float64 `json:"boost,omitempty"`
}

func (m Mix) gain() float64 { return *cmp.Or(m.Boost, new(0.0)) }

// Bus is a track's sound: its voices in order of start, its modifiers, its gain, and then its ducking.
type Bus struct {
	Voices []Voice `json:"voices"`
	Filter Filter  `json:"filter,omitzero"`
	Gain   float64 `json:"gain,omitempty"`
	// Under numbers the buses that duck this one.
	Duck  dsp.Ducker `json:"duck,omitzero"`
	Under []int      `json:"under,omitempty"`
}

// Filter is sound modifiers, and their clock from the first sample of their stream.
type Filter struct {
	Modifiers effect.Stack       `json:"modifiers"`
	Clock     effect.SampleClock `json:"clock,omitzero"`
}

func filterOf(modifiers effect.Stack, clock effect.SampleClock) Filter {
	if modifiers = modifiers.For(effect.Sound).Plain(); !modifiers.Changes() {
		clock = effect.SampleClock{}
	}
	return Filter{modifiers, clock}
}

// arranger works out a mix.
type arranger struct {
	*Film
	// solo, if it is set, names the only clips to hear. They are heard without their gains, their fades or their tracks.
	solo   []id.Clip
	voices int
}

// mix arranges a span of the film.
func (f *Film) mix(span mediatime.Range, solo ...id.Clip) (Mix, error) {
	a := &arranger{Film: f, solo: solo}
	mix := a.timeline(f.Timeline.ID, span)
	if a.voices > MaxVoices {
		return Mix{}, fault.New(fault.OutOfRange, "the film has over %d stretches of sound, counting those of nested timelines, which is the limit", MaxVoices)
	}
	mix.handOver()
	mix.nameNests()
	return mix, nil
}

func (a *arranger) timeline(film id.Timeline, span mediatime.Range) Mix {
	wide := withEarshot(span)
	wide.Start = min(wide.Start, span.Start)
	mix, solo := Mix{Lead: samples.Count(span.Start - wide.Start), Samples: samples.Count(span.Length())}, a.solo
	a.solo = nil // what is nested is heard whole
	defer func() { a.solo = solo }()
	var tracks []timeline.Track
	for _, track := range a.State.Cut.TracksOf(film) {
		bus := Bus{Voices: a.voicesOf(a.audible(track, wide, solo), track, span.Start, wide)}
		if solo == nil {
			bus.Filter, bus.Gain = filterOf(track.Modifiers, effect.SampleClock{At: wide.Start, PerSecond: mediatime.Second}), track.Gain
		}
		if len(bus.Voices) > 0 {
			tracks, mix.Buses = append(tracks, track), append(mix.Buses, bus)
		}
	}
	for i, track := range tracks {
		for j, other := range tracks {
			if duck := track.Duck; solo == nil && other.Triggers(track) {
				millis := func(t mediatime.Ticks) int64 { return max(int64(t/mediatime.Millisecond), 1) }
				mix.Buses[i].Duck = dsp.Ducker{Depth: duck.Depth, Threshold: duck.Threshold, Attack: millis(duck.Attack), Release: millis(duck.Release)}
				mix.Buses[i].Under = append(mix.Buses[i].Under, j)
			}
		}
	}
	return mix
}

// audible lists a track's clips for their sound alone, with splits healed and music cut to the film's length.
func (a *arranger) audible(track timeline.Track, span mediatime.Range, solo []id.Clip) (clips []timeline.Placed) {
	cut := a.State.Cut
	if track.Kind == timeline.Music {
		span = looped(cut, track, span)
	}
	for _, clip := range cut.Playing(track.ID, span) {
		if clip.Clip = clip.Heard(); solo != nil {
			clip.Gain, clip.SoundFade, clip.Transition, clip.Loop = 0, timeline.Fades{}, nil, false
			clip.Muted = clip.Muted || !slices.Contains(solo, clip.ID)
		}
		clip.Muted = !clip.Gives(effect.Sound, track)
		if last := len(clips) - 1; last >= 0 {
			if whole, ok := clips[last].Joined(clip); ok {
				clips[last] = whole
				continue
			}
		}
		clips = append(clips, clip)
	}
	if track.Kind != timeline.Music {
		return clips
	}
	until := cut.Duration(track.Timeline)
	if solo != nil {
		until = mediatime.Forever
	}
	var passes []timeline.Placed
	for _, clip := range clips {
		extent, _ := cut.ExtentOf(clip.Clip, a.State.Extent)
		passes = append(passes, cut.Passes(clip, extent, until)...)
	}
	return passes
}

// nameNests names each nested mix by what it holds.
func (m Mix) nameNests() {
	for _, bus := range m.Buses {
		for i, voice := range bus.Voices {
			if voice.Nested != nil {
				voice.Nested.nameNests()
				bus.Voices[i].Source = SourceID(cache.KeyOf(voice.Nested))
			}
		}
	}
}

// cutAt reports whether any voice is sounding on both sides of a sample's start.
func (m Mix) cutAt(n int64) bool {
	return slices.ContainsFunc(m.Buses, func(b Bus) bool {
		return slices.ContainsFunc(b.Voices, func(v Voice) bool { return v.Start < n && n < v.End })
	})
}
