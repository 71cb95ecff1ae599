package transcripts

import (
	"cmp"
	"slices"
	"strings"

	"caskfilm/captions"
	"caskfilm/film/compile"
	"caskfilm/film/edit"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/media/speech"
	"caskfilm/timeline"
)

// AddCue writes a caption by hand. A timeline without captions gets a track for it.
func AddCue(e *edit.Edit, w edit.TimedText, one CaptionsArg) error {
	cue, err := w.Cue()
	if err != nil {
		return err
	}
	track, err := FindCaptions(e.View, one)
	if fault.Is(err, fault.NotFound) && one.CaptionsID == "" {
		track.ID, err = addCaptions(e, AddCaptionsArgs{TimelineArg: one.TimelineArg}, captions.Track{})
	}
	if err != nil {
		return err
	}
	cues := []captions.Cue{cue}
	err = e.Captions.AddCues(track.ID, cues...)
	e.Report.ID = string(cues[0].ID)
	return err
}

// SetCueArgs changes a caption. What is left out stays as it is.
type SetCueArgs struct {
	ID    id.Cue        `json:"cue_id"`
	Text  string        `json:"text,omitempty" max:"2000"`
	Start *edit.Seconds `json:"start,omitempty"`
	End   *edit.Seconds `json:"end,omitempty"`
	Top   *bool         `json:"top,omitempty"`
}

// SetCue changes a cue. New text for a caption of speech corrects its words, so that it still follows them.
func SetCue(e *edit.Edit, r SetCueArgs) error {
	if _, word := captions.SplitCaptionID(r.ID); word != "" {
		return correctCaption(e, r)
	}
	stored, err := e.Captions.Cues.Find(r.ID)
	if err != nil {
		return err
	}
	was := e.Captions.CuesOn(stored.Track).Find(r.ID)
	timed := edit.TimedText{
		Start: edit.Seconds(r.Start.Or(was.Start)),
		End:   edit.Seconds(r.End.Or(was.Span().End)),
		Text:  cmp.Or(r.Text, was.Text),
		Top:   *cmp.Or(r.Top, &was.Top),
	}
	cue, err := timed.Cue()
	if err != nil {
		return err
	}
	cue.ID, cue.Track = was.ID, was.Track
	e.Captions.CuesOn(cue.Track).Put(cue)
	return nil
}

func correctCaption(e *edit.Edit, r SetCueArgs) error {
	words, err := wordsOfCaption(e, r.ID)
	if err != nil {
		return err
	}
	if r.Start != nil || r.End != nil || r.Top != nil || strings.TrimSpace(r.Text) == "" {
		return fault.Invalid("%s follows speech, so only its text can change; a caption from cue_add takes its place for as long as that lasts", r.ID)
	}
	e.Captions.Rewrite(words, r.Text)
	return nil
}

// wordsOfCaption returns the words of a caption of speech.
func wordsOfCaption(e *edit.Edit, name id.Cue) (words []captions.WordRef, err error) {
	of, _ := captions.SplitCaptionID(name)
	track, err := e.Captions.Tracks.Find(of)
	if err != nil {
		return nil, err
	}
	subject, _ := e.Subject(track.Timeline)
	shown, _, err := compile.NewCaptioner(subject, e.Fonts).Shown(track, timeline.Always)
	if err != nil {
		return nil, err
	}
	i := slices.IndexFunc(shown, func(s captions.Caption) bool { return s.ID == name })
	if i < 0 {
		return nil, fault.New(fault.NotFound, "there is no caption %.80q; those of speech change with the edit, and captions_get lists them as they are now", name)
	}
	return captions.RefsOf(shown[i].Spoken), nil
}

// RemoveCue removes a cue. The words of a caption of speech stay in the script, and are no longer shown.
func RemoveCue(e *edit.Edit, name id.Cue) error {
	if _, first := captions.SplitCaptionID(name); first != "" {
		if word, err := e.Reader().FindWord(first); err == nil && word.Uncaptioned {
			return nil
		}
		words, err := wordsOfCaption(e, name)
		if err != nil {
			return err
		}
		e.Captions.ChangeWords(words, func(i int) []speech.Word {
			word := *words[i].Word
			word.Uncaptioned = true
			return []speech.Word{word}
		})
		return nil
	}
	for _, name := range edit.SkipDeleted(e, []id.Cue{name}, e.Captions.Cues.Get) {
		cue, err := e.Captions.Cues.Find(name)
		if err != nil {
			return err
		}
		e.Captions.CuesOn(cue.Track).Remove(func(c timeline.RelativeTime[id.Cue]) bool { return c.ID == name })
	}
	return nil
}
