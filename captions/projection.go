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

// Read returns a reader.
func (s *Set) Read(cut *timeline.Set) *Reader {
	return &Reader{
		Set: s, timelines: cut,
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
	// JoinedClip is the clip that plays it, with any splits around it healed. Its id is that of the part which has the word.
	JoinedClip *timeline.Placed
	Clip       id.Clip
}

// inTimelineTime returns the word in timeline time.
func (s TimelineWord) inTimelineTime() speech.Word {
	word := *s.Word
	word.Range = s.Span
	return word
}

// SameSpeaker reports whether two words can belong to one caption.
func (s TimelineWord) SameSpeaker(other TimelineWord) bool {
	return s.Line.Speaker == other.Line.Speaker && (s.Line.Speaker != "" || s.JoinedClip.Track == other.JoinedClip.Track && (s.JoinedClip.Nested == "" || s.Line.Asset == other.Line.Asset))
}

// maxTimelineWords bounds what timelines nested many times in one another can come to.
const maxTimelineWords = 2_000_000

// Speech lists the words that are heard in a timeline, in the order that they are read. Music, and clips that are muted or run backwards, have none.
func (r *Reader) Speech(film id.Timeline) (said []TimelineWord) {
	if known, ok := r.speech[film]; ok || r.Lines.Len() == 0 {
		return known
	}
	voices := 0
	for _, track := range r.timelines.TracksOf(film) {
		before := len(said)
		clips := slices.DeleteFunc(r.timelines.ClipsIn(track.ID, timeline.Always), func(c timeline.Placed) bool {
			return track.Kind == timeline.Music || c.Reverse || !c.Outputs(effect.Sound, track)
		})
		for _, parts := range groupThroughEdits(clips) {
			if len(said) < maxTimelineWords {
				said = r.projectClip(said, parts)
			}
		}
		voices += min(len(said)-before, 1)
	}
	if voices > 1 {
		slices.SortStableFunc(said, func(a, b TimelineWord) int { return cmp.Compare(a.Span.Start, b.Span.Start) })
		said = removeBleed(said)
	}
	r.speech[film] = groupBySpeaker(said)
	return r.speech[film]
}

// groupThroughEdits groups a track's clips into shots, each the parts that splits have made of it.
func groupThroughEdits(clips []timeline.Placed) (shots [][]timeline.Placed) {
	for from, to := 0, 1; from < len(clips); from, to = to, to+1 {
		for to < len(clips) && clips[to-1].ContinuesInto(clips[to]) {
			to++
		}
		shots = append(shots, clips[from:to])
	}
	return shots
}

func joinParts(parts []timeline.Placed) timeline.Placed {
	return parts[0].Part(mediatime.Range{Start: parts[0].Start, End: parts[len(parts)-1].End()})
}

// projectClip adds the words of the parts of one shot.
func (r *Reader) projectClip(said []TimelineWord, parts []timeline.Placed) []TimelineWord {
	shot := joinParts(parts)
	if shot.Nested != "" {
		return projectNest(said, r.Speech(shot.Nested), parts)
	}
	words, window := r.Words(shot.Asset), shot.SourceRange()
	for _, word := range words[wordsBefore(words, window.Start):wordsBefore(words, window.End)] {
		said = append(said, placeWord(word, word.Range, &shot, parts))
	}
	return said
}

func projectNest(said, inner []TimelineWord, parts []timeline.Placed) []TimelineWord {
	shot := joinParts(parts)
	window := shot.SourceRange()
	for _, word := range inner {
		if window.Contains(word.middle()) {
			said = append(said, placeWord(word.WordRef, word.Span, &shot, parts))
		}
	}
	return said
}

// placeWord returns a word that has a span in a shot's source.
func placeWord(word WordRef, source mediatime.Range, shot *timeline.Placed, parts []timeline.Placed) TimelineWord {
	middle := shot.TimeOf((source.Start + source.End) / 2)
	part := sort.Search(len(parts)-1, func(i int) bool { return parts[i].End() > middle })
	span := mediatime.Range{Start: max(shot.TimeOf(source.Start), shot.Start), End: min(shot.TimeOf(source.End), shot.End())}
	return TimelineWord{WordRef: word, Span: span, JoinedClip: shot, Clip: parts[part].ID}
}

// removeBleed leaves out what one microphone overhears of another's speaker: words that are much fainter than those beside them, or the same and no louder.
func removeBleed(said []TimelineWord) (kept []TimelineWord) {
	const reach, slack, overheard = 12, 150 * mediatime.Millisecond, 9 // words, time and dB
	for i, word := range said {
		echo, near := false, mediatime.Range{Start: word.Span.Start - slack, End: word.Span.End + slack}
		for j := max(i-reach, 0); j < min(i+reach, len(said)) && !echo; j++ {
			if other := said[j]; other.JoinedClip.Track != word.JoinedClip.Track && near.Overlaps(other.Span) {
				fainter := int(word.Faint) - int(other.Faint)
				echo = fainter >= overheard || (fainter > 0 || fainter == 0 && j < i) && word.Span.Overlaps(other.Span) && word.Plain() == other.Plain()
			}
		}
		if !echo {
			kept = append(kept, word)
		}
	}
	return kept
}

// groupBySpeaker keeps each speaker's phrase together where two talk at once.
func groupBySpeaker(said []TimelineWord) []TimelineWord {
	const breath = 400 * mediatime.Millisecond
	for i := 1; i < len(said); i++ {
		if last := said[i-1]; !last.SameSpeaker(said[i]) && !last.EndsSentence() {
			for j := i + 1; j < len(said) && said[j].Span.Start < last.Span.End+breath; j++ {
				if next := said[j]; last.SameSpeaker(next) {
					copy(said[i+1:j+1], said[i:j])
					said[i] = next
					break
				}
			}
		}
	}
	return said
}

func (s TimelineWord) middle() mediatime.Ticks { return (s.Span.Start + s.Span.End) / 2 }
