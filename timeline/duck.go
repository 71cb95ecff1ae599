package timeline

import (
	"slices"

	"caskfilm/internal/id"
	"caskfilm/media/mediatime"
)

// Duck lowers a track while others sound. Levels are in dB.
type Duck struct {
	Depth     float64         `json:"depth_db" min:"0" max:"60"`
	Threshold float64         `json:"threshold_db" min:"-80" max:"0" check:"input"`
	Attack    mediatime.Ticks `json:"attack" min:"0.005" max:"3"`
	Release   mediatime.Ticks `json:"release" min:"0.005" max:"4"`
	// Under lists the tracks that trigger it. Without any, all do that are neither music nor ducked.
	Under []id.Track `json:"under,omitempty"`
}

// Triggers reports whether this track's sound lowers another.
func (t Track) Triggers(ducked Track) bool {
	switch {
	case ducked.Duck == nil || t.ID == ducked.ID:
		return false
	case len(ducked.Duck.Under) > 0:
		return slices.Contains(ducked.Duck.Under, t.ID)
	}
	return t.Kind != Music && t.Duck == nil
}

// withTrackIDs gives the triggers other ids. One that has none is left out, and a duck that loses all its triggers ends.
func (d *Duck) withTrackIDs(names map[id.Track]id.Track) *Duck {
	if d == nil || len(d.Under) == 0 {
		return d
	}
	twin := *d
	twin.Under = nil
	for _, name := range d.Under {
		if names[name] != "" {
			twin.Under = append(twin.Under, names[name])
		}
	}
	if twin.Under == nil {
		return nil
	}
	return &twin
}

// withTriggerGain returns a duck for triggers that have gained so many decibels.
func (d *Duck) withTriggerGain(gain float64) *Duck {
	if d == nil {
		return nil
	}
	twin := *d
	twin.Threshold += gain
	return &twin
}

// affectedSpan widens a span by as far as a trigger acts from itself, with the pause that is taken for a gap between words.
func (d *Duck) affectedSpan(span mediatime.Range) mediatime.Range {
	margin := max(d.Attack, d.Release+mediatime.Second/2)
	return mediatime.Range{Start: span.Start - margin, End: span.End + margin}
}
