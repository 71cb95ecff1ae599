package model

import (
	"caskfilm/internal/id"
	"caskfilm/media/mediatime"
	"caskfilm/media/soundtrack"
)

// MaxSounds is the most tracks that a composition has.
const MaxSounds = 2000

// Role is what a track is for.
type Role string

const (
	// Music fades out where it is cut short.
	Music Role = "music"
	// Voice lowers the tracks that duck.
	Voice  Role = "voice"
	Effect Role = "effect"
)

// Roles lists them all.
var Roles = []Role{Music, Voice, Effect}

// Sound is a track: a part of an asset's sound, placed in the composition.
type Sound struct {
	ID    id.Sound `json:"id"`
	Asset id.Asset `json:"asset" ref:"true"`
	Role  Role     `json:"role"`
	// At is when the asset's time In is heard. An Out of 0 is the asset's end.
	At  mediatime.Ticks `json:"at,omitempty" min:"0" max:"86400"`
	In  mediatime.Ticks `json:"in,omitempty" min:"0" max:"86400"`
	Out mediatime.Ticks `json:"out,omitempty" min:"0" max:"86400"`
	// Gain is in dB, and Duck is by how many it is lowered under speech.
	Gain   float64         `json:"gain_db,omitempty" min:"-96" max:"40"`
	Duck   float64         `json:"duck_db,omitempty" min:"0" max:"60"`
	FadeIn mediatime.Ticks `json:"fade_in,omitempty" min:"0" max:"600"`
	// FadeOut is nil where it is left to the role.
	FadeOut *mediatime.Ticks `json:"fade_out,omitempty" min:"0" max:"600"`
	Muted   bool             `json:"muted,omitempty"`
}

// SourceRange is the part that it plays of an asset of some length.
func (s Sound) SourceRange(length mediatime.Ticks) mediatime.Range {
	if s.Out != 0 {
		length = min(length, s.Out)
	}
	return mediatime.Range{Start: s.In, End: length}
}

// TimeOf is when a time in the asset is heard.
func (s Sound) TimeOf(source mediatime.Ticks) mediatime.Ticks { return s.At + source - s.In }

// Playback is how a track plays in its composition.
type Playback struct {
	// Span is empty for one that begins after the composition's end.
	Span            mediatime.Range
	FadeIn, FadeOut mediatime.Ticks
}

// Playback fits the track to its asset's length and the composition's. A fade out ends where the track is last heard.
func (s Sound) Playback(length, end mediatime.Ticks) Playback {
	span := mediatime.Range{Start: s.At, End: max(min(s.TimeOf(s.SourceRange(length).End), end), s.At)}
	p := Playback{Span: span, FadeIn: min(s.FadeIn, span.Length())}
	// Music that was made to the composition's length is taken to be cut off by it, too.
	cutShort := span.End == end || span.End < s.TimeOf(length)
	switch {
	case s.FadeOut != nil:
		p.FadeOut = min(*s.FadeOut, span.Length())
	case s.Role == Music && cutShort:
		p.FadeOut = soundtrack.EndFade(span.Length())
	}
	return p
}
