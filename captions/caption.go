package captions

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"caskfilm/internal/id"
	"caskfilm/media/mediatime"
	"caskfilm/media/speech"
	"caskfilm/media/typeset"
	"caskfilm/timeline"
)

// Caption is a caption as it appears. Its words' times are the timeline's.
type Caption struct {
	// ID is a cue's own, or for speech the track's and the first word's, as in captions_1/word_12.
	ID    id.Cue
	Span  mediatime.Range
	Lines [][]speech.Word
	Top   bool
	// Language is the one whose glyphs it is set in.
	Language speech.Language
	// Spoken is the speech that it shows, and is empty for a cue.
	Spoken []TimelineWord
}

// Text returns the caption's words, with a line feed where it breaks.
func (c Caption) Text() string {
	var lines []string
	for _, line := range c.Lines {
		lines = append(lines, speech.Join(line))
	}
	return strings.Join(lines, "\n")
}

// SplitCaptionID splits the id of a caption that shows speech. For a cue's, the word is empty.
func SplitCaptionID(name id.Cue) (id.Captions, id.Word) {
	track, word, _ := strings.Cut(string(name), "/")
	return id.Captions(track), id.Word(word)
}

const (
	// A caption of speech stays this long after its last word, and for at least minSpokenTime in all.
	linger        = 350 * mediatime.Millisecond
	minSpokenTime = mediatime.Second
	// A shorter gap before the next caption is closed.
	maxBridgedGap = 300 * mediatime.Millisecond
	// No caption reaches across a pause this long.
	passagePause = 700 * mediatime.Millisecond
)

// Captions lists the captions that are on screen in a span of a film, in order of start. They are the same whatever the span.
func (r *Reader) Captions(content Content, film timeline.Timeline, span mediatime.Range, measurer *typeset.Measurer) (shown []Caption) {
	track, spoken, style := content.Track, content.words, content.Track.Style.Resolved()
	cased := style.Casing(track.Language)
	w := wrapper{
		Wrap:     track.FullWrap(),
		breaks:   track.Breaks,
		width:    func(text string) float64 { return measurer.Width(cased(text)) },
		maxWidth: style.MaxLineWidth(film.Format.Size()),
	}
	for _, cue := range content.cues {
		if cue.Span().Overlaps(span) {
			shown = append(shown, Caption{ID: cue.ID, Span: cue.Span(), Lines: w.wrapCue(cue), Top: cue.Top})
		}
	}
	nextBlocked := content.blockedSpanFinder(r.timelines.Duration(film.ID))
	for from, to := 0, 0; from < len(spoken); from = to {
		to = from + passageLength(spoken[from:], track.Breaks)
		last := spoken[to-1]
		until := nextBlocked(last.middle()).Start
		if to < len(spoken) && spoken[to].Span.Start >= last.middle() { // otherwise the two are talking at once, and both are shown
			until = min(until, spoken[to].Span.Start)
		}
		if track.Timeline != film.ID { // a nest's captions end with it
			until = min(until, last.JoinedClip.End())
		}
		if (mediatime.Range{Start: spoken[from].Span.Start, End: last.Span.End + minSpokenTime + maxBridgedGap}).Overlaps(span) {
			shown = append(shown, w.wrapSpeech(track.ID, spoken[from:to], until)...)
		}
	}
	for i := range shown {
		shown[i].Language = measurer.Language()
	}
	slices.SortStableFunc(shown, func(a, b Caption) int { return cmp.Compare(a.Span.Start, b.Span.Start) })
	return slices.DeleteFunc(shown, func(s Caption) bool { return !s.Span.Overlaps(span) })
}

// passageLength returns how many words there are up to where a caption must end.
// Passages are wrapped apart, so a correction changes only its own.
func passageLength(spoken []TimelineWord, breaks map[id.Word]bool) int {
	for i := 1; i < len(spoken); i++ {
		word, next := spoken[i-1], spoken[i]
		starts, forced := breaks[next.ID]
		pause := next.Span.Start - word.Span.End
		if next.EndsSentence() && !word.EndsSentence() { // a last word is worth waiting for
			pause /= 2
		}
		ends := pause >= passagePause || word.EndsSentence() && next.Span.Start-spoken[0].Span.Start >= minSpokenTime
		if starts || !word.SameSpeaker(next) || ends && !forced {
			return i
		}
	}
	return len(spoken)
}

func (w wrapper) wrapSpeech(track id.Captions, spoken []TimelineWord, until mediatime.Ticks) (shown []Caption) {
	words := make([]speech.Word, len(spoken))
	for i := range spoken {
		words[i] = spoken[i].inTimelineTime()
	}
	from, passage := 0, w.measure(words)
	for _, to := range passage.captionEnds(until) {
		next := until
		if to < len(words) {
			next = words[to].Start
		}
		span := mediatime.Range{Start: words[from].Start, End: max(words[to-1].End+linger, words[from].Start+minSpokenTime)}
		if span.End+maxBridgedGap > next {
			span.End = next
		}
		name := id.Cue(string(track) + "/" + string(words[from].ID))
		shown = append(shown, Caption{ID: name, Span: span, Lines: passage.lines(from, to), Spoken: spoken[from:to]})
		from = to
	}
	return shown
}

// wrapCue keeps a cue's own lines, and breaks one again only if it is too wide for the frame.
func (w wrapper) wrapCue(cue Cue) (lines [][]speech.Word) {
	var counts []int
	var tokens []speech.Token
	for line := range strings.Lines(cue.Text) {
		own := speech.Tokenise(line)
		counts = append(counts, len(own))
		tokens = append(tokens, own...)
	}
	w.Characters = math.MaxInt
	from, words := 0, w.measure(speech.Spread(tokens, cue.Span()))
	for _, count := range counts {
		if count > 0 {
			lines = append(lines, words.lines(from, from+count)...)
			from += count
		}
	}
	return lines
}
