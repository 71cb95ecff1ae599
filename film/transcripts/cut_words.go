package transcripts

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"sort"

	"caskfilm/captions"
	"caskfilm/film/clips"
	"caskfilm/film/edit"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/internal/lists"
	"caskfilm/library/analysis"
	"caskfilm/media/mediatime"
	"caskfilm/media/speech"
)

// WordRange is some words in a row in the script.
type WordRange struct {
	From id.Word `json:"from" doc:"Like word_120, or 120."`
	To   id.Word `json:"to,omitempty" doc:"The last to go. Default: from alone."`
}

// CutWordsArgs says which words to cut out of a timeline.
type CutWordsArgs struct {
	Ranges []WordRange `json:"ranges"`
	ClipID id.Clip     `json:"clip_id,omitempty" doc:"Where footage is used twice, the clip that plays from."`
	edit.TimelineArg
}

// CutWords takes words out of a timeline, and closes it up.
func CutWords(ctx context.Context, c edit.Call, w CutWordsArgs) (edit.Report, error) {
	if len(w.Ranges) == 0 {
		return edit.Report{}, fault.Invalid("ranges is empty; script_get gives the words' ids")
	}
	mark := func(reader *captions.Reader, spoken []captions.TimelineWord, remove []bool) error {
		places := map[id.Word][]int{}
		for _, r := range w.Ranges {
			places[r.From.Full()], places[r.To.Full()] = []int{}, []int{}
		}
		for i, word := range spoken {
			if found, wanted := places[word.ID]; wanted {
				places[word.ID] = append(found, i)
			}
		}
		for _, r := range w.Ranges {
			from, to, err := locateRange(reader, spoken, places, r, w.ClipID)
			if err != nil {
				return err
			}
			for i := from; i <= to; i++ {
				remove[i] = true
			}
		}
		return nil
	}
	return cutSpeech(ctx, c, w, w.ClipID, w.TimelineArg, mark)
}

func locateRange(
	reader *captions.Reader, spoken []captions.TimelineWord, places map[id.Word][]int, r WordRange, clip id.Clip,
) (from, to int, err error) {
	first, last := r.From.Full(), cmp.Or(r.To, r.From).Full()
	for _, name := range []id.Word{first, last} {
		if len(places[name]) == 0 {
			word, err := reader.FindWord(name)
			if err == nil {
				err = fault.New(fault.NotFound, "%s (%q) is not heard in this timeline: it has been cut already, or its clip is muted", name, word.Text)
			}
			return 0, 0, err
		}
	}
	starts, clips := places[first], fault.List(places[first], 10, func(i int) string { return string(spoken[i].Clip) })
	if len(starts) > 1 {
		starts = slices.DeleteFunc(slices.Clone(starts), func(i int) bool { return spoken[i].Clip != clip })
		if len(starts) != 1 {
			return 0, 0, fault.Invalid("%s is heard more than once, in %s; give clip_id to say which", first, clips)
		}
	}
	next := sort.SearchInts(places[last], starts[0])
	if next == len(places[last]) {
		return 0, 0, fault.Invalid("%s comes before %s in the script; from is the first word to go and to the last", last, first)
	}
	return starts[0], places[last][next], nil
}

// wordMarker sets remove for each word that is to be cut out.
type wordMarker func(reader *captions.Reader, spoken []captions.TimelineWord, remove []bool) error

// cutSpeech cuts out the words that a function marks.
func cutSpeech(ctx context.Context, c edit.Call, query any, in id.Clip, on edit.TimelineArg, mark wordMarker) (edit.Report, error) {
	return c.EditAfterAnalysis(ctx, query, func(ctx context.Context, s edit.Analysis) (func(*edit.Edit) error, error) {
		if in != "" {
			clip, err := s.Timelines.FindClip(in)
			if err != nil {
				return nil, err
			}
			on.TimelineID = s.Timelines.TimelineOf(clip.Track).ID
		}
		subject, err := s.Subject(on.TimelineID)
		if err != nil {
			return nil, err
		}
		reader := s.Reader()
		spoken := reader.Speech(subject.Timeline.ID)
		if len(spoken) == 0 {
			return nil, fault.New(fault.NothingToDo, "the timeline has no words; clip_transcribe its speech first")
		}
		remove := make([]bool, len(spoken))
		if err := mark(reader, spoken, remove); err != nil {
			return nil, err
		}
		var cuts []mediatime.Range
		var texts []string
		level := levelsOf(ctx, s)
		for from, to := 0, 1; from < len(spoken); from, to = to, to+1 {
			for to < len(spoken) && remove[to] == remove[from] {
				to++
			}
			if !remove[from] {
				continue
			}
			if track := s.Timelines.TrackOf(spoken[from].JoinedClip.Clip); !track.FollowsRipples() {
				return nil, fault.New(fault.Locked, "%s has these words, and is locked or does not follow ripples; track_set_locked changes that", track.Name)
			}
			cuts = append(cuts, captions.CutRange(spoken, from, to, subject.Timeline.Format.Rate.Frame(), level))
			texts = append(texts, quoteEnds(spoken[from:to]))
		}
		return func(e *edit.Edit) error {
			clips.ExtractAll(e, e.Timelines.SyncLocked(subject.Timeline.ID), mediatime.Union(cuts))
			e.Note("Cut out: %s.", cmp.Or(fault.List(texts, 40, lists.Identity), "nothing"))
			return nil
		}, ctx.Err()
	})
}

// quoteEnds shows both ends of some words, so that a slip in an id is seen.
func quoteEnds(words []captions.TimelineWord) string {
	const each = 5
	if len(words) > 2*each {
		return fmt.Sprintf("“%s … %s”", speech.Join(words[:each]), speech.Join(words[len(words)-each:]))
	}
	return "“" + speech.Join(words) + "”"
}

// levelsOf measures each word's own file. One that cannot be read just now is cut by its words' times alone.
func levelsOf(ctx context.Context, s edit.Analysis) captions.LevelFunc {
	levels := map[id.Asset][]float32{}
	return func(near captions.TimelineWord, at mediatime.Ticks) float64 {
		if _, known := levels[near.Line.Asset]; !known {
			levels[near.Line.Asset] = nil
			if source, err := s.SourceOf(ctx, near.Line.Asset); err == nil {
				levels[near.Line.Asset], _ = s.Levels(ctx, source)
			}
		}
		time := near.Middle() + near.JoinedClip.PlayedBy(at) - near.JoinedClip.PlayedBy((near.Span.Start+near.Span.End)/2)
		return float64(analysis.PeakLevel(levels[near.Line.Asset], mediatime.Span(time-analysis.LevelStep, 2*analysis.LevelStep-1)))
	}
}
