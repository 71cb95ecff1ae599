package compile

import (
	"slices"

	"caskfilm/export/mix"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/media/dsp"
	"caskfilm/media/effect"
	"caskfilm/media/mediatime"
	"caskfilm/timeline"
)

// arranger works out a mix.
type arranger struct {
	*compiler
	// solo, if it is set, names the only clips to hear. They are heard without their gains, their fades or their tracks.
	solo   []id.Clip
	voices int
}

// mix arranges a span of the film.
func (f *compiler) mix(span mediatime.Range, solo ...id.Clip) (mix.Mix, error) {
	a := &arranger{compiler: f, solo: solo}
	sound := a.timeline(f.Timeline.ID, span)
	if a.voices > MaxVoices {
		return mix.Mix{}, fault.New(fault.OutOfRange, "the film has over %d stretches of sound, counting those of nested timelines, which is the limit", MaxVoices)
	}
	sound.HandOver()
	sound.NameNests()
	return sound, nil
}

func (a *arranger) timeline(film id.Timeline, span mediatime.Range) mix.Mix {
	wide := withPreroll(span)
	wide.Start = min(wide.Start, span.Start)
	sound, solo := mix.Mix{Lead: mix.Samples.Count(span.Start - wide.Start), Samples: mix.Samples.Count(span.Length())}, a.solo
	a.solo = nil // what is nested is heard whole
	defer func() { a.solo = solo }()
	var tracks []timeline.Track
	for _, track := range a.State.Timelines.TracksOf(film) {
		bus := mix.Bus{Voices: a.voicesOf(a.audible(track, wide, solo), track, span.Start, wide)}
		if solo == nil {
			bus.Filter, bus.Gain = mix.FilterOf(track.Modifiers, effect.SampleClock{At: wide.Start, PerSecond: mediatime.Second}), track.Gain
		}
		if len(bus.Voices) > 0 {
			tracks, sound.Buses = append(tracks, track), append(sound.Buses, bus)
		}
	}
	for i, track := range tracks {
		for j, other := range tracks {
			if duck := track.Duck; solo == nil && other.Triggers(track) {
				millis := func(t mediatime.Ticks) int64 { return max(int64(t/mediatime.Millisecond), 1) }
				sound.Buses[i].Duck = dsp.Ducker{Depth: duck.Depth, Threshold: duck.Threshold, Attack: millis(duck.Attack), Release: millis(duck.Release)}
				sound.Buses[i].Under = append(sound.Buses[i].Under, j)
			}
		}
	}
	return sound
}

// audible lists a track's clips for their sound alone, with splits healed and music cut to the film's length.
func (a *arranger) audible(track timeline.Track, span mediatime.Range, solo []id.Clip) (clips []timeline.Placed) {
	cut := a.State.Timelines
	if track.Kind == timeline.Music {
		span = looped(cut, track, span)
	}
	for _, clip := range cut.Playing(track.ID, span) {
		if clip.Clip = clip.SoundOnly(); solo != nil {
			clip.Gain, clip.SoundFade, clip.Transition, clip.Loop = 0, timeline.Fades{}, nil, false
			clip.Muted = clip.Muted || !slices.Contains(solo, clip.ID)
		}
		clip.Muted = !clip.Outputs(effect.Sound, track)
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
		passes = append(passes, cut.LoopPasses(clip, extent, until)...)
	}
	return passes
}

const (
	// preroll is how far outside a span the mix is worked out, so that its filters stand in it as they do in the whole film.
	preroll = 5 * mediatime.Second
	// MaxVoices is the most stretches of sound in one export, counting those inside nested timelines.
	MaxVoices = 200_000
)

func withPreroll(span mediatime.Range) mediatime.Range {
	return mediatime.Range{Start: max(span.Start-preroll, 0), End: span.End + preroll}
}
