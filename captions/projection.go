package captions

import (
	"cmp"
	"slices"
	"sort"

	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/media/effect"
	"caskfilm/media/mediatime"
	"caskfilm/media/speech"
	"caskfilm/timeline"
)

// Reader projects words through one state's clips. It remembers what it has worked out, and is for one goroutine.
type Reader struct {
	*Set
	timelines *timeline.Set
	words     map[id.Asset][]WordRef
	speech    map[id.Timeline][]TimelineWord
	nests     map[id.Timeline][][]timeline.Placed
	contents  map[contentKey]Content
}

// Read returns a reader of the words as some timelines play them.
func (s *Set) Read(timelines *timeline.Set) *Reader {
	return &Reader{
		Set: s, timelines: timelines,
		speech: map[id.Timeline][]TimelineWord{}, nests: map[id.Timeline][][]timeline.Placed{}, contents: map[contentKey]Content{},
	}
}

// Words lists an asset's words in order of time.
func (r *Reader) Words(asset id.Asset) []WordRef {
	if r.words == nil {
		r.words = map[id.Asset][]WordRef{}
		for line := range r.Lines.Values() {
			r.words[line.Asset] = append(r.words[line.Asset], line.Refs()...)
		}
		for _, refs := range r.words {
			slices.SortStableFunc(refs, func(a, b WordRef) int { return cmp.Compare(a.Middle(), b.Middle()) })
		}
	}
	return r.words[asset]
}

func wordsBefore(words []WordRef, at mediatime.Ticks) int {
	return sort.Search(len(words), func(i int) bool { return words[i].Middle() >= at })
}

// FindWord returns the word with an id, which may be given as its number alone.
func (r *Reader) FindWord(name id.Word) (WordRef, error) {
	name = name.Full()
	for line := range r.Lines.Values() {
		if i := slices.IndexFunc(line.Words, func(w speech.Word) bool { return w.ID == name }); i >= 0 {
			return WordRef{&line.Words[i], &line}, nil
		}
	}
	return WordRef{}, fault.New(fault.NotFound, "there is no word %.80q; script_get and transcript_search give the ids", name)
}

// TimelineWord is a word as a timeline plays it.
type TimelineWord struct {
	WordRef
	Span mediatime.Range
	// JoinedClip is the clip that plays it, joined across any through edits. Clip is the part of that which has the word.
	JoinedClip *timeline.Placed
	Clip       id.Clip
}

func (w TimelineWord) middle() mediatime.Ticks { return (w.Span.Start + w.Span.End) / 2 }

func (w TimelineWord) inTimelineTime() speech.Word {
	word := *w.Word
	word.Range = w.Span
	return word
}

// SameSpeaker reports whether two words can belong to one caption.
func (w TimelineWord) SameSpeaker(other TimelineWord) bool {
	if w.Line.Speaker != "" || other.Line.Speaker != "" {
		return w.Line.Speaker == other.Line.Speaker
	}
	return w.JoinedClip.Track == other.JoinedClip.Track && (w.JoinedClip.Nested == "" || w.Line.Asset == other.Line.Asset)
}

// maxTimelineWords bounds what timelines nested many times in one another can come to.
const maxTimelineWords = 2_000_000

// Speech lists the words that are heard in a timeline, in the order that they are read.
// Music, and clips that are muted or run backwards, have none.
func (r *Reader) Speech(film id.Timeline) (spoken []TimelineWord) {
	if known, ok := r.speech[film]; ok || r.Lines.Len() == 0 {
		return known
	}
	voices := 0
	for _, track := range r.timelines.TracksOf(film) {
		before := len(spoken)
		clips := slices.DeleteFunc(r.timelines.ClipsIn(track.ID, timeline.Always), func(c timeline.Placed) bool {
			return track.Kind == timeline.Music || c.Reverse || !c.Outputs(effect.Sound, track)
		})
		for _, parts := range groupThroughEdits(clips) {
			if len(spoken) < maxTimelineWords {
				spoken = r.projectClip(spoken, parts)
			}
		}
		voices += min(len(spoken)-before, 1)
	}
	if voices > 1 {
		slices.SortStableFunc(spoken, func(a, b TimelineWord) int { return cmp.Compare(a.Span.Start, b.Span.Start) })
		spoken = removeBleed(spoken)
	}
	r.speech[film] = groupBySpeaker(spoken)
	return r.speech[film]
}

// groupThroughEdits groups those of a track's clips that play on into one another, as the parts of a split clip do.
func groupThroughEdits(clips []timeline.Placed) (groups [][]timeline.Placed) {
	for from, to := 0, 1; from < len(clips); from, to = to, to+1 {
		for to < len(clips) && clips[to-1].ContinuesInto(clips[to]) {
			to++
		}
		groups = append(groups, clips[from:to])
	}
	return groups
}

func joinParts(parts []timeline.Placed) timeline.Placed {
	return parts[0].Part(mediatime.Range{Start: parts[0].Start, End: parts[len(parts)-1].End()})
}

// projectClip adds the words of one such group.
func (r *Reader) projectClip(spoken []TimelineWord, parts []timeline.Placed) []TimelineWord {
	joined := joinParts(parts)
	if joined.Nested != "" {
		return projectNest(spoken, r.Speech(joined.Nested), parts)
	}
	words, window := r.Words(joined.Asset), joined.SourceRange()
	for _, word := range words[wordsBefore(words, window.Start):wordsBefore(words, window.End)] {
		spoken = append(spoken, placeWord(word, word.Range, &joined, parts))
	}
	return spoken
}

func projectNest(spoken, inner []TimelineWord, parts []timeline.Placed) []TimelineWord {
	joined := joinParts(parts)
	window := joined.SourceRange()
	for _, word := range inner {
		if window.Contains(word.middle()) {
			spoken = append(spoken, placeWord(word.WordRef, word.Span, &joined, parts))
		}
	}
	return spoken
}

// placeWord puts a word on the timeline, given its span in a clip's source.
func placeWord(word WordRef, source mediatime.Range, joined *timeline.Placed, parts []timeline.Placed) TimelineWord {
	middle := joined.TimeOf((source.Start + source.End) / 2)
	part := sort.Search(len(parts)-1, func(i int) bool { return parts[i].End() > middle })
	span := mediatime.Range{Start: max(joined.TimeOf(source.Start), joined.Start), End: min(joined.TimeOf(source.End), joined.End())}
	return TimelineWord{WordRef: word, Span: span, JoinedClip: joined, Clip: parts[part].ID}
}

// removeBleed leaves out what one microphone overhears of another's speaker:
// words that are much fainter than those beside them, or the same and no louder.
func removeBleed(spoken []TimelineWord) (kept []TimelineWord) {
	const reach, slack, overheard = 12, 150 * mediatime.Millisecond, 9 // words, time and dB
	for i, word := range spoken {
		near := mediatime.Range{Start: word.Span.Start - slack, End: word.Span.End + slack}
		bleed := false
		for j := max(i-reach, 0); j < min(i+reach, len(spoken)) && !bleed; j++ {
			if other := spoken[j]; other.JoinedClip.Track != word.JoinedClip.Track && near.Overlaps(other.Span) {
				fainter := int(word.Attenuation) - int(other.Attenuation)
				yields := fainter > 0 || fainter == 0 && j < i
				bleed = fainter >= overheard || yields && word.Span.Overlaps(other.Span) && word.Plain() == other.Plain()
			}
		}
		if !bleed {
			kept = append(kept, word)
		}
	}
	return kept
}

// groupBySpeaker keeps each speaker's phrase together where two talk at once.
func groupBySpeaker(spoken []TimelineWord) []TimelineWord {
	const breath = 400 * mediatime.Millisecond
	for i := 1; i < len(spoken); i++ {
		if last := spoken[i-1]; !last.SameSpeaker(spoken[i]) && !last.EndsSentence() {
			for j := i + 1; j < len(spoken) && spoken[j].Span.Start < last.Span.End+breath; j++ {
				if next := spoken[j]; last.SameSpeaker(next) {
					copy(spoken[i+1:j+1], spoken[i:j])
					spoken[i] = next
					break
				}
			}
		}
	}
	return spoken
}
