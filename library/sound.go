package library

import (
	"slices"

	"caskfilm/internal/lists"
	"caskfilm/media/mediatime"
)

// Sound is the sound stream in use.
type Sound struct {
	Stream     int    `json:"stream"`
	Codec      string `json:"codec"`
	SampleRate int    `json:"sample_rate" min:"0" max:"1e7"`
	Channels   int    `json:"channels" min:"0" max:"1024"`
	// Discrete channels are a recorder's separate tracks, not speakers.
	Discrete bool `json:"discrete,omitempty"`
	// End is the source time at which the sound stops.
	End mediatime.Ticks `json:"end,omitempty"`
	// Channel is the only one that is heard, counting from 1. At 0 they all are.
	Channel int `json:"channel,omitempty"`
	// Zero is the timestamp that this stream has at the file's time zero.
	Zero mediatime.Ticks `json:"zero,omitempty" min:"-3e9" max:"3e9"`
	// ExtraTracks are a recorder's other tracks. InExtraMix means that one of them is a mix that has this stream in it.
	ExtraTracks []Track `json:"further,omitempty"`
	InExtraMix  bool    `json:"in_further,omitempty"`
}

// Mono reports whether one channel is heard on both sides.
func (s Sound) Mono() bool {
	return !slices.ContainsFunc(s.Tracks(), func(t Sound) bool { return t.Channels > 1 && t.Channel == 0 && !t.Discrete })
}

// Track is a sound stream that is heard along with the first.
type Track struct {
	Stream   int    `json:"stream"`
	Codec    string `json:"codec"`
	Channels int    `json:"channels" min:"1" max:"1024"`
	Discrete bool   `json:"discrete,omitempty"`
}

// Tracks returns each stream that is heard, as a sound by itself.
func (s Sound) Tracks() (all []Sound) {
	extra, inMix := s.ExtraTracks, s.InExtraMix
	s.ExtraTracks, s.InExtraMix = nil, false
	if !inMix {
		all = append(all, s)
	}
	for _, track := range extra {
		s.Stream, s.Codec, s.Channels, s.Discrete = track.Stream, track.Codec, track.Channels, track.Discrete
		all = append(all, s)
	}
	return all
}

// Streams lists those that are heard.
func (s Sound) Streams() []int {
	return lists.Map(s.Tracks(), func(track Sound) int { return track.Stream })
}
