package compile

import (
	"slices"

	"caskfilm/export/mix"
	"caskfilm/internal/id"
	"caskfilm/library/decode"
	"caskfilm/media/effect"
	"caskfilm/media/mediatime"
	"caskfilm/media/soundtrack"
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

// regionsOf places each region from its own absolute time, so that rounding never adds up.
func (b *mixBuilder) regionsOf(clips []timeline.Placed, track timeline.Track, origin mediatime.Ticks, within mediatime.Range) []mix.Region {
	var regions []mix.Region
	at := func(t mediatime.Ticks) int64 { return mix.Samples.Count(t - origin) }
	ramp := func(silent, full mediatime.Ticks) mix.Ramp { return mix.Ramp{Silent: at(silent), Full: at(full)} }
	end := b.State.Timelines.Duration(track.Timeline)
	for from, to := 0, 1; from < len(clips) && b.regions <= soundtrack.MaxRegions; from, to = to, to+1 {
		for to < len(clips) && sameRegion(clips[to-1], clips[to]) {
			to++
		}
		first, last := clips[from], clips[to-1]
		var region mix.Region
		heard := mediatime.Range{Start: first.Start, End: last.End()}
		if from > 0 && clips[from-1].Transition != nil {
			zone := clips[from-1].Transition.Around(clips[from-1].End())
			heard.Start = zone.Start
			region.Crossfades = []mix.Ramp{ramp(zone.Start, zone.End)}
		}
		if last.Transition != nil && last.End() < end {
			zone := last.Transition.Around(last.End())
			heard.End = zone.End
			region.Crossfades = append(region.Crossfades, ramp(zone.End, zone.Start))
		}
		if track.Kind == timeline.Music && clips[len(clips)-1].NeedsEndFade(end) && (to == len(clips) || last.Repeats()) {
			region.Tail = ramp(end, end-last.EndFade(heard.Length()))
		}
		for _, clip := range clips[from:to] {
			in, out := clip.SoundFade.Spans(clip.Span())
			level := mix.Level{Until: at(clip.End()), Gain: clip.Gain, In: ramp(in.Start, in.End), Out: ramp(out.End, out.Start)}
			region.Levels = append(region.Levels, level)
		}
		region.LoopRestart = from > 0 && loopRestarts(clips[from-1], first)
		region.SoftStart, region.SoftEnd = region.LoopRestart, to < len(clips) && loopRestarts(last, clips[to])
		heard = heard.Intersect(within)
		if heard.Empty() || first.Muted {
			continue
		}
		if b.setSource(&region, first, heard, at) {
			regions = append(regions, region)
		}
	}
	return regions
}

// setSource fills in what a region plays in a span, and reports whether there is anything.
func (b *mixBuilder) setSource(region *mix.Region, clip timeline.Placed, heard mediatime.Range, at func(mediatime.Ticks) int64) bool {
	source, linked := b.files[clip.Asset], b.links[clip.Asset]
	isFile := clip.Nested == "" && linked == nil
	if clip.FreezeAt != nil || isFile && (source == nil || source.Media.Sound == nil) {
		return false
	}
	b.regions++
	asset, _ := b.State.Assets.Get(clip.Asset)
	var roll mediatime.Ticks
	if len(clip.Modifiers.Canonical())+len(asset.Modifiers.For(effect.Sound).Canonical()) > 0 {
		roll = mediatime.Second // long enough for a compressor to settle, and for noise to be learnt from the pause that was cut out
	} else if !clip.TimeMap().Normal() {
		roll = mediatime.Second / 10
	}
	opening := heard.Start - roll
	window := clip.SourceOf(mediatime.Range{Start: opening, End: heard.End + roll})
	region.Start, region.End = at(heard.Start), at(heard.End)
	region.Preroll = mix.Samples.Count(roll)
	region.Retime = mix.Retime{Speed: clip.Speed, Reverse: clip.Reverse, Varispeed: clip.Varispeed}
	if clip.TimeMap().Curved() {
		region.Retime.Curve = clip.SourceClock(mediatime.Clock{At: opening, Step: mix.Samples.Frame()})
	}
	region.From = mix.Samples.Count(window.Start)
	if clip.AsShot() {
		region.From = region.Start - region.Preroll - at(clip.Start-clip.In)
	}
	region.To = region.From + region.Retime.Consumes(region.End-region.Start+2*region.Preroll)
	region.Filters = slices.DeleteFunc([]mix.Filter{
		mix.FilterOf(asset.Modifiers, sampleClock(clip.SourceClock, opening)),
		mix.FilterOf(clip.Modifiers, sampleClock(clip.KeyClock, opening)),
	}, func(f mix.Filter) bool { return f.Modifiers == nil })
	if isFile {
		region.Source = source.ID
		return true
	}
	region.Source = decode.SourceID(clip.SourceName())
	inner := b.nestedSound(region.Source, region.From, region.To)
	region.Nested, region.NestedFrom = &inner, region.From
	region.From, region.To = 0, region.To-region.From
	if region.Preroll == 0 && !clip.Reverse { // a region inside that ends with the nest has had its declick
		region.SoftStart, region.SoftEnd = region.SoftStart || !inner.CutAt(0), region.SoftEnd || !inner.CutAt(region.To)
	}
	return len(inner.Buses) > 0
}

// nestedSound returns some samples of a timeline, or of a Flow project.
func (b *mixBuilder) nestedSound(source decode.SourceID, from, to int64) mix.Mix {
	played := mediatime.Range{Start: mix.Samples.Time(from), End: mix.Samples.Time(to)}
	if linked := b.links[id.Asset(source)]; linked != nil {
		return b.linkedSound(linked, played)
	}
	return b.mixTimeline(id.Timeline(source), played)
}

// sampleClock returns what one of a clip's clocks says at each sample from a time on.
func sampleClock(of func(mediatime.Clock) mediatime.Clock, from mediatime.Ticks) effect.SampleClock {
	seconds := of(mediatime.Clock{At: from, Step: mediatime.Second})
	samples := of(mediatime.Clock{At: from, Step: mix.Samples.Frame()})
	return effect.SampleClock{At: seconds.At, PerSecond: seconds.Step, Warp: samples.Warp}
}
