package tracking

import (
	"slices"
	"sort"

	"caskfilm/media/mediatime"
	"caskfilm/media/raster"
)

// Track is where a thing is in each of some frames, in order.
type Track []Sample

// Sample is where it is in the frame that starts at a source time.
type Sample struct {
	Time  mediatime.Ticks
	State State
	// Box is in fractions of the upright picture. Doubt is how far outside it the thing may be, in those of its shorter side.
	Box   raster.Rect
	Doubt float64
}

// State says how a sample's box is known, or why there is none.
type State uint8

const (
	Seen State = iota
	// Lost means that the box is a guess.
	Lost
	// Outside means that the thing has left the picture, and OtherShot that a cut lies between here and wherever it was seen.
	Outside
	OtherShot
)

// HasBox reports whether the thing is in the picture, or may be.
func (s Sample) HasBox() bool { return s.State == Seen || s.State == Lost }

// At returns the sample of the frame that starts at a source time, or else the nearest before. The first is held.
func (t Track) At(start mediatime.Ticks) Sample {
	return t[max(sort.Search(len(t), func(i int) bool { return t[i].Time > start })-1, 0)]
}

// Held returns the track with the last box that it had in each sample that has none, or else the first.
func (t Track) Held() Track {
	held, box := slices.Clone(t), t[slices.IndexFunc(t, Sample.HasBox)].Box
	for n, sample := range t {
		if sample.HasBox() {
			box = sample.Box
		}
		held[n].Box = box
	}
	return held
}

// Stretch is some frames in a row that have one state.
type Stretch struct {
	Span  mediatime.Range
	State State
}

// Unseen lists the stretches in which the thing was not seen. The last frame ends at a time.
func (t Track) Unseen(end mediatime.Ticks) (stretches []Stretch) {
	for n, sample := range t {
		span := mediatime.Range{Start: sample.Time, End: end}
		if n+1 < len(t) {
			span.End = t[n+1].Time
		}
		switch {
		case sample.State == Seen:
		case n > 0 && t[n-1].State == sample.State:
			stretches[len(stretches)-1].Span.End = span.End
		default:
			stretches = append(stretches, Stretch{Span: span, State: sample.State})
		}
	}
	return stretches
}
