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
	Also   []string `json:"also,omitempty" doc:"More words or phrases to cut wherever they occur, such as \"you know\"."`
	ClipID id.Clip  `json:"clip_id,omitempty" doc:"Default: the whole timeline."`
	edit.TimelineArg
}

// RemoveFillers cuts out hesitations. One that someone else talks over stays.
func RemoveFillers(ctx context.Context, c edit.Call, f RemoveFillersArgs) (edit.Report, error) {
	return cutSpeech(ctx, c, f, f.ClipID, f.TimelineArg, func(reader *captions.Reader, said []captions.TimelineWord, doomed []bool) error {
		copy(doomed, reader.MarkFillers(said))
		for _, phrase := range f.Also {
			for _, at := range captions.Find(said, phrase) {
				copy(doomed[at[0]:at[1]], slices.Repeat([]bool{true}, at[1]-at[0]))
			}
		}
		const nearby = 40 // words
		for i, word := range said {
			doomed[i] = doomed[i] && cmp.Or(f.ClipID, word.Clip) == word.Clip &&
				!slices.ContainsFunc(said[max(i-nearby, 0):min(i+nearby, len(said))], func(other captions.TimelineWord) bool {
					return !other.SameSpeaker(word) && other.Span.Overlaps(word.Span)
				})
		}
		return nil
	})
}
