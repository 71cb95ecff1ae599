package transcripts

import (
	"cmp"
	"context"
	"slices"

	"caskfilm/captions"
	"caskfilm/film/edit"
	"caskfilm/internal/id"
)

// RemoveFillersArgs says which filler words to cut out.
type RemoveFillersArgs struct {
	Also        []string `json:"also,omitempty" doc:"More words or phrases to cut wherever they occur, such as \"you know\"."`
	ClipID      id.Clip  `json:"clip_id,omitempty" doc:"Default: the whole timeline."`
	WrittenOnly bool     `json:"written_only,omitempty" doc:"Leave those that are found by ear."`
	edit.TimelineArg
}

// RemoveFillers cuts out filler words. One that someone else talks over stays.
func RemoveFillers(ctx context.Context, c edit.Call, f RemoveFillersArgs) (edit.Report, error) {
	mark := func(reader *captions.Reader, spoken []captions.TimelineWord, remove []bool) error {
		copy(remove, reader.MarkFillers(spoken))
		for _, phrase := range f.Also {
			for _, at := range captions.Find(spoken, phrase) {
				copy(remove[at[0]:at[1]], slices.Repeat([]bool{true}, at[1]-at[0]))
			}
		}
		const nearby = 40 // words
		for i, word := range spoken {
			remove[i] = remove[i] && cmp.Or(f.ClipID, word.Clip) == word.Clip &&
				!slices.ContainsFunc(spoken[max(i-nearby, 0):min(i+nearby, len(spoken))], func(other captions.TimelineWord) bool {
					return !other.SameSpeaker(word) && other.Span.Overlaps(word.Span)
				})
		}
		return nil
	}
	return cutSpeech(ctx, c, f, speechCut{clip: f.ClipID, on: f.TimelineArg, mark: mark, byEar: !f.WrittenOnly})
}
