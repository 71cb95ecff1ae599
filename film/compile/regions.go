package compile

import (
	"math"
	"slices"

	"caskfilm/export/mix"
	"caskfilm/media/effect"
	"caskfilm/media/mediatime"
	"caskfilm/timeline"
)

// sameRegion reports whether two clips differ in no more than their level.
func sameRegion(clip, next timeline.Placed) bool {
	for _, c := range []*timeline.Placed{&clip, &next} {
		c.Gain, c.SoundFade, c.Transition, c.Loop = 0, timeline.Fades{}, nil, false
	}
	_, ok := clip.Joined(next)
	return ok
}

// loopRestarts reports whether a loop starts again between two passes.
func loopRestarts(pass, next timeline.Placed) bool {
	return pass.Repeats() && pass.ID == next.ID
}

// regionsOf places each voice from its own absolute time, so that rounding never adds up.
func (a *mixBuilder) regionsOf(clips []timeline.Placed, track timeline.Track, origin mediatime.Ticks, within mediatime.Range) (voices []mix.Region) {
	at := func(t mediatime.Ticks) int64 { return mix.Samples.Count(t - origin) }
	ramp := func(silent, full mediatime.Ticks) mix.Ramp { return mix.Ramp{Silent: at(silent), Full: at(full)} }
	end := a.State.Timelines.Duration(track.Timeline)
	for from, to := 0, 1; from < len(clips) && a.regions <= maxRegions; from, to = to, to+1 {
		for to < len(clips) && sameRegion(clips[to-1], clips[to]) {
			to++
		}
		first, last := clips[from], clips[to-1]
		var voice mix.Region
		heard := mediatime.Range{Start: first.Start, End: last.End()}
		if from > 0 && clips[from-1].Transition != nil {
			zone := clips[from-1].Transition.Around(clips[from-1].End())
			heard.Start, voice.Crossfades = zone.Start, []mix.Ramp{ramp(zone.Start, zone.End)}
		}
		if last.Transition != nil && last.End() < end {
			zone := last.Transition.Around(last.End())
			heard.End, voice.Crossfades = zone.End, append(voice.Crossfades, ramp(zone.End, zone.Start))
		}
		if track.Kind == timeline.Music && clips[len(clips)-1].NeedsEndFade(end) && (to == len(clips) || last.Repeats()) {
			voice.Tail = ramp(end, end-last.EndFade(heard.Length()))
		}
		for _, clip := range clips[from:to] {
			in, out := clip.SoundFade.Spans(clip.Span())
			voice.Levels = append(voice.Levels, mix.Level{Until: at(clip.End()), Gain: clip.Gain, In: ramp(in.Start, in.End), Out: ramp(out.End, out.Start)})
		}
		voice.LoopRestart = from > 0 && loopRestarts(clips[from-1], first)
		voice.SoftStart, voice.SoftEnd = voice.LoopRestart, to < len(clips) && loopRestarts(last, clips[to])
		if heard = heard.Intersect(within); !heard.Empty() && !first.Muted && a.setSource(&voice, first, heard, at) {
			voices = append(voices, voice)
		}
	}
	return voices
}

// setSource fills in what a voice plays in a span, and reports whether there is anything.
func (a *mixBuilder) setSource(voice *mix.Region, clip timeline.Placed, heard mediatime.Range, at func(mediatime.Ticks) int64) bool {
	source := a.files[clip.Asset]
	if clip.FreezeAt != nil || clip.Nested == "" && (source == nil || source.Media.Sound == nil) {
		return false
	}
	a.regions++
	asset, _ := a.State.Assets.Get(clip.Asset)
	var roll mediatime.Ticks
	if len(clip.Modifiers.Canonical())+len(asset.Modifiers.For(effect.Sound).Canonical()) > 0 {
		roll = mediatime.Second // long enough for a compressor to settle, and for noise to be learnt from the pause that was cut out
	} else if !clip.Speed.Normal() {
		roll = mediatime.Second / 10
	}
	opening, perSecond := heard.Start-roll, clip.Speed.ToSource(mediatime.Second)
	window := clip.SourceOf(mediatime.Range{Start: opening, End: heard.End + roll})
	voice.Start, voice.End, voice.Preroll, voice.Retime = at(heard.Start), at(heard.End), mix.Samples.Count(roll), mix.Retime(clip.Retime)
	if voice.From = mix.Samples.Count(window.Start); clip.Retime == (timeline.Retime{}) {
		voice.From = voice.Start - voice.Preroll - at(clip.Start-clip.In)
	}
	voice.To = voice.From + int64(math.Round(float64(voice.End-voice.Start+2*voice.Preroll)*clip.Speed.Factor()))
	inSource := effect.SampleClock{At: clip.SourceTime(opening), PerSecond: perSecond}
	if clip.Reverse {
		inSource.PerSecond = -perSecond
	}
	voice.Filters = slices.DeleteFunc([]mix.Filter{
		mix.FilterOf(asset.Modifiers, inSource), mix.FilterOf(clip.Modifiers, effect.SampleClock{At: clip.KeyTime(opening), PerSecond: perSecond}),
	}, func(f mix.Filter) bool { return f.Modifiers == nil })
	if clip.Nested == "" {
		voice.Source = source.ID
		return true
	}
	inner := a.mixTimeline(clip.Nested, mediatime.Range{Start: mix.Samples.Time(voice.From), End: mix.Samples.Time(voice.To)})
	voice.Nested, voice.From, voice.To = &inner, 0, voice.To-voice.From
	if voice.Preroll == 0 && !clip.Reverse { // a voice inside that ends with the nest has had its declick
		voice.SoftStart, voice.SoftEnd = voice.SoftStart || !inner.CutAt(0), voice.SoftEnd || !inner.CutAt(voice.To)
	}
	return len(inner.Buses) > 0
}
