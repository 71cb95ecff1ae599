package transcripts

import (
	"cmp"
	"context"
	"fmt"

	"caskfilm/captions"
	"caskfilm/film/clips"
	"caskfilm/film/edit"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/internal/lists"
	"caskfilm/media/mediatime"
	"caskfilm/media/speech"
	"caskfilm/timeline"
)

// speechCut says which words to cut out of a timeline.
type speechCut struct {
	on   edit.TimelineArg
	clip id.Clip
	// mark sets remove for each word that is to go.
	mark func(reader *captions.Reader, spoken []captions.TimelineWord, remove []bool) error
	// byEar has hesitations that were not written down added to the transcripts first.
	byEar bool
}

// cutSpeech listens for the true edges of the words to be cut and of those beside them, stores these, and cuts between them.
func cutSpeech(ctx context.Context, c edit.Call, query any, cut speechCut) (edit.Report, error) {
	return c.EditWhenAnalysed(ctx, query, func(ctx context.Context, s edit.Analysis) (func(*edit.Edit) error, error) {
		marked, err := cut.markIn(s.View)
		if err != nil {
			return nil, err
		}
		heard, err := listen(ctx, s, cut, marked)
		if err != nil {
			return nil, err
		}
		return func(e *edit.Edit) error {
			heard.store(e)
			marked, err := cut.markIn(e.View)
			if err != nil {
				return err
			}
			return marked.extract(e, heard.level)
		}, nil
	})
}

// markedSpeech is a timeline's words, and which of them are to go.
type markedSpeech struct {
	timeline timeline.Timeline
	spoken   []captions.TimelineWord
	remove   []bool
}

func (cut speechCut) markIn(v edit.View) (markedSpeech, error) {
	if cut.clip != "" {
		clip, err := v.Timelines.FindClip(cut.clip)
		if err != nil {
			return markedSpeech{}, err
		}
		cut.on.TimelineID = v.Timelines.TimelineOf(clip.Track).ID
	}
	subject, err := v.Subject(cut.on.TimelineID)
	if err != nil {
		return markedSpeech{}, err
	}
	reader := v.Reader()
	spoken := reader.Speech(subject.Timeline.ID)
	if len(spoken) == 0 {
		return markedSpeech{}, fault.New(fault.NothingToDo, "the timeline has no words; clip_transcribe its speech first")
	}
	marked := markedSpeech{timeline: subject.Timeline, spoken: spoken, remove: make([]bool, len(spoken))}
	return marked, cut.mark(reader, spoken, marked.remove)
}

// runs yields where each run of words that are to go starts and ends.
func (m markedSpeech) runs(yield func(from, to int) bool) {
	for from, to := 0, 1; from < len(m.spoken); from, to = to, to+1 {
		for to < len(m.spoken) && m.remove[to] == m.remove[from] {
			to++
		}
		if m.remove[from] && !yield(from, to) {
			return
		}
	}
}

func (m markedSpeech) extract(e *edit.Edit, level captions.LevelFunc) error {
	var cuts []mediatime.Range
	var texts []string
	for from, to := range m.runs {
		if track := e.Timelines.TrackOf(m.spoken[from].JoinedClip.Clip); !track.FollowsRipples() {
			return fault.New(fault.Locked, "%s has these words, and is locked or does not follow ripples; track_set_locked changes that", track.Name)
		}
		cuts = append(cuts, captions.CutRange(m.spoken, from, to, m.timeline.Format.Rate.Frame(), level))
		texts = append(texts, quoteEnds(m.spoken[from:to]))
	}
	clips.ExtractAll(e, e.Timelines.SyncLocked(m.timeline.ID), mediatime.Union(cuts))
	e.Note("Cut out: %s.", cmp.Or(fault.List(texts, 40, lists.Identity), "nothing"))
	return nil
}

// quoteEnds shows both ends of some words, so that a slip in an id is seen.
func quoteEnds[W interface{ Written() speech.Token }](words []W) string {
	const each = 5
	if len(words) > 2*each {
		return fmt.Sprintf("“%s … %s”", speech.Join(words[:each]), speech.Join(words[len(words)-each:]))
	}
	return "“" + speech.Join(words) + "”"
}
