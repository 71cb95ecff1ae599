package transcripts

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"

	"caskfilm/captions"
	"caskfilm/film/compile"
	"caskfilm/film/edit"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/media/burnin"
	"caskfilm/media/speech"
	"caskfilm/media/subtitle"
)

// CaptionsArg names a caption track.
type CaptionsArg struct {
	CaptionsID id.Captions `json:"captions_id,omitempty" doc:"Needed only if the timeline has several."`
	edit.TimelineArg
}

func FindCaptions(v edit.View, one CaptionsArg) (captions.Track, error) {
	if one.CaptionsID != "" {
		return v.Captions.Tracks.Find(one.CaptionsID)
	}
	subject, err := v.Subject(one.TimelineID)
	switch tracks := v.Captions.TracksOf(subject.Timeline.ID); {
	case err != nil:
		return captions.Track{}, err
	case len(tracks) == 0:
		return captions.Track{}, fault.New(fault.NotFound, "the timeline has no captions; captions_add or captions_import makes a track")
	case len(tracks) > 1:
		return captions.Track{}, fault.Invalid("give captions_id, since the timeline has %s", listTracks(tracks))
	default:
		return tracks[0], nil
	}
}

func listTracks(tracks []captions.Track) string {
	return fault.List(tracks, 10, func(t captions.Track) string { return fmt.Sprintf("%s (%s)", t.ID, cmp.Or(t.Language, "no language")) })
}

// DeliveryArg is a caption track's language, and how it reaches a viewer.
type DeliveryArg struct {
	Language string              `json:"language,omitempty" doc:"Like en."`
	Delivery []captions.Delivery `json:"delivery,omitempty" doc:"Soft is a track in the file, sidecar an SRT beside it. Default: burned, or soft if another track is burned."`
}

func (o DeliveryArg) applyTo(track captions.Track) (captions.Track, error) {
	language, err := speech.ParseLanguage(o.Language)
	if track.Language = cmp.Or(language, track.Language); o.Delivery != nil {
		track.Delivery = slices.DeleteFunc(slices.Clone(captions.Deliveries), func(d captions.Delivery) bool { return d == captions.Undelivered || !slices.Contains(o.Delivery, d) })
	}
	return track, err
}

// AddCaptionsArgs is a caption track to add.
type AddCaptionsArgs struct {
	Preset burnin.PresetName `json:"preset,omitempty"`
	DeliveryArg
	edit.TimelineArg
}

func addCaptions(e *edit.Edit, n AddCaptionsArgs, track captions.Track) (id.Captions, error) {
	subject, err := e.Subject(n.TimelineID)
	if track.Timeline, track.Style.Preset = subject.Timeline.ID, n.Preset; err == nil {
		track, err = n.applyTo(track)
	}
	if err != nil {
		return "", err
	}
	made, err := e.Captions.AddTrack(track)
	e.Report.ID = string(made)
	return made, err
}

// AddCaptions adds a track that shows a timeline's speech.
func AddCaptions(e *edit.Edit, n AddCaptionsArgs) error {
	subject, err := e.Subject(n.TimelineID)
	if err != nil {
		return err
	}
	track := captions.Track{Spoken: true}
	if said := e.Reader().Speech(subject.Timeline.ID); len(said) > 0 {
		transcript, _ := e.Captions.TranscriptOf(said[0].Line.Asset)
		track.Language = transcript.Language
	}
	e.Report.Notes = transcriptNotes(e.View, subject.Timeline.ID)
	_, err = addCaptions(e, n, track)
	return err
}

// ImportCaptions adds a track with the cues of a file, or with some that are given.
func ImportCaptions(ctx context.Context, c edit.Call, path string, reading SubtitleFormatArg, given []edit.TimedText, n AddCaptionsArgs) (edit.Report, error) {
	var file subtitle.File
	how, err := reading.parse()
	if (path == "") == (len(given) == 0) {
		return edit.Report{}, fault.Invalid("give either path or cues")
	} else if path != "" && err == nil {
		file, err = subtitle.Read(path, how)
	}
	if err != nil {
		return edit.Report{}, err
	}
	return c.Edit(ctx, func(e *edit.Edit) error { return importCaptions(e, file, given, n) })
}

func importCaptions(e *edit.Edit, file subtitle.File, given []edit.TimedText, n AddCaptionsArgs) error {
	subject, err := e.Subject(n.TimelineID)
	if err != nil {
		return err
	}
	end := subject.Duration()
	noteRebased(e, file.Rebase(end, subject.Timeline.Timecode, subject.Timeline.Format.Rate))
	for _, cue := range file.Cues {
		given = append(given, edit.TimedText{Start: edit.Seconds(cue.Span.Start), End: edit.Seconds(cue.Span.End), Text: cue.Text, Top: cue.Top})
	}
	cues, late := make([]captions.Cue, len(given)), 0
	for i, writing := range given {
		if cues[i], err = writing.Cue(); err != nil {
			return err
		} else if end > 0 && cues[i].Start >= end {
			late++
		}
	}
	language, _ := speech.ParseLanguage(file.Language) // one that is not known is left open
	track, err := addCaptions(e, n, captions.Track{Language: language})
	if err != nil {
		return err
	}
	e.Note("%d cues.", len(cues))
	warnOfSkipped(e, file.Skipped)
	if late > 0 {
		e.Warn("%d cues start after the film ends, at %s, and will not show.", late, end)
	}
	return e.Captions.AddCues(track, cues...)
}

// RemoveCaptions removes a caption track. The words stay.
func RemoveCaptions(e *edit.Edit, name id.Captions) error {
	for _, name := range edit.SkipDeleted(e, []id.Captions{name}, e.Captions.Tracks.Get) {
		if _, err := e.Captions.Tracks.Find(name); err != nil {
			return err
		}
		e.Captions.RemoveTrack(name)
	}
	return nil
}

// StyleCaptionsArgs changes how captions look and are delivered. What is left out stays as it is.
type StyleCaptionsArgs struct {
	burnin.Style
	DeliveryArg
	CaptionsArg
}

// StyleCaptions changes a track's style.
func StyleCaptions(e *edit.Edit, s StyleCaptionsArgs) error {
	track, err := FindCaptions(e.View, s.CaptionsArg)
	if err == nil {
		track, err = s.applyTo(track)
	}
	if err != nil {
		return err
	} else if s.Preset != "" {
		track.Style = burnin.Style{}
	}
	track.Style = track.Style.With(s.Style)
	if track.Style.Font, err = e.FindFont(track.Style.Font, *track.Style.Resolved().Bold); err != nil {
		return err
	}
	e.Captions.Tracks.Put(track.ID, track)
	_, err = e.Fonts.Measurer(track.Style.Typeface(compile.Subject{State: e.State, Dir: e.Dir}.FontFile(track.Style.Font), track.Language))
	return err
}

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
		if breaks[name.Full()] = i < len(w.Force); !id.Issued(e.IDs, name.Full()) {
			_, err := e.Reader().FindWord(name)
			return err
		}
	}
	track.Wrap, track.Breaks = burnin.Wrap{Words: *cmp.Or(w.Words, &was.Words), Characters: *cmp.Or(w.Characters, &was.Characters), Lines: *cmp.Or(w.Lines, &was.Lines)}, breaks
	e.Captions.Tracks.Put(track.ID, track)
	return nil
}
