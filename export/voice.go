package export

import (
	"math"
	"slices"
	"sort"

	"caskfilm/media/dsp"
	"caskfilm/media/effect"
	"caskfilm/media/mediatime"
	"caskfilm/timeline"
)

// Voice is an unbroken stretch of a source, which passes through its filters once however it has been split.
type Voice struct {
	Source SourceID `json:"source"`
	// Nested is the mix that the source stands for, if it is not a file.
	Nested *Mix `json:"nested,omitempty"`
	// It is heard from Start to End. Its filters hear Roll more at each end.
	Start int64 `json:"start"`
	End   int64 `json:"end"`
	Roll  int64 `json:"roll,omitempty"`
	// SoftStart and SoftEnd mark edges that need no declick. Again means that it takes over from the last pass of a loop.
	SoftStart bool `json:"soft_start,omitempty"`
	SoftEnd   bool `json:"soft_end,omitempty"`
	Again     bool `json:"again,omitempty"`
	// All that takes the source's samples from From to To.
	From    int64         `json:"from"`
	To      int64         `json:"to"`
	Pace    timeline.Pace `json:"pace,omitzero"`
	Filters []Filter      `json:"filters,omitempty"`
	// Levels are those of its clips, in order. Crossfades are at equal power, and Tail is linear.
	Levels     []Level `json:"levels"`
	Crossfades []Ramp  `json:"crossfades,omitempty"`
	Tail       Ramp    `json:"tail,omitzero"`
}

// Level is a clip's gain in dB and its fades.
type Level struct {
	Until int64   `json:"until"`
	Gain  float64 `json:"gain,omitempty"`
	In    Ramp    `json:"in,omitzero"`
	Out   Ramp    `json:"out,omitzero"`
}

// Ramp goes from silence at one sample to full level at another, which may be earlier. The zero value is always full.
type Ramp struct{ Silent, Full int64 }

func (r Ramp) at(n int64) float64 {
	if r.Silent == r.Full {
		return 1
	}
	return min(max(float64(n-r.Silent)/float64(r.Full-r.Silent), 0), 1)
}

// oneVoice reports whether two clips differ in no more than their level.
func oneVoice(clip, next timeline.Placed) bool {
	for _, c := range []*timeline.Placed{&clip, &next} {
		c.Gain, c.SoundFade, c.Transition, c.Loop = 0, timeline.Fades{}, nil, false
	}
	_, ok := clip.Joined(next)
	return ok
}

// goesRound reports whether a loop starts again between two passes.
func goesRound(pass, next timeline.Placed) bool {
	return pass.Repeats() && pass.ID == next.ID
}

// voicesOf places each voice from its own absolute time, so that rounding never adds up.
func (a *arranger) voicesOf(clips []timeline.Placed, track timeline.Track, origin mediatime.Ticks, within mediatime.Range) (voices []Voice) {
	at := func(t mediatime.Ticks) int64 { return samples.Count(t - origin) }
	end := a.State.Cut.Duration(track.Timeline)
	for from, to := 0, 1; from < len(clips) && a.voices <= MaxVoices; from, to = to, to+1 {
		for to < len(clips) && oneVoice(clips[to-1], clips[to]) {
			to++
		}
		first, last := clips[from], clips[to-1]
		var voice Voice
		heard := mediatime.Range{Start: first.Start, End: last.End()}
		if from > 0 && clips[from-1].Transition != nil {
			zone := clips[from-1].Transition.Around(clips[from-1].End())
			heard.Start, voice.Crossfades = zone.Start, []Ramp{{at(zone.Start), at(zone.End)}}
		}
		if last.Transition != nil && last.End() < end {
			zone := last.Transition.Around(last.End())
			heard.End, voice.Crossfades = zone.End, append(voice.Crossfades, Ramp{at(zone.End), at(zone.Start)})
		}
		if final := clips[len(clips)-1]; track.Kind == timeline.Music && final.End() == end && final.Finale == 0 && final.SoundFade.Out.Length == 0 && (to == len(clips) || last.Repeats()) {
			tail := timeline.MusicTail
			if !last.Repeats() {
				tail = min(tail, heard.Length()/2)
			}
			voice.Tail = Ramp{at(end), at(end - tail)}
		}
		for _, clip := range clips[from:to] {
			in, out := clip.SoundFade.Spans(clip.Span())
			voice.Levels = append(voice.Levels, Level{at(clip.End()), clip.Gain, Ramp{at(in.Start), at(in.End)}, Ramp{at(out.End), at(out.Start)}})
		}
		voice.Again = from > 0 && goesRound(clips[from-1], first)
		voice.SoftStart, voice.SoftEnd = voice.Again, to < len(clips) && goesRound(last, clips[to])
		if heard = heard.Intersect(within); !heard.Empty() && !first.Muted && a.sound(&voice, first, heard, at) {
			voices = append(voices, voice)
		}
	}
	return voices
}

// sound fills in what a voice plays in a span, and reports whether there is anything.
func (a *arranger) sound(voice *Voice, clip timeline.Placed, heard mediatime.Range, at func(mediatime.Ticks) int64) bool {
	source := a.files[clip.Asset]
	if clip.Held != nil || clip.Nested == "" && (source == nil || source.Media.Sound == nil) {
		return false
	}
	a.voices++
	asset, _ := a.State.Assets.Get(clip.Asset)
	var roll mediatime.Ticks
	if len(clip.Modifiers.Plain())+len(asset.Modifiers.For(effect.Sound).Plain()) > 0 {
		roll = mediatime.Second // long enough for a compressor to settle, and for noise to be learnt from the pause that was cut out
	} else if !clip.Speed.Normal() {
		roll = mediatime.Second / 10
	}
	opening, perSecond := heard.Start-roll, clip.Speed.Covers(mediatime.Second)
	window := clip.SourceOf(mediatime.Range{Start: opening, End: heard.End + roll})
	voice.Start, voice.End, voice.Roll, voice.Pace = at(heard.Start), at(heard.End), samples.Count(roll), clip.Pace
	if voice.From = samples.Count(window.Start); clip.Pace == (timeline.Pace{}) {
		voice.From = voice.Start - voice.Roll - at(clip.Start-clip.In)
	}
	voice.To = voice.From + int64(math.Round(float64(voice.End-voice.Start+2*voice.Roll)*clip.Speed.Factor()))
	inSource := effect.SampleClock{At: clip.SourceTime(opening), PerSecond: perSecond}
	if clip.Reverse {
		inSource.PerSecond = -perSecond
	}
	voice.Filters = slices.DeleteFunc([]Filter{
		filterOf(asset.Modifiers, inSource), filterOf(clip.Modifiers, effect.SampleClock{At: clip.KeyTime(opening), PerSecond: perSecond}),
	}, func(f Filter) bool { return f.Modifiers == nil })
	if clip.Nested == "" {
		voice.Source = source.ID
		return true
	}
	inner := a.timeline(clip.Nested, mediatime.Range{Start: samples.Time(voice.From), End: samples.Time(voice.To)})
	voice.Nested, voice.From, voice.To = &inner, 0, voice.To-voice.From
	if voice.Roll == 0 && !clip.Reverse { // a voice inside that ends with the nest has had its declick
		voice.SoftStart, voice.SoftEnd = voice.SoftStart || !inner.cutAt(0), voice.SoftEnd || !inner.cutAt(voice.To)
	}
	return len(inner.Buses) > 0
}

// gain is the voice's level at a sample.
func (v Voice) gain(n int64) float64 {
	level := v.Levels[sort.Search(len(v.Levels)-1, func(i int) bool { return v.Levels[i].Until > n })]
	gain := level.In.at(n) * level.Out.at(n) * v.Tail.at(n)
	for _, crossfade := range v.Crossfades {
		gain *= math.Sin(crossfade.at(n) * math.Pi / 2)
	}
	if level.Gain != 0 {
		gain *= dsp.Amplitude(level.Gain)
	}
	return gain
}

// fromCut is how many samples lie between one and the nearest edge that needs a declick, up to the length of that.
func (v *Voice) fromCut(n int64) int64 {
	edge := int64(declick)
	if !v.SoftStart {
		edge = min(edge, n-v.Start)
	}
	if !v.SoftEnd {
		edge = min(edge, v.End-1-n)
	}
	return edge
}
