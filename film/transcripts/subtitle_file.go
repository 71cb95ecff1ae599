package transcripts

import (
	"context"
	"slices"

	"caskfilm/captions"
	"caskfilm/export/destination"
	"caskfilm/film/edit"
	"caskfilm/film/filmapp"
	"caskfilm/film/framing"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/internal/lists"
	"caskfilm/media/mediatime"
	"caskfilm/media/speech"
	"caskfilm/media/subtitle"
	"caskfilm/timeline"
)

// WrittenFile is a file that has been written.
type WrittenFile struct {
	Path string `json:"path"`
	Cues int    `json:"cues,omitempty"`
}

// ExportCaptions writes a track as a subtitle file, with those of nested timelines that join it.
func ExportCaptions(c edit.Call, one CaptionsArg, to destination.Destination) (WrittenFile, error) {
	whole := CaptionRangeArg{CaptionsID: one.CaptionsID, RangeArg: edit.RangeArg{TimelineArg: one.TimelineArg}}
	captioner, tracks, _, err := ResolveCaptions(c, whole)
	if err != nil {
		return WrittenFile{}, err
	}
	streams := captioner.Streams(captioner.Timeline.ID)
	track, err := FindCaptions(edit.ViewOfSubject(captioner.Subject), one)
	switch nestedOnly := fault.Is(err, fault.NotFound); {
	case nestedOnly && len(streams) == 1:
		track = tracks[0]
	case nestedOnly && len(streams) > 1:
		return WrittenFile{}, fault.Invalid("give timeline_id and captions_id, since its nests have %s", listTracks(tracks))
	case err != nil:
		return WrittenFile{}, err
	}
	own := slices.IndexFunc(streams, func(stream []captions.Track) bool { return slices.ContainsFunc(stream, isTrack(track.ID)) })
	cues, err := captioner.Subtitles(captions.Undelivered, mediatime.Span(0, timeline.MaxLength), streams[own]...)
	if err != nil {
		return WrittenFile{}, err
	}
	file, err := subtitle.Write(to.Path, cues, string(track.Language))
	if err != nil {
		return WrittenFile{}, filmapp.Remedies.Explain(err)
	}
	return WrittenFile{Path: to.Path, Cues: len(cues)}, c.WriteFile(to, file)
}

// ImportCaptions adds a track with the cues of a file, or with some that are given.
func ImportCaptions(
	ctx context.Context, c edit.Call, path string, format SubtitleFormatArg, given []edit.TimedText, n AddCaptionsArgs,
) (edit.Report, error) {
	if (path == "") == (len(given) == 0) {
		return edit.Report{}, fault.Invalid("give either path or cues")
	}
	options, err := format.parse()
	if err != nil {
		return edit.Report{}, err
	}
	var file subtitle.File
	if path != "" {
		if file, err = subtitle.Read(path, options); err != nil {
			return edit.Report{}, err
		}
	}
	return framing.Edit(ctx, c, []any{path, given, n}, func(e *edit.Edit, o *framing.Observer) error {
		file := file
		file.Cues = slices.Clone(file.Cues) // which are moved to the film's clock, and may be again
		if err := importCaptions(e, file, given, n); err != nil {
			return err
		}
		o.PlaceCaptions(e, id.Captions(e.Report.ID))
		return nil
	})
}

func importCaptions(e *edit.Edit, file subtitle.File, given []edit.TimedText, n AddCaptionsArgs) error {
	subject, err := e.Subject(n.TimelineID)
	if err != nil {
		return err
	}
	end := subject.Duration()
	noteRebased(e, file.Rebase(end, subject.Timeline.Timecode, subject.Timeline.Format.Rate))
	for _, cue := range file.Cues {
		start, end := edit.Seconds(cue.Span.Start), edit.Seconds(cue.Span.End)
		given = append(given, edit.TimedText{Start: start, End: end, Text: cue.Text, Top: cue.Top})
	}
	cues, late := make([]captions.Cue, len(given)), 0
	for i, timed := range given {
		if cues[i], err = timed.Cue(); err != nil {
			return err
		}
		if end > 0 && cues[i].Start >= end {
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

// SubtitleFormatArg is what a subtitle file may not say of itself.
type SubtitleFormatArg struct {
	EncodingArg
	FPS string `json:"fps,omitempty" doc:"The file's, if its times count frames, like 00:00:02:12."`
}

func (s SubtitleFormatArg) parse() (options subtitle.ReadOptions, err error) {
	options.Encoding = s.Encoding
	if s.FPS != "" {
		options.Rate, err = edit.ParseFPS(s.FPS)
	}
	return options, err
}

// EncodingArg is for a text file that is not UTF-8.
type EncodingArg struct {
	Encoding string `json:"encoding,omitempty" doc:"Like windows-1252, if it is neither UTF-8 nor marked."`
}

func noteRebased(e *edit.Edit, by mediatime.Ticks) {
	if by > 0 {
		e.Note("The file's times count from %s, so they were moved back by that.", by)
	}
}

func warnOfSkipped(e *edit.Edit, skipped []string) {
	if len(skipped) > 0 {
		e.Warn("%d cues were left out: %s.", len(skipped), fault.List(skipped, 20, lists.Identity))
	}
}
