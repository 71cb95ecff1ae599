package export

import (
	"fmt"
	"math"
	"slices"

	"caskfilm/export/mix"
	"caskfilm/internal/fault"
	"caskfilm/media/mediatime"
)

// soundWarnings leaves out silence that the timeline explains, by having no sound there.
func (plan *Plan) soundWarnings(h mix.Check) (warnings []string) {
	var voiced, unexplained []mediatime.Range
	for _, bus := range plan.Mix.Buses {
		for _, voice := range bus.Regions {
			voiced = append(voiced, mediatime.Range{Start: mix.Samples.Time(voice.Start), End: mix.Samples.Time(voice.End)})
		}
	}
	unvoiced := mediatime.Span(0, plan.Span.Length()).Without(mediatime.Union(voiced))
	for _, silence := range h.Silences {
		unexplained = append(unexplained, slices.DeleteFunc(silence.Without(unvoiced), func(r mediatime.Range) bool { return r.Length() < mix.LongSilence })...)
	}
	if len(unexplained) > 0 {
		warnings = append(warnings, "The sound is silent from "+formatSpans(unexplained, plan.Span.Start)+", though clips with sound play there.")
	}
	if clipped := slices.DeleteFunc(slices.Clone(h.Clipped), func(r mediatime.Range) bool { return r.Start >= plan.Span.Length() }); len(clipped) > 0 {
		warnings = append(warnings, "The sound reaches full scale from "+formatSpans(clipped, plan.Span.Start)+". The limiter turned it down, but a recording that was clipped still sounds so.")
	}
	if h.Loudness != nil && math.Abs(*h.Loudness-plan.Preset.Loudness) > 0.5 {
		warnings = append(warnings, fmt.Sprintf("The mix is at %g LUFS, since it is too quiet or too peaky to bring to %g.", *h.Loudness, plan.Preset.Loudness))
	}
	if h.Overshoot != nil {
		warnings = append(warnings, fmt.Sprintf("The encoded sound peaks at %+.1f dBTP, though it was limited further for that, and may distort. "+
			"Turn the mix down, or use a preset with lossless sound.", *h.Overshoot))
	}
	return warnings
}

// formatSpans names some spans, moved by a time, to a tenth of a second.
func formatSpans(spans []mediatime.Range, offset mediatime.Ticks) string {
	const tenth = mediatime.Second / 10
	return fault.List(spans, 8, func(span mediatime.Range) string {
		start := (span.Start + offset).Round(tenth)
		return mediatime.Range{Start: start, End: max((span.End + offset).Round(tenth), start+tenth)}.String()
	})
}
