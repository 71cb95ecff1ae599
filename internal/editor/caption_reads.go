package editor

import (
	"slices"
	"sync"

	"caskfilm/captions"
	"caskfilm/engine/session"
	"caskfilm/export"
	"caskfilm/film"
	"caskfilm/film/compile"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/media/burnin"
	"caskfilm/media/mediatime"
	"caskfilm/media/speech"
	"caskfilm/media/subtitle"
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

func ShowCaptions(t captions.Track) CaptionTrack {
	return CaptionTrack{t.ID, t.Language, t.Spoken, t.Delivery, t.Style.Full(), t.FullWrap(), len(t.Breaks)}
}

// Cue is a caption as it will show.
type Cue struct {
	ID id.Cue `json:"id"`
	Writing
	Speaker string `json:"speaker,omitempty"`
}

func ShowCue(s captions.Shown) Cue {
	cue := Cue{ID: s.ID, Writing: Writing{ToMillis(s.Span.Start), ToMillis(s.Span.End), s.Text(), s.Top}}
	if len(s.Said) > 0 {
		cue.Speaker = s.Said[0].Line.Speaker
	}
	return cue
}

// Captions is a timeline's caption tracks, and a page of the cues of one.
type Captions struct {
	Tracks []CaptionTrack `json:"tracks"`
	// Nested are the tracks of nested timelines, which the film shows too.
	Nested  []id.Captions   `json:"tracks_in_nests,omitempty"`
	Presets []burnin.Preset `json:"presets,omitempty"`
	Of      id.Captions     `json:"cues_of,omitempty"`
	Cues    []Cue           `json:"cues"`
	session.Paging
}

// CaptionPart is a part of a caption track.
type CaptionPart struct {
	CaptionsID id.Captions `json:"captions_id,omitempty" doc:"Default: the first."`
	Part
}

// CaptionsIn returns the tracks that are meant: the one that is named, or else all of the timeline's.
func CaptionsIn(c Call, part CaptionPart) (captioner compile.Captioner, tracks []captions.Track, span mediatime.Range, err error) {
	v, err := c.View()
	if err == nil && part.CaptionsID != "" {
		tracks = make([]captions.Track, 1)
		tracks[0], err = v.Captions.Tracks.Find(part.CaptionsID)
		if !slices.ContainsFunc(v.Captions.Read(v.Cut).Delivered(part.TimelineID), isTrack(part.CaptionsID)) {
			part.TimelineID = tracks[0].Timeline
		}
	}
	if err != nil {
		return captioner, nil, span, err
	}
	subject, span, err := c.Anywhere(part.Part)
	if err != nil {
		return captioner, nil, span, err
	}
	return compile.NewCaptioner(subject, c.Renderer.Fonts), tracks, span, nil
}

// ReadCaptions reads the tracks, and one's captions as they will show.
func ReadCaptions(c Call, part CaptionPart, page session.Page) (Captions, error) {
	answer := Captions{Tracks: []CaptionTrack{}, Cues: []Cue{}}
	captioner, tracks, span, err := CaptionsIn(c, part)
	if err != nil {
		return answer, err
	} else if page.Offset == 0 {
		answer.Presets = burnin.Presets
	}
	for _, track := range captioner.Delivered(captioner.Timeline.ID) {
		if track.Timeline == captioner.Timeline.ID {
			answer.Tracks = append(answer.Tracks, ShowCaptions(track))
		} else {
			answer.Nested = append(answer.Nested, track.ID)
		}
	}
	if len(tracks) == 0 {
		return answer, nil
	}
	shown, err := c.CaptionsRead.Of(captioner, tracks[0], span)
	answer.Of = tracks[0].ID
	answer.Cues, answer.Paging = session.PageOf(shown, page, ShowCue)
	return answer, err
}

// captionsRead keeps the captions that were last paged through, since finding where a page starts takes wrapping all before it.
type captionsRead struct {
	mu    sync.Mutex
	state *film.State
	track id.Captions
	span  mediatime.Range
	shown []captions.Shown
}

func (r *captionsRead) Of(captioner compile.Captioner, track captions.Track, span mediatime.Range) ([]captions.Shown, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.state != captioner.State || r.film != captioner.Timeline.ID || r.track != track.ID || r.span != span {
		shown, _, err := captioner.Shown(track, span)
		if err != nil {
			return nil, err
		}
		r.state, r.film, r.track, r.span, r.shown = captioner.State, captioner.Timeline.ID, track.ID, span, shown
	}
	return r.shown, nil
}

// Written is a file that has been written.
type Written struct {
	Path string `json:"path"`
	Cues int    `json:"cues,omitempty"`
}

// ExportCaptions writes a track as a subtitle file.
func ExportCaptions(c Call, one OneCaptions, to export.Destination) (Written, error) {
	v, err := c.View()
	if err != nil {
		return Written{}, err
	}
	track, err := FindCaptions(v, one)
	if err != nil {
		return Written{}, err
	}
	subject, _ := v.Subject(track.Timeline)
	captioner := compile.NewCaptioner(subject, c.Renderer.Fonts)
	cues, err := captioner.Subtitles(captions.Undelivered, mediatime.Span(0, timeline.MaxLength), track)
	if err != nil {
		return Written{}, err
	}
	file, err := subtitle.Write(to.Path, cues, string(track.Language))
	if err != nil {
		return Written{}, err
	}
	return Written{to.Path, len(cues)}, c.Write(to, file)
}
