package recognise

import (
	"regexp"
	"slices"
	"sort"

	"caskfilm/captions"
	"caskfilm/library/analysis"
	"caskfilm/media/mediatime"
	"caskfilm/media/speech"
)

// aligner fits the times that a recogniser gives to the sound itself.
type aligner struct {
	levels   []float32
	silences []mediatime.Range
	// speechLevel is the level of the recording's loud speech, in dB.
	speechLevel float32
}

func newAligner(levels []float32, silences []mediatime.Range) aligner {
	sorted := slices.Sorted(slices.Values(append([]float32{analysis.Silent}, levels...)))
	return aligner{levels: levels, silences: silences, speechLevel: sorted[len(sorted)*99/100]}
}

// audibleParts returns the parts of a span that are not silent.
func (a aligner) audibleParts(span mediatime.Range) []mediatime.Range {
	from := sort.Search(len(a.silences), func(i int) bool { return a.silences[i].End > span.Start })
	to := sort.Search(len(a.silences), func(i int) bool { return a.silences[i].Start >= span.End })
	return span.Without(a.silences[from:max(from, to)])
}

// annotation is what a recogniser writes in place of speech, such as [BLANK_AUDIO], (music) or ♪.
var annotation = regexp.MustCompile(`^(\[[^\]]*\]|\([^)]*\)|\*[^*]*\*|[♪\s.])+$`)

// align puts a part's lines in the recording's time, leaves out those made up over silence, and takes silence off the ends of words.
func (a aligner) align(lines []captions.Line, part mediatime.Range) (aligned []captions.Line) {
	for _, line := range lines {
		words, heard, start := slices.Clone(line.Words), false, part.Start
		for i := range words {
			word := &words[i]
			word.Start = min(max(word.Start+part.Start, start), part.End)
			word.End = min(max(word.End+part.Start, word.Start), part.End)
			if audible := a.audibleParts(word.Range); len(audible) > 0 {
				word.Start, word.End = audible[0].Start, audible[len(audible)-1].End
				heard = true
			}
			word.Attenuation = uint8(min(max(a.speechLevel-analysis.PeakLevel(a.levels, word.Range), 0), 99))
			start = word.End
		}
		if heard && !annotation.MatchString(speech.Join(words)) {
			for _, sentence := range captions.Sentences(words) {
				aligned = append(aligned, captions.Line{Speaker: line.Speaker, Words: sentence})
			}
		}
	}
	return aligned
}
