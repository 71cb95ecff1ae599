package captions

import (
	"cmp"
	"slices"

	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/media/burnin"
	"caskfilm/media/speech"
	"caskfilm/timeline"
)

// Track is one language's captions on a timeline.
type Track struct {
	ID       id.Captions     `json:"id"`
	Timeline id.Timeline     `json:"timeline" ref:"true"`
	Language speech.Language `json:"language,omitempty"`
	// Spoken tracks show the timeline's speech, except where they have a cue of their own.
	Spoken   bool         `json:"spoken,omitempty"`
	Delivery []Delivery   `json:"delivery"`
	Style    burnin.Style `json:"style,omitzero"`
	Wrap     burnin.Wrap  `json:"wrap,omitzero"`
	// MovedY is the height at which it stands to keep off faces. A place in its style comes first.
	MovedY *float64 `json:"moved_y,omitempty" min:"0" max:"1"`
	// Breaks says of some words that a caption must start with them, or must not.
	Breaks map[id.Word]bool `json:"breaks,omitempty"`

	// Origin is the track that this one stands for in a version, and Overrides what has been chosen for it there.
	Origin    id.Captions        `json:"origin,omitempty"`
	Overrides timeline.Overrides `json:"overrides,omitempty"`
}

// Delivery is a way for captions to reach a viewer.
type Delivery string

const (
	Burned Delivery = "burned"
	// Soft captions are a track in the file, which a viewer can switch on.
	Soft Delivery = "soft"
	// Sidecar captions are an SRT file beside the film.
	Sidecar     Delivery = "sidecar"
	Undelivered Delivery = "none"
)

// Deliveries lists them all.
var Deliveries = []Delivery{Burned, Soft, Sidecar, Undelivered}

// TracksOf lists a timeline's caption tracks, oldest first. With some deliveries, it lists only those that have one.
func (s *Set) TracksOf(film id.Timeline, deliveries ...Delivery) (tracks []Track) {
	for track := range s.Tracks.Values() {
		delivered := func(d Delivery) bool { return slices.Contains(track.Delivery, d) }
		if track.Timeline == film && (deliveries == nil || slices.ContainsFunc(deliveries, delivered)) {
			tracks = append(tracks, track)
		}
	}
	return tracks
}

// AddTrack adds a track. Unless it says otherwise, the first is burned in and later ones are soft.
func (s *Set) AddTrack(track Track) (id.Captions, error) {
	if len(s.TracksOf(track.Timeline)) >= MaxTracks {
		return "", fault.New(fault.OutOfRange, "a timeline has at most %d caption tracks", MaxTracks)
	}
	if track.Delivery == nil {
		track.Delivery = []Delivery{Burned}
		if len(s.TracksOf(track.Timeline, Burned)) > 0 {
			track.Delivery = []Delivery{Soft}
		}
	}
	track.ID = id.Next[id.Captions](s.ids)
	s.Tracks.Put(track.ID, track)
	return track.ID, nil
}

// RemoveTrack removes a track and its cues.
func (s *Set) RemoveTrack(track id.Captions) {
	s.CuesOn(track).Replace(nil)
	s.Tracks.Delete(track)
}

// CopyTracks gives a timeline copies of another's tracks, with their cues.
func (s *Set) CopyTracks(from, to id.Timeline) error {
	for _, track := range s.TracksOf(from) {
		track.Timeline = to
		added, err := s.AddTrack(track)
		if err != nil {
			return err
		}
		if err := s.AddCues(added, s.CuesOn(track.ID).All()...); err != nil {
			return err
		}
	}
	return nil
}

// ShownStyle returns the track's style with nothing left out, at the place that it has been moved to.
func (t Track) ShownStyle() burnin.Style {
	style := t.Style.Resolved()
	if t.Style.Position == "" && t.Style.Y == nil {
		style.Y = t.MovedY
	}
	return style
}

// FullWrap returns the track's wrap with nothing left out.
func (t Track) FullWrap() burnin.Wrap {
	preset := t.Style.Wrap()
	return burnin.Wrap{
		Words:      cmp.Or(t.Wrap.Words, preset.Words),
		Characters: cmp.Or(t.Wrap.Characters, preset.Characters),
		Lines:      cmp.Or(t.Wrap.Lines, preset.Lines),
	}
}
