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
func (p *Plan) soundWarnings(check mix.Check) (warnings []string) {
	var playing, unexplained []mediatime.Range
	for _, bus := range p.Mix.Buses {
		for _, region := range bus.Regions {
			playing = append(playing, mediatime.Range{Start: mix.Samples.Time(region.Start), End: mix.Samples.Time(region.End)})
		}
	}
	empty := mediatime.Span(0, p.Span.Length()).Without(mediatime.Union(playing))
	short := func(r mediatime.Range) bool { return r.Length() < mix.LongSilence }
	for _, silence := range check.Silences {
		unexplained = append(unexplained, slices.DeleteFunc(silence.Without(empty), short)...)
	}
	if len(unexplained) > 0 {
		spans := formatSpans(unexplained, p.Span.Start)
		warnings = append(warnings, "The sound is silent from "+spans+", though clips with sound play there.")
	}
	pastEnd := func(r mediatime.Range) bool { return r.Start >= p.Span.Length() }
	if clipped := slices.DeleteFunc(slices.Clone(check.Clipped), pastEnd); len(clipped) > 0 {
		spans := formatSpans(clipped, p.Span.Start)
		warnings = append(warnings, "The sound reaches full scale from "+spans+". The limiter turned it down, but a recording that was clipped still sounds so.")
	}
	if check.Loudness != nil && math.Abs(*check.Loudness-p.Preset.Loudness) > 0.5 {
		warnings = append(warnings, fmt.Sprintf("The mix is at %g LUFS, since it is too quiet or too peaky to bring to %g.", *check.Loudness, p.Preset.Loudness))
	}
	if check.Overshoot != nil {
		warnings = append(warnings, fmt.Sprintf("The encoded sound peaks at %+.1f dBTP, though it was limited further for that, and may distort. "+
			"Turn the mix down, or use a preset with lossless sound.", *check.Overshoot))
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
