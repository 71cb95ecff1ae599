package transcripts

import (
	"caskfilm/film/framing"
	"cmp"
	"fmt"
	"slices"

	"caskfilm/captions"
	"caskfilm/engine/session"
	"caskfilm/film/compile"
	"caskfilm/film/edit"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/media/burnin"
	"caskfilm/media/mediatime"
	"caskfilm/media/speech"
)

// CaptionsArg names a caption track.
type CaptionsArg struct {
	CaptionsID id.Captions `json:"captions_id,omitempty" doc:"Needed only if the timeline has several."`
	edit.TimelineArg
}

// FindCaptions returns the track that is named, or else the timeline's only one.
func FindCaptions(v edit.View, one CaptionsArg) (captions.Track, error) {
	if one.CaptionsID != "" {
		return v.Captions.Tracks.Find(one.CaptionsID)
	}
	subject, err := v.Subject(one.TimelineID)
	if err != nil {
		return captions.Track{}, err
	}
	switch tracks := v.Captions.TracksOf(subject.Timeline.ID); {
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

func (d DeliveryArg) applyTo(track captions.Track) (captions.Track, error) {
	language, err := speech.ParseLanguage(d.Language)
	if err != nil {
		return track, err
	}
	track.Language = cmp.Or(language, track.Language)
	if d.Delivery != nil {
		track.Delivery = slices.DeleteFunc(slices.Clone(captions.Deliveries), func(delivery captions.Delivery) bool {
			return delivery == captions.Undelivered || !slices.Contains(d.Delivery, delivery)
		})
	}
	return track, nil
}

// AddCaptionsArgs is a caption track to add.
type AddCaptionsArgs struct {
	Preset burnin.PresetName `json:"preset,omitempty"`
	DeliveryArg
	edit.TimelineArg
}

func addCaptions(e *edit.Edit, n AddCaptionsArgs, track captions.Track) (id.Captions, error) {
	subject, err := e.Subject(n.TimelineID)
	if err != nil {
		return "", err
	}
	track.Timeline = subject.Timeline.ID
	track.Style.Preset = n.Preset
	track, err = n.applyTo(track)
	if err != nil {
		return "", err
	}
	made, err := e.Captions.AddTrack(track)
	e.Report.ID = string(made)
	return made, err
}

// AddCaptions adds a track that shows a timeline's speech.
func AddCaptions(e *edit.Edit, o *framing.Observer, n AddCaptionsArgs) error {
	subject, err := e.Subject(n.TimelineID)
	if err != nil {
		return err
	}
	track := captions.Track{Spoken: true}
	if spoken := e.Reader().Speech(subject.Timeline.ID); len(spoken) > 0 {
		transcript, _ := e.Captions.TranscriptOf(spoken[0].Line.Asset)
		track.Language = transcript.Language
	}
	e.Report.Notes = transcriptNotes(e.View, subject.Timeline.ID)
	made, err := addCaptions(e, n, track)
	if err == nil {
		o.PlaceCaptions(e, made)
	}
	return err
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
func StyleCaptions(e *edit.Edit, o *framing.Observer, s StyleCaptionsArgs) error {
	track, err := FindCaptions(e.View, s.CaptionsArg)
	if err != nil {
		return err
	}
	track, err = s.applyTo(track)
	if err != nil {
		return err
	}
	if s.Preset != "" {
		track.Style = burnin.Style{}
	}
	track.Style = track.Style.With(s.Style)
	if track.Style.Font, err = e.FindFont(track.Style.Font, *track.Style.Resolved().Bold); err != nil {
		return err
	}
	e.Captions.Tracks.Put(track.ID, track)
	o.PlaceCaptions(e, track.ID)
	_, err = e.Fonts.Measurer(track.Style.Typeface(compile.Subject{State: e.State, Dir: e.Dir}.FontFile(track.Style.Font), track.Language))
	return err
}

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
func ResolveCaptions(
	c edit.Call, part CaptionRangeArg,
) (captioner compile.Captioner, tracks []captions.Track, span mediatime.Range, err error) {
	v, err := c.View()
	if err != nil {
		return captioner, nil, span, err
	}
	if part.CaptionsID != "" {
		track, err := v.Captions.Tracks.Find(part.CaptionsID)
		if err != nil {
			return captioner, nil, span, err
		}
		tracks = []captions.Track{track}
		if !slices.ContainsFunc(v.Captions.Read(v.Timelines).DeliveredTracks(part.TimelineID), isTrack(part.CaptionsID)) {
			part.TimelineID = track.Timeline
		}
	}
	subject, span, err := c.FindOpenRange(part.RangeArg)
	if err != nil {
		return captioner, nil, span, err
	}
	captioner = compile.NewCaptioner(subject, c.Renderer.Fonts)
	if tracks == nil {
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
	}
	if page.Offset == 0 {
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
