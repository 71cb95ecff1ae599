package export

import (
	"fmt"
	"math"
	"slices"

	"caskfilm/internal/fault"
	"caskfilm/media/dsp"
	"caskfilm/media/mediatime"
)

// hearing is what was noticed in a mix as it went by. Its times count from the mix's start.
type hearing struct {
	Silences, Clipped []mediatime.Range
	// Loudness is what it was brought to, if it was.
	Loudness *float64
}

// longSilence is longer than any pause in speech.
const longSilence = 4 * mediatime.Second

func (h *hearing) listenTo(stream dsp.Stream) dsp.Stream {
	const silent = 0.001 // -60 dB
	var played, quietSince int64
	return func(into []dsp.Sample) {
		stream(into)
		if played += int64(len(into)); slices.ContainsFunc(into, func(s dsp.Sample) bool { return max(s[0], s[1], -s[0], -s[1]) > silent }) {
			quietSince = played
		} else if quiet := (mediatime.Range{Start: samples.Time(quietSince), End: samples.Time(played)}); quiet.Length() >= longSilence {
			h.Silences = extended(h.Silences, quiet, 0)
		}
	}
}

func (h *hearing) noteOver(n int64, decibels float64) {
	if decibels >= 0 && n >= 0 {
		h.Clipped = extended(h.Clipped, mediatime.Span(samples.Time(n), mediatime.Millisecond), mediatime.Second)
	}
}

// extended adds a span to the end of some, as part of the last if it is near enough.
func extended(spans []mediatime.Range, next mediatime.Range, near mediatime.Ticks) []mediatime.Range {
	if last := len(spans) - 1; last >= 0 && next.Start-spans[last].End <= near {
		spans[last].End = next.End
		return spans
	}
	return append(spans, next)
}

// warnings leaves out silence that the timeline explains, by having no sound there.
func (h hearing) warnings(plan *Plan) (warnings []string) {
	var voiced, unexplained []mediatime.Range
	for _, bus := range plan.Mix.Buses {
		for _, voice := range bus.Voices {
			voiced = append(voiced, mediatime.Range{Start: samples.Time(voice.Start), End: samples.Time(voice.End)})
		}
	}
	unvoiced := mediatime.Span(0, plan.Span.Length()).Without(mediatime.Union(voiced))
	for _, silence := range h.Silences {
		unexplained = append(unexplained, slices.DeleteFunc(silence.Without(unvoiced), func(r mediatime.Range) bool { return r.Length() < longSilence })...)
	}
	if len(unexplained) > 0 {
		warnings = append(warnings, "The sound is silent from "+listed(unexplained, plan.Span.Start)+", though clips with sound play there.")
	}
	if clipped := slices.DeleteFunc(slices.Clone(h.Clipped), func(r mediatime.Range) bool { return r.Start >= plan.Span.Length() }); len(clipped) > 0 {
		warnings = append(warnings, "The sound reaches full scale from "+listed(clipped, plan.Span.Start)+". The limiter turned it down, but a recording that was clipped still sounds so.")
	}
	if h.Loudness != nil && math.Abs(*h.Loudness-plan.Preset.Loudness) > 0.5 {
		warnings = append(warnings, fmt.Sprintf("The mix is at %g LUFS, since it is too quiet or too peaky to bring to %g.", *h.Loudness, plan.Preset.Loudness))
	}
	return warnings
}

// listed names some spans, moved by a time, to a tenth of a second.
func listed(spans []mediatime.Range, offset mediatime.Ticks) string {
	const tenth = mediatime.Second / 10
	return fault.List(spans, 8, func(span mediatime.Range) string {
		start := (span.Start + offset).Round(tenth)
		return mediatime.Range{Start: start, End: max((span.End + offset).Round(tenth), start+tenth)}.String()
	})
}
