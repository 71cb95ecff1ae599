package compile

import (
	"slices"

	"caskfilm/export/mix"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/media/ducking"
	"caskfilm/media/effect"
	"caskfilm/media/mediatime"
	"caskfilm/media/soundtrack"
	"caskfilm/timeline"
)

// mixBuilder works out a mix.
type mixBuilder struct {
	*compiler
	// solo, if it is set, names the only clips to hear. They are heard without their gains, their fades or their tracks.
	solo    []id.Clip
	regions int
	err     error
}

// mix builds the mix of a span of the film.
func (c *compiler) mix(span mediatime.Range, solo ...id.Clip) (mix.Mix, error) {
	a := &mixBuilder{compiler: c, solo: solo}
	sound := a.mixTimeline(c.Timeline.ID, span)
	a.solo = nil // what is nested is heard whole
	sound.JoinSplits(a.nestedSound)
	if a.err != nil {
		return mix.Mix{}, a.err
	}
	if a.regions > soundtrack.MaxRegions {
		return mix.Mix{}, fault.New(fault.OutOfRange, "the film has over %d stretches of sound, counting those of nested timelines, which is the limit", soundtrack.MaxRegions)
	}
	sound.HashNests()
	return sound, nil
}

func (b *mixBuilder) mixTimeline(film id.Timeline, span mediatime.Range) mix.Mix {
	wide := soundtrack.WithPreroll(span)
	wide.Start = min(wide.Start, span.Start)
	sound := mix.Mix{Lead: mix.Samples.Count(span.Start - wide.Start), Samples: mix.Samples.Count(span.Length())}
	solo := b.solo
	b.solo = nil // what is nested is heard whole
	defer func() { b.solo = solo }()
	var tracks []timeline.Track
	for _, track := range b.State.Timelines.TracksOf(film) {
		bus := mix.Bus{Regions: b.regionsOf(b.audibleClips(track, wide, solo), track, span.Start, wide)}
		if solo == nil {
			bus.Filter = mix.FilterOf(track.Modifiers, effect.SampleClock{At: wide.Start, PerSecond: mediatime.Second})
			bus.Gain = track.Gain
		}
		if len(bus.Regions) > 0 {
			tracks, sound.Buses = append(tracks, track), append(sound.Buses, bus)
		}
	}
	for i, track := range tracks {
		for j, other := range tracks {
			if solo == nil && other.Triggers(track) {
				sound.Buses[i].Duck = duckerFor(track)
				sound.Buses[i].Sidechain = append(sound.Buses[i].Sidechain, j)
			}
		}
	}
	return sound
}

// duckerFor returns the ducking of a track that has any.
func duckerFor(track timeline.Track) ducking.Ducker {
	duck := track.Duck
	millis := func(t mediatime.Ticks) int64 { return max(int64(t/mediatime.Millisecond), 1) }
	return ducking.Ducker{Depth: duck.Depth, Threshold: duck.Threshold, Attack: millis(duck.Attack), Release: millis(duck.Release)}
}

// audibleClips lists a track's clips for their sound alone, with splits healed and music cut to the film's length.
func (b *mixBuilder) audibleClips(track timeline.Track, span mediatime.Range, solo []id.Clip) (clips []timeline.Placed) {
	cut := b.State.Timelines
	if track.Kind == timeline.Music {
		span = extendToLoop(cut, track, span)
	}
	for _, clip := range cut.Playing(track.ID, span) {
		clip.Clip = clip.SoundOnly()
		if solo != nil {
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
		extent, _ := cut.ExtentOf(clip.Clip, b.State.Extent)
		passes = append(passes, cut.LoopPasses(clip, extent, until)...)
	}
	return passes
}
