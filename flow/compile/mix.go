package compile

import (
	"cmp"
	"math"
	"slices"

	"caskfilm/export/mix"
	"caskfilm/flow"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/library/decode"
	"caskfilm/media/ducking"
	"caskfilm/media/mediatime"
	"caskfilm/media/soundtrack"
)

// SoundAssets lists the files that the mix of a span needs.
func SoundAssets(state *flow.State, span mediatime.Range) (assets []id.Asset) {
	for _, p := range playing(state, soundtrack.WithPreroll(span)) {
		assets = append(assets, p.asset)
	}
	slices.SortFunc(assets, id.Compare)
	return slices.Compact(assets)
}

// mixOf builds the mix of a span. An asset that is not among the files is silent.
func mixOf(state *flow.State, files map[id.Asset]*decode.Source, span mediatime.Range) (mix.Mix, error) {
	wide := soundtrack.WithPreroll(span)
	wide.Start = min(wide.Start, span.Start) // another film may ask for sound from before the start
	// Sounds that are routed alike share a bus, so that speech is read once however many tracks duck under it.
	var routes []route
	sound := mix.Mix{Lead: mix.Samples.Count(span.Start - wide.Start), Samples: mix.Samples.Count(span.Length())}
	regions := 0
	for _, p := range playing(state, wide) {
		source := files[p.asset]
		if source == nil || source.Media.Sound == nil {
			continue
		}
		i := slices.Index(routes, p.route)
		if i < 0 {
			i = len(routes)
			routes = append(routes, p.route)
			sound.Buses = append(sound.Buses, mix.Bus{})
		}
		for pass := range p.passes(wide) {
			if regions++; regions > soundtrack.MaxRegions {
				return mix.Mix{}, fault.New(fault.OutOfRange, "the film has over %d stretches of sound, counting each pass of a looping video, which is the limit", soundtrack.MaxRegions)
			}
			sound.Buses[i].Regions = append(sound.Buses[i].Regions, p.region(source.ID, pass, wide, span.Start))
		}
	}
	speech := slices.Index(routes, route{speech: true})
	for i, r := range routes {
		bus := &sound.Buses[i]
		slices.SortStableFunc(bus.Regions, func(a, b mix.Region) int { return cmp.Compare(a.Start, b.Start) })
		if r.duck > 0 && speech >= 0 {
			bus.Duck, bus.Sidechain = duckerOf(r.duck), []int{speech}
		}
	}
	return sound, nil
}

func duckerOf(depth float64) ducking.Ducker {
	return ducking.Ducker{
		Depth:     depth,
		Threshold: soundtrack.DuckThreshold,
		Attack:    int64(soundtrack.DuckAttack / mediatime.Millisecond),
		Release:   int64(soundtrack.DuckRelease / mediatime.Millisecond),
	}
}

// region places a pass from its own absolute time, so that a part of the film has the same samples as the whole.
func (p player) region(source decode.SourceID, pass, within mediatime.Range, origin mediatime.Ticks) mix.Region {
	at := func(t mediatime.Ticks) int64 { return mix.Samples.Count(t) - mix.Samples.Count(origin) }
	heard := pass.Intersect(p.Span).Intersect(within)
	level := mix.Level{
		Until: at(heard.End),
		Gain:  p.gain,
		In:    mix.Ramp{Silent: at(p.Span.Start), Full: at(p.Span.Start + p.FadeIn)},
		Out:   mix.Ramp{Silent: at(p.Span.End), Full: at(p.Span.End - p.FadeOut)},
	}
	region := mix.Region{Source: source, Start: at(heard.Start), End: at(heard.End), Levels: []mix.Level{level}}
	if !p.speed.Normal() {
		const stretcherWindow = mix.SampleRate / 10
		region.Retime.Speed, region.Preroll = p.speed, stretcherWindow
	}
	inSource := func(n int64) int64 {
		return mix.Samples.Count(p.in) + int64(math.Round(float64(n-at(pass.Start))*p.speed.Factor()))
	}
	region.From, region.To = inSource(region.Start-region.Preroll), inSource(region.End+region.Preroll)
	return region
}
