package transcripts

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"caskfilm/captions"
	"caskfilm/captions/align"
	"caskfilm/film/edit"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/library/analysis"
	"caskfilm/media/mediatime"
	"caskfilm/media/speech"
)

// listening is what the sound has to say about a cut.
type listening struct {
	levels map[id.Asset][]float32
	// changed are the words that have moved, or have a hesitation beside them, and become has what takes the place of each.
	changed []captions.WordRef
	become  [][]speech.Word
	// hesitations are those that were found by ear, in the times of their files.
	hesitations []mediatime.Range
}

// listen reads each file whose words are at an edge of a cut, or may hide a hesitation.
// One that cannot be read just now is cut by its words' times alone.
func listen(ctx context.Context, s edit.Analysis, cut speechCut, marked markedSpeech) (listening, error) {
	edges, played := map[id.Word]bool{}, map[id.Word]bool{}
	assets := map[id.Asset]bool{}
	for from, to := range marked.runs {
		for _, word := range []captions.TimelineWord{marked.spoken[from], marked.spoken[to-1]} {
			edges[word.ID], assets[word.Line.Asset] = true, true
		}
	}
	for _, word := range marked.spoken {
		if cut.byEar && cmp.Or(cut.clip, word.Clip) == word.Clip {
			played[word.ID], assets[word.Line.Asset] = true, true
		}
	}
	heard, reader := listening{levels: map[id.Asset][]float32{}}, s.Reader()
	for i, asset := range slices.Sorted(maps.Keys(assets)) {
		source, err := s.SourceOf(ctx, asset)
		if err != nil {
			continue
		}
		recording, err := align.Listen(ctx, s.Part(float64(i)/float64(len(assets)), float64(i+1)/float64(len(assets))), source)
		if err != nil {
			continue
		}
		heard.levels[asset] = recording.Levels
		transcript, _ := s.Captions.TranscriptOf(asset)
		refs := reader.Words(asset)
		refiner := align.Refiner{Recording: recording, Words: captions.WordsOf(refs), Language: transcript.Language}
		if err := heard.refine(ctx, refiner, refs, edges, played); err != nil {
			return heard, err
		}
	}
	if len(edges) == 0 && len(heard.hesitations) == 0 { // nothing will be cut
		heard.changed = nil
	}
	return heard, ctx.Err()
}

// refine finds the true times around the words at the edges, and the hesitations beside those that are played.
func (l *listening) refine(ctx context.Context, refiner align.Refiner, refs []captions.WordRef, edges, played map[id.Word]bool) error {
	var around []int
	if len(played) > 0 {
		around = slices.DeleteFunc(refiner.BesideHeldSounds(), func(i int) bool { return !played[refs[i].ID] })
	}
	for i, ref := range refs {
		if edges[ref.ID] {
			around = append(around, i)
		}
	}
	slices.Sort(around)
	if err := refiner.Refine(ctx, around); err != nil {
		return err
	}
	become := make([][]speech.Word, len(refs))
	for i, word := range refiner.Words {
		become[i] = []speech.Word{word}
	}
	for i := -1; i < len(refs); i++ {
		before, after := max(i, 0), min(i+1, len(refs)-1)
		if !played[refs[before].ID] && !played[refs[after].ID] {
			continue
		}
		var found []speech.Word
		for _, span := range refiner.HesitationsAfter(i) {
			found = append(found, captions.Hesitation(span, refiner.Attenuation(span)))
			l.hesitations = append(l.hesitations, span)
		}
		if i < 0 {
			become[0] = append(found, become[0]...)
		} else {
			become[i] = append(become[i], found...)
		}
	}
	for i, ref := range refs {
		if len(become[i]) > 1 || become[i][0] != *ref.Word {
			l.changed, l.become = append(l.changed, ref), append(l.become, become[i])
		}
	}
	return nil
}

// store puts what was heard in the transcripts. Which words a clip plays is decided by their times, so those must agree with the cut.
func (l listening) store(e *edit.Edit) {
	e.Captions.ChangeWords(l.changed, func(i int) []speech.Word { return l.become[i] })
	if len(l.hesitations) > 0 {
		describe := func(span mediatime.Range) string { return edit.FormatTime(span.Start) }
		e.Note("Found by ear, and written as “%s”, at these source times: %s.", captions.HesitationText, fault.List(l.hesitations, 40, describe))
	}
}

// level is a [captions.LevelFunc] that measures each word's own file.
func (l listening) level(near captions.TimelineWord, at mediatime.Ticks) float64 {
	time := near.Middle() + near.JoinedClip.PlayedBy(at) - near.JoinedClip.PlayedBy((near.Span.Start+near.Span.End)/2)
	return float64(analysis.PeakLevel(l.levels[near.Line.Asset], mediatime.Span(time-analysis.LevelStep, 2*analysis.LevelStep-1)))
}
