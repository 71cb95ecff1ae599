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

// aligner holds what a recogniser says against the sound itself.
type aligner struct {
	levels   []float32
	silences []mediatime.Range
	// speechLevel is the level of the recording's loud speech, in dB.
	speechLevel float32
}

func newAligner(levels []float32, silences []mediatime.Range) aligner {
	sorted := slices.Sorted(slices.Values(append([]float32{analysis.Silent}, levels...)))
	return aligner{levels, silences, sorted[len(sorted)*99/100]}
}

// audibleParts returns the parts of a span that are not silent.
func (e aligner) audibleParts(span mediatime.Range) []mediatime.Range {
	from := sort.Search(len(e.silences), func(i int) bool { return e.silences[i].End > span.Start })
	to := sort.Search(len(e.silences), func(i int) bool { return e.silences[i].Start >= span.End })
	return span.Without(e.silences[from:max(from, to)])
}

// annotation is what a recogniser writes in place of speech, such as [BLANK_AUDIO], (music) or ♪.
var annotation = regexp.MustCompile(`^(\[[^\]]*\]|\([^)]*\)|\*[^*]*\*|[♪\s.])+$`)

// align puts a part's lines in the recording's time, leaves out those made up over silence, and takes silence off the ends of words.
func (e aligner) align(lines []captions.Line, part mediatime.Range) (settled []captions.Line) {
	for _, line := range lines {
		words, heard, start := slices.Clone(line.Words), false, part.Start
		for i := range words {
			word := &words[i]
			word.Start = min(max(word.Start+part.Start, start), part.End)
			word.End = min(max(word.End+part.Start, word.Start), part.End)
			if sounding := e.audibleParts(word.Range); len(sounding) > 0 {
				word.Start, word.End, heard = sounding[0].Start, sounding[len(sounding)-1].End, true
			}
			word.Faint, start = uint8(min(max(e.speechLevel-analysis.PeakLevel(e.levels, word.Range), 0), 99)), word.End
		}
		if heard && !annotation.MatchString(speech.Join(words)) {
			for _, sentence := range captions.Sentences(words) {
				settled = append(settled, captions.Line{Speaker: line.Speaker, Words: sentence})
			}
		}
	}
	return settled
}
