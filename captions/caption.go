package captions

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"caskfilm/internal/id"
	"caskfilm/media/draw"
	"caskfilm/media/mediatime"
	"caskfilm/media/speech"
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

// Text has a new line where the caption does.
func (s Caption) Text() string {
	var lines []string
	for _, line := range s.Lines {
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
	// A caption stays for linger after its last word, or until it has had its least time; and on to the next if that is within bridge.
	linger, minSpokenTime, maxBridgedGap = 350 * mediatime.Millisecond, mediatime.Second, 300 * mediatime.Millisecond
	// No caption reaches across a pause this long.
	passagePause = 700 * mediatime.Millisecond
)

// Captions lists the captions that are on screen in a span of a film, in order of start. They are the same whatever the span.
func (r *Reader) Captions(content Content, film timeline.Timeline, span mediatime.Range, ruler *draw.Measurer) (shown []Caption) {
	track, said, style := content.Track, content.words, content.Track.Style.Resolved()
	cased := style.Casing(track.Language)
	w := wrapper{Wrap: track.FullWrap(), breaks: track.Breaks, width: func(text string) float64 { return ruler.Width(cased(text)) }, maxWidth: style.MaxLineWidth(film.Format.Size())}
	for _, cue := range content.cues {
		if cue.Span().Overlaps(span) {
			shown = append(shown, Caption{ID: cue.ID, Span: cue.Span(), Lines: w.wrapCue(cue), Top: cue.Top})
		}
	}
	nextTaken := content.blockedSpanFinder(r.timelines.Duration(film.ID))
	for from, to := 0, 0; from < len(said); from = to {
		to = from + passageLength(said[from:], track.Breaks)
		last, until := said[to-1], nextTaken(said[to-1].middle()).Start
		if to < len(said) && said[to].Span.Start >= last.middle() { // otherwise the two are talking at once, and both are shown
			until = min(until, said[to].Span.Start)
		}
		if track.Timeline != film.ID { // a nest's captions end with it
			until = min(until, last.JoinedClip.End())
		}
		if (mediatime.Range{Start: said[from].Span.Start, End: last.Span.End + minSpokenTime + maxBridgedGap}).Overlaps(span) {
			shown = append(shown, w.wrapSpeech(track.ID, said[from:to], until)...)
		}
	}
	for i := range shown {
		shown[i].Language = ruler.Language()
	}
	slices.SortStableFunc(shown, func(a, b Caption) int { return cmp.Compare(a.Span.Start, b.Span.Start) })
	return slices.DeleteFunc(shown, func(s Caption) bool { return !s.Span.Overlaps(span) })
}

// passageLength returns how many words there are up to where a caption must end. Passages are wrapped apart, so a correction changes only its own.
func passageLength(said []TimelineWord, breaks map[id.Word]bool) int {
	for i := 1; i < len(said); i++ {
		word, next := said[i-1], said[i]
		starts, told := breaks[next.ID]
		pause := next.Span.Start - word.Span.End
		if next.EndsSentence() && !word.EndsSentence() { // a last word is worth waiting for
			pause /= 2
		}
		ends := pause >= passagePause || word.EndsSentence() && next.Span.Start-said[0].Span.Start >= minSpokenTime
		if starts || !word.SameSpeaker(next) || ends && !told {
			return i
		}
	}
	return len(said)
}

func (w wrapper) wrapSpeech(track id.Captions, said []TimelineWord, until mediatime.Ticks) (shown []Caption) {
	words := make([]speech.Word, len(said))
	for i := range said {
		words[i] = said[i].inTimelineTime()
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
		shown, from = append(shown, Caption{ID: name, Span: span, Lines: passage.lines(from, to), Spoken: said[from:to]}), to
	}
	return shown
}

// wrapCue keeps a cue's own lines, and breaks one again only if it is too wide for the frame.
func (w wrapper) wrapCue(cue Cue) (lines [][]speech.Word) {
	var counts []int
	var tokens []speech.Token
	for line := range strings.Lines(cue.Text) {
		own := speech.Tokenise(line)
		counts, tokens = append(counts, len(own)), append(tokens, own...)
	}
	w.Characters = math.MaxInt
	from, words := 0, w.measure(speech.Spread(tokens, cue.Span()))
	for _, count := range counts {
		if count > 0 {
			lines, from = append(lines, words.lines(from, from+count)...), from+count
		}
	}
	return lines
}
