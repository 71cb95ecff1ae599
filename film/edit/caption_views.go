package edit

import (
	"strings"

	"caskfilm/captions"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/internal/textfile"
	"caskfilm/media/burnin"
	"caskfilm/media/mediatime"
	"caskfilm/media/speech"
	"caskfilm/timeline"
)

// CaptionTrack is a caption track with nothing left out of its style and wrap.
type CaptionTrack struct {
	ID       id.Captions         `json:"id"`
	Language speech.Language     `json:"language,omitempty"`
	Spoken   bool                `json:"follows_speech"`
	Delivery []captions.Delivery `json:"delivery"`
	Style    burnin.Style        `json:"style"`
	Wrap     burnin.Wrap         `json:"wrap"`
	Breaks   int                 `json:"breaks_set,omitempty"`
}

// ShowCaptions describes a caption track.
func ShowCaptions(t captions.Track) CaptionTrack {
	return CaptionTrack{
		ID:       t.ID,
		Language: t.Language,
		Spoken:   t.Spoken,
		Delivery: t.Delivery,
		Style:    t.ShownStyle(),
		Wrap:     t.FullWrap(),
		Breaks:   len(t.Breaks),
	}
}

// Cue is a caption as it will show.
type Cue struct {
	ID id.Cue `json:"id"`
	TimedText
	Speaker string `json:"speaker,omitempty"`
}

// ShowCue describes a caption.
func ShowCue(s captions.Caption) Cue {
	cue := Cue{ID: s.ID, TimedText: TimedText{Start: ToMillis(s.Span.Start), End: ToMillis(s.Span.End), Text: s.Text(), Top: s.Top}}
	if len(s.Spoken) > 0 {
		cue.Speaker = s.Spoken[0].Line.Speaker
	}
	return cue
}

// TimedText is a caption written by hand.
type TimedText struct {
	Start Seconds `json:"start"`
	End   Seconds `json:"end"`
	Text  string  `json:"text" max:"2000"`
	Top   bool    `json:"top,omitempty" doc:"Show it at the top."`
}

// Cue returns the cue to store, or refuses one with no time or no text.
func (t TimedText) Cue() (captions.Cue, error) {
	cue := captions.Cue{Text: strings.TrimSpace(textfile.WithLineFeeds(t.Text)), Top: t.Top}
	cue.Start, cue.Length = t.Start.Ticks(), (t.End - t.Start).Ticks()
	if cue.Start < 0 || cue.Length < mediatime.Millisecond || cue.Span().End > timeline.MaxLength {
		return cue, fault.New(fault.OutOfRange, "a caption cannot be shown from %s; end must be after start, and both within %s", cue.Span(), mediatime.Span(0, timeline.MaxLength))
	}
	if cue.Text == "" {
		return cue, fault.Invalid("the caption at %s has no text", cue.Start)
	}
	return cue, nil
}
