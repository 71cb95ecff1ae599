// Package model is a timeline in the terms that all interchange formats share, with the checks that their readers have in common.
package model

import (
	"slices"

	"caskfilm/media/mediatime"
	"caskfilm/timeline"
)

type (
	ticks = mediatime.Ticks
	span  = mediatime.Range
)

// Sequence is a timeline in terms that every format shares. Its times count from its first frame.
type Sequence struct {
	Name string
	// Format has no size where the file states none.
	Format mediatime.Format
	Start  mediatime.Timecode
	// Length includes any gap at the end.
	Length ticks
	// Tracks of a kind go from the bottom up.
	Tracks  []Track
	Markers []timeline.Marker
}

// Track is a row of video or audio items.
type Track struct {
	Name     string
	Kind     timeline.TrackKind
	Disabled bool
	// Muted is for a video track.
	Muted bool
	Items []Item
}

// Filter keeps the items that pass a test, and the transitions that still have both their sides.
func (t Track) Filter(keep func(Item) bool) Track {
	t.Items = slices.DeleteFunc(slices.Clone(t.Items), func(item Item) bool { return !keep(item) })
	return t.pairInPlace()
}

// PairTransitions gives each item the incoming transition that the one before it has, and drops those that lead to no item.
func (t Track) PairTransitions() Track {
	t.Items = slices.Clone(t.Items)
	return t.pairInPlace()
}

func (t Track) pairInPlace() Track {
	for i := range t.Items {
		t.Items[i].Incoming = timeline.Sides{}
		if item := &t.Items[i]; i+1 == len(t.Items) || t.Items[i+1].Start != item.End() {
			item.Transition = nil
		}
		if i > 0 {
			t.Items[i].Incoming = t.Items[i-1].Outgoing()
		}
	}
	return t
}

// Runs divides the track into stretches of items that belong together, as those that transitions join do.
func (t Track) Runs() (runs [][]Item) {
	first := 0
	for i, item := range t.Items {
		if item.Transition == nil && (i+1 == len(t.Items) || !t.Items[i+1].IsFiller) {
			runs = append(runs, t.Items[first:i+1])
			first = i + 1
		}
	}
	return runs
}

// OfKind returns the video tracks or the audio tracks.
func OfKind(tracks []Track, kind timeline.TrackKind) []Track {
	return slices.DeleteFunc(slices.Clone(tracks), func(track Track) bool { return track.Kind != kind })
}

// All lists the sequence and those that it nests, each once, with every one after those inside it.
func (s *Sequence) All() (all []*Sequence) {
	seen := map[*Sequence]bool{nil: true}
	var visit func(*Sequence)
	visit = func(sequence *Sequence) {
		if seen[sequence] {
			return
		}
		seen[sequence] = true
		for item := range sequence.Items {
			visit(item.Sequence)
		}
		all = append(all, sequence)
	}
	visit(s)
	return all
}

// Items yields every item, with the kind of its track.
func (s *Sequence) Items(yield func(Item, timeline.TrackKind) bool) {
	for _, track := range s.Tracks {
		for _, item := range track.Items {
			if !yield(item, track.Kind) {
				return
			}
		}
	}
}

// StartTime is the timecode of the first frame, as a time.
func (s *Sequence) StartTime() ticks { return s.Format.Rate.Time(s.Start.Frame) }
