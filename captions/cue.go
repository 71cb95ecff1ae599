package captions

import (
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/timeline"
)

// Cue is a caption that was written or imported, in timeline time.
type Cue struct {
	timeline.RelativeTime[id.Cue]
	Track id.Captions `json:"track" ref:"true"`
	Text  string      `json:"text"`
	// Top puts it out of the way of something at the bottom of the picture.
	Top bool `json:"top,omitempty"`
}

// CuesOn returns a track's own cues.
func (s *Set) CuesOn(track id.Captions) timeline.DeltaList[id.Captions, id.Cue, Cue, *Cue] {
	return s.Cues.Of(track)
}

// AddCues gives ids to some cues, and puts them on a track.
func (s *Set) AddCues(track id.Captions, cues ...Cue) error {
	if s.CuesOn(track).Len()+len(cues) > MaxCues {
		return fault.New(fault.OutOfRange, "a caption track has at most %d cues of its own", MaxCues)
	}
	for i := range cues {
		cues[i].ID, cues[i].Track = id.Next[id.Cue](s.ids), track
	}
	s.CuesOn(track).Put(cues...)
	return nil
}
