package transcripts

import (
	"cmp"
	"context"
	"slices"
	"sort"

	"caskfilm/captions"
	"caskfilm/film/edit"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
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
	return cutSpeech(ctx, c, w, speechCut{clip: w.ClipID, on: w.TimelineArg, mark: mark})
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
