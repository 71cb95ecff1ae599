// Package mix makes a film's sound from a mix, which is plain data. It knows no timeline and no project.
package mix

import (
	"cmp"
	"slices"

	"caskfilm/internal/cache"
	"caskfilm/library/decode"
	"caskfilm/media/dsp"
	"caskfilm/media/ducking"
	"caskfilm/media/effect"
	"caskfilm/media/mediatime"
)

// Every export's sound is stereo at this rate.
const (
	SampleRate = dsp.SampleRate
	channels   = 2
)

// Samples converts between them and time.
var Samples = mediatime.PerSecond(SampleRate)

// Mix is the sound of a span, as plain data. Everything in it is counted in samples from the span's start.
type Mix struct {
	// Lead is how much is mixed before the span and thrown away.
	Lead    int64 `json:"lead,omitempty"`
	Samples int64 `json:"samples"`
	Buses   []Bus `json:"buses"`
	// Boost is the gain in dB that brings it to a loudness, if one was asked for.
	Boost *float64 `json:"boost,omitempty"`
	// Headroom is by how many dB more it is limited, where an encoder has been found to need that.
	Headroom float64 `json:"headroom,omitempty"`
}

// Gain is the boost, or 0 without one.
func (m Mix) Gain() float64 { return *cmp.Or(m.Boost, new(0.0)) }

// Bus is a track's sound: its regions in order of start, its modifiers, its gain, and then its ducking.
type Bus struct {
	Regions []Region       `json:"voices"`
	Filter  Filter         `json:"filter,omitzero"`
	Gain    float64        `json:"gain,omitempty"`
	Duck    ducking.Ducker `json:"duck,omitzero"`
	// Sidechain numbers the buses that trigger its ducking.
	Sidechain []int `json:"under,omitempty"`
}

// Filter is sound modifiers, and their clock from the first sample of their stream.
type Filter struct {
	Modifiers effect.Stack       `json:"modifiers"`
	Clock     effect.SampleClock `json:"clock,omitzero"`
}

// FilterOf keeps a clock only where the modifiers need one, so that a ripple leaves the others' hash alone.
func FilterOf(modifiers effect.Stack, clock effect.SampleClock) Filter {
	modifiers = modifiers.For(effect.Sound).Canonical()
	if !modifiers.TimeVarying() {
		clock = effect.SampleClock{}
	}
	return Filter{Modifiers: modifiers, Clock: clock}
}

// HashNests names each nested mix by what it holds.
func (m Mix) HashNests() {
	for _, bus := range m.Buses {
		for i, region := range bus.Regions {
			if region.Nested != nil {
				region.Nested.HashNests()
				bus.Regions[i].Source = decode.SourceID(cache.KeyOf(region.Nested))
			}
		}
	}
}

// CutAt reports whether any region is sounding on both sides of a sample's start.
func (m Mix) CutAt(n int64) bool {
	return slices.ContainsFunc(m.Buses, func(b Bus) bool {
		return slices.ContainsFunc(b.Regions, func(v Region) bool { return v.Start < n && n < v.End })
	})
}
