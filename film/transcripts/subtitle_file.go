package transcripts

import (
	"slices"

	"caskfilm/captions"
	"caskfilm/engine/session"
	"caskfilm/export/destination"
	"caskfilm/film/compile"
	"caskfilm/film/edit"
	"caskfilm/film/filmapp"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/media/burnin"
	"caskfilm/media/mediatime"
	"caskfilm/media/subtitle"
	"caskfilm/timeline"
)

// CaptionList is a timeline's caption tracks, and a page of the cues of one.
type CaptionList struct {
	Tracks []edit.CaptionTrack `json:"tracks"`
	// Nested are the tracks of nested timelines, which the film shows too.
	Nested  []id.Captions   `json:"tracks_in_nests,omitempty"`
	Presets []burnin.Preset `json:"presets,omitempty"`
	Of      id.Captions     `json:"cues_of,omitempty"`
	Cues    []edit.Cue      `json:"cues"`
	session.Paging
}

// CaptionRangeArg is a part of a caption track.
type CaptionRangeArg struct {
	CaptionsID id.Captions `json:"captions_id,omitempty" doc:"Default: the first."`
	edit.RangeArg
}

// ResolveCaptions returns the tracks that are meant: the one that is named, or else all that the timeline shows.
func ResolveCaptions(c edit.Call, part CaptionRangeArg) (captioner compile.Captioner, tracks []captions.Track, span mediatime.Range, err error) {
	v, err := c.View()
	if err == nil && part.CaptionsID != "" {
		tracks = make([]captions.Track, 1)
		tracks[0], err = v.Captions.Tracks.Find(part.CaptionsID)
		if !slices.ContainsFunc(v.Captions.Read(v.Timelines).DeliveredTracks(part.TimelineID), isTrack(part.CaptionsID)) {
			part.TimelineID = tracks[0].Timeline
		}
	}
	if err != nil {
		return captioner, nil, span, err
	}
	subject, span, err := c.FindOpenRange(part.RangeArg)
	if err != nil {
		return captioner, nil, span, err
	}
	if captioner = compile.NewCaptioner(subject, c.Renderer.Fonts); tracks == nil {
		tracks = captioner.DeliveredTracks(subject.Timeline.ID)
	}
	return captioner, tracks, span, nil
}

func isTrack(name id.Captions) func(captions.Track) bool {
	return func(t captions.Track) bool { return t.ID == name }
}

// ReadCaptions reads the tracks, and one's captions as they will show.
func ReadCaptions(c edit.Call, part CaptionRangeArg, page session.Page) (CaptionList, error) {
	answer := CaptionList{Tracks: []edit.CaptionTrack{}, Cues: []edit.Cue{}}
	captioner, tracks, span, err := ResolveCaptions(c, part)
	if err != nil {
		return answer, err
	} else if page.Offset == 0 {
		answer.Presets = burnin.Presets
	}
	for _, track := range captioner.DeliveredTracks(captioner.Timeline.ID) {
		if track.Timeline == captioner.Timeline.ID {
			answer.Tracks = append(answer.Tracks, edit.ShowCaptions(track))
		} else {
			answer.Nested = append(answer.Nested, track.ID)
		}
	}
	if len(tracks) == 0 {
		return answer, nil
	}
	shown, err := c.CaptionCache.Get(captioner, tracks[0], span)
	answer.Of = tracks[0].ID
	answer.Cues, answer.Paging = session.PageOf(shown, page, edit.ShowCue)
	return answer, err
}

// WrittenFile is a file that has been written.
type WrittenFile struct {
	Path string `json:"path"`
	Cues int    `json:"cues,omitempty"`
}

// ExportCaptions writes a track as a subtitle file, with those of nested timelines that join it.
func ExportCaptions(c edit.Call, one CaptionsArg, to destination.Destination) (WrittenFile, error) {
	captioner, tracks, _, err := ResolveCaptions(c, CaptionRangeArg{CaptionsID: one.CaptionsID, RangeArg: edit.RangeArg{TimelineArg: one.TimelineArg}})
	if err != nil {
		return WrittenFile{}, err
	}
	streams := captioner.Streams(captioner.Timeline.ID)
	track, err := FindCaptions(edit.ViewOfSubject(captioner.Subject), one)
	if nestedOnly := fault.Is(err, fault.NotFound); nestedOnly && len(streams) == 1 {
		track = tracks[0]
	} else if nestedOnly && len(streams) > 1 {
		return WrittenFile{}, fault.Invalid("give timeline_id and captions_id, since its nests have %s", listTracks(tracks))
	} else if err != nil {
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
	return WrittenFile{to.Path, len(cues)}, c.WriteFile(to, file)
}
