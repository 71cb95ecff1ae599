package transcripts

import (
	"cmp"
	"maps"
	"slices"

	"caskfilm/film/edit"
	"caskfilm/internal/id"
	"caskfilm/media/burnin"
)

// WrapCaptionsArgs changes how words are divided into captions. What is left out stays as it is.
type WrapCaptionsArgs struct {
	Words      *int      `json:"max_words,omitempty" like:"burnin.Wrap.Words" doc:"In a caption. 0 goes back to the preset's, as for the next two."`
	Characters *int      `json:"max_characters,omitempty" like:"burnin.Wrap.Characters" doc:"In a line. Chinese and Japanese ones count twice."`
	Lines      *int      `json:"max_lines,omitempty" like:"burnin.Wrap.Lines"`
	Force      []id.Word `json:"break_before,omitempty" doc:"Words that must start a caption."`
	Forbid     []id.Word `json:"no_break_before,omitempty" doc:"Words that must start neither a caption nor a line."`
	Clear      bool      `json:"clear_breaks,omitempty" doc:"First forget those given earlier."`
	CaptionsArg
}

// WrapCaptions changes a track's wrap.
func WrapCaptions(e *edit.Edit, w WrapCaptionsArgs) error {
	track, err := FindCaptions(e.View, w.CaptionsArg)
	if err != nil {
		return err
	}
	was, breaks := track.Wrap, map[id.Word]bool{}
	if !w.Clear {
		maps.Copy(breaks, track.Breaks)
	}
	for i, name := range slices.Concat(w.Force, w.Forbid) {
		breaks[name.Full()] = i < len(w.Force)
		if !id.Issued(e.IDs, name.Full()) {
			_, err := e.Reader().FindWord(name)
			return err
		}
	}
	track.Breaks = breaks
	track.Wrap = burnin.Wrap{
		Words:      *cmp.Or(w.Words, &was.Words),
		Characters: *cmp.Or(w.Characters, &was.Characters),
		Lines:      *cmp.Or(w.Lines, &was.Lines),
	}
	e.Captions.Tracks.Put(track.ID, track)
	return nil
}
