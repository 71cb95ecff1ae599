package captions

import (
	"cmp"
	"math"
	"slices"
	"sort"
	"strings"

	"caskfilm/internal/id"
	"caskfilm/media/draw"
	"caskfilm/media/mediatime"
	"caskfilm/media/speech"
	"caskfilm/timeline"
)

// Shown is a caption as it appears. Its words' times are the timeline's.
type Shown struct {
	// ID is a cue's own, or for speech the track's and the first word's, as in captions_1/word_12.
	ID    id.Cue
	Span  mediatime.Range
	Lines [][]speech.Word
	Top   bool
	// Said is the speech that it shows, and is empty for a cue.
	Said []Said
}

// Text has a new line where the caption does.
func (s Shown) Text() string {
	var lines []string
	for _, line := range s.Lines {
		lines = append(lines, speech.Join(line))
	}
	return strings.Join(lines, "\n")
}

// SpokenID splits the id of a caption that shows speech. For a cue's, the word is empty.
func SpokenID(name id.Cue) (id.Captions, id.Word) {
	track, word, _ := strings.Cut(string(name), "/")
	return id.Captions(track), id.Word(word)
}

const (
	// A caption stays for linger after its last word, or until it has had its least time; and on to the next if that is within bridge.
	linger, leastTime, bridge = 350 * mediatime.Millisecond, mediatime.Second, 300 * mediatime.Millisecond
	// No caption reaches across a pause this long.
	passagePause = 700 * mediatime.Millisecond
)

// Show lists the captions of a track that are on screen in a span, in order of start. They are the same whatever the span.
func (r *Reader) Show(track Track, film timeline.Timeline, span mediatime.Range, ruler *draw.Ruler) (shown []Shown) {
	style := track.Style.Full()
	cased := style.Casing(track.Language)
	w := wrapper{track.FullWrap(), track.Breaks, func(text string) float64 { return ruler.Width(cased(text)) }, style.Room(film.Format.Size())}
	cues, end := r.CuesOn(track.ID).All(), r.cut.Duration(film.ID)
	var taken []mediatime.Range
	for _, cue := range cues {
		if taken = append(taken, cue.Span()); cue.Span().Overlaps(span) {
			shown = append(shown, Shown{ID: cue.ID, Span: cue.Span(), Lines: w.written(cue), Top: cue.Top})
		}
	}
	if track.Spoken {
		taken = append(mediatime.Union(taken), mediatime.Range{Start: end, End: mediatime.Forever})
		nextTaken := func(at mediatime.Ticks) mediatime.Range {
			return taken[sort.Search(len(taken)-1, func(i int) bool { return taken[i].End > at })]
		}
		said := slices.DeleteFunc(slices.Clone(r.Speech(film.ID)), func(s Said) bool { return s.Uncaptioned || nextTaken(s.middle()).Contains(s.middle()) })
		for from, to := 0, 0; from < len(said); from = to {
			to = from + passageOf(said[from:], track.Breaks)
			last, until := said[to-1], nextTaken(said[to-1].middle()).Start
			if to < len(said) && said[to].Span.Start >= last.middle() { // otherwise the two are talking at once, and both are shown
				until = min(until, said[to].Span.Start)
			}
			if (mediatime.Range{Start: said[from].Span.Start, End: last.Span.End + leastTime + bridge}).Overlaps(span) {
				shown = append(shown, w.spoken(track.ID, said[from:to], until)...)
			}
		}
	}
	slices.SortStableFunc(shown, func(a, b Shown) int { return cmp.Compare(a.Span.Start, b.Span.Start) })
	return slices.DeleteFunc(shown, func(s Shown) bool { return !s.Span.Overlaps(span) })
}

// passageOf returns how many words there are up to where a caption must end. Passages are wrapped apart, so a correction changes only its own.
func passageOf(said []Said, breaks map[id.Word]bool) int {
	for i := 1; i < len(said); i++ {
		word, next := said[i-1], said[i]
		starts, told := breaks[next.ID]
		pause := next.Span.Start - word.Span.End
		if next.EndsSentence() && !word.EndsSentence() { // a last word is worth waiting for
			pause /= 2
		}
		ends := pause >= passagePause || word.EndsSentence() && next.Span.Start-said[0].Span.Start >= leastTime
		if starts || !word.SameVoice(next) || ends && !told {
			return i
		}
	}
	return len(said)
}

func (w wrapper) spoken(track id.Captions, said []Said, until mediatime.Ticks) (shown []Shown) {
	words := make([]speech.Word, len(said))
	for i := range said {
		words[i] = said[i].timed()
	}
	from := 0
	for _, to := range w.captions(words, until) {
		next := until
		if to < len(words) {
			next = words[to].Start
		}
		span := mediatime.Range{Start: words[from].Start, End: max(words[to-1].End+linger, words[from].Start+leastTime)}
		if span.End+bridge > next {
			span.End = next
		}
		lines, _ := w.lines(words[from:to])
		shown, from = append(shown, Shown{ID: id.Cue(string(track) + "/" + string(words[from].ID)), Span: span, Lines: lines, Said: said[from:to]}), to
	}
	return shown
}

// written keeps a cue's own lines, and breaks one again only if it is too wide for the frame.
func (w wrapper) written(cue Cue) (lines [][]speech.Word) {
	var counts []int
	var tokens []speech.Token
	for line := range strings.Lines(cue.Text) {
		own := speech.Tokenise(line)
		counts, tokens = append(counts, len(own)), append(tokens, own...)
	}
	words := speech.Spread(tokens, cue.Span())
	w.Characters = math.MaxInt
	for _, count := range counts {
		if count > 0 {
			own, _ := w.lines(words[:count])
			lines, words = append(lines, own...), words[count:]
		}
	}
	return lines
}
