package recognise

import (
	"context"
	"regexp"
	"slices"
	"sort"

	"caskfilm/captions"
	"caskfilm/library/analysis"
	"caskfilm/library/decode"
	"caskfilm/media/mediatime"
	"caskfilm/media/speech"
)

// Fitter fits the times that a recogniser gives to the sound itself.
type Fitter struct {
	Levels   []float32
	silences []mediatime.Range
	// speechLevel is the level of the recording's loud speech, in dB.
	speechLevel float32
}

// NewFitter measures a recording.
func NewFitter(ctx context.Context, run analysis.Run, source *decode.Source) (Fitter, error) {
	levels, err := run.Levels(ctx, source)
	if err != nil {
		return Fitter{}, err
	}
	silences, err := run.Silences(ctx, source, 100*mediatime.Millisecond, nil)
	if err != nil {
		return Fitter{}, err
	}
	sorted := slices.Sorted(slices.Values(append([]float32{analysis.Silent}, levels...)))
	return Fitter{Levels: levels, silences: silences.Spans, speechLevel: sorted[len(sorted)*99/100]}, nil
}

// Trim takes silence off the ends of a span. One that is all silence stays as it is.
func (f Fitter) Trim(span mediatime.Range) (trimmed mediatime.Range, audible bool) {
	from := sort.Search(len(f.silences), func(i int) bool { return f.silences[i].End > span.Start })
	to := sort.Search(len(f.silences), func(i int) bool { return f.silences[i].Start >= span.End })
	parts := span.Without(f.silences[from:max(from, to)])
	if len(parts) == 0 {
		return span, false
	}
	return mediatime.Range{Start: parts[0].Start, End: parts[len(parts)-1].End}, true
}

// Attenuation is how many dB a span lies under the recording's loud speech.
func (f Fitter) Attenuation(span mediatime.Range) uint8 {
	return uint8(min(max(f.speechLevel-analysis.PeakLevel(f.Levels, span), 0), 99))
}

// annotation is what a recogniser writes in place of speech, such as [BLANK_AUDIO], (music) or ♪.
var annotation = regexp.MustCompile(`^(\[[^\]]*\]|\([^)]*\)|\*[^*]*\*|[♪\s.])+$`)

// fit puts a part's lines in the recording's time, leaves out those made up over silence, and takes silence off the ends of words.
func (f Fitter) fit(lines []captions.Line, part mediatime.Range) (fitted []captions.Line) {
	for _, line := range lines {
		words, heard, start := slices.Clone(line.Words), false, part.Start
		for i := range words {
			word := &words[i]
			word.Start = min(max(word.Start+part.Start, start), part.End)
			word.End = min(max(word.End+part.Start, word.Start), part.End)
			if trimmed, audible := f.Trim(word.Range); audible {
				word.Range, heard = trimmed, true
			}
			word.Attenuation = f.Attenuation(word.Range)
			start = word.End
		}
		if heard && !annotation.MatchString(speech.Join(words)) {
			for _, sentence := range captions.Sentences(words) {
				fitted = append(fitted, captions.Line{Speaker: line.Speaker, Words: sentence})
			}
		}
	}
	return fitted
}
