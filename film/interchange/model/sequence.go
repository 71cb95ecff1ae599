// Package model is a timeline in the terms that all interchange formats share, with the checks that their readers have in common.
package model

import (
	"cmp"
	"slices"

	"caskfilm/internal/fault"
	"caskfilm/library"
	"caskfilm/media/mediatime"
	"caskfilm/media/transition"
	"caskfilm/timeline"
)

var ErrTooLarge = fault.New(fault.OutOfRange, "with its loops and nests unfolded, the timeline has more than %d clips, which is the limit", MaxItems)

// SidesOf divides a transition at a cut.
func SidesOf(transition span, cut ticks) timeline.Sides {
	return timeline.Sides{Before: max(cut-transition.Start, 0), After: max(transition.End-cut, 0)}
}

// FoundVideo is what the item's file turned out to hold, if that is a video.
func (i Item) FoundVideo() *library.Media {
	if i.Media == nil || i.Media.Found == nil || i.Media.Found.Kind != library.Video {
		return nil
	}
	return i.Media.Found
}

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

// Item is a clip. One on a video track has its own sound too, unless it is muted.
// Its source times count from the first frame of what it plays, never from a timecode.
type Item struct {
	timeline.Placed
	Name string
	// At most one of these is set. An item with neither is a title, whose text is its name.
	Media    *Media
	Sequence *Sequence

	// Incoming is the transition at its start.
	Incoming timeline.Sides
	// Channel tells apart the items that some formats make of one file's channels.
	Channel string
	// hardAudioCut means that the file had no cross-fade under its transition.
	hardAudioCut bool
	// IsFiller means that it only makes up the last frame of the item before.
	IsFiller bool
	// PremierePose is the pose that Premiere gave it, if its rotation may only stand for the file's own flag.
	PremierePose *StaticPose
}

// sourceKey identifies what an item plays.
type sourceKey struct {
	media    *Media
	sequence *Sequence
}

func (i Item) sourceKey() sourceKey { return sourceKey{i.Media, i.Sequence} }

// IsTitle reports whether the item is text rather than a file or a sequence.
func (i Item) IsTitle() bool { return i.sourceKey() == sourceKey{} }

// IsStatic reports whether the source is the same at every time.
func (i Item) IsStatic() bool { return i.IsTitle() || i.Media != nil && i.Media.Still }

// Audible reports whether the item has sound to give.
func (i Item) Audible() bool {
	return !i.Muted && i.FreezeAt == nil && (i.Sequence != nil || i.Media != nil && i.Media.Channels > 0)
}

// Outgoing is the transition at the item's end.
func (i Item) Outgoing() timeline.Sides { return cmp.Or(i.Transition, &timeline.Transition{}).Sides }

func Dissolve(sides timeline.Sides) *timeline.Transition {
	return &timeline.Transition{Style: transition.Style{Kind: "dissolve"}, Sides: sides}
}

// SpanWithHandles is the part of the timeline in which the item shows, with its transitions.
func (i Item) SpanWithHandles() span {
	return span{Start: i.Start - i.Incoming.Before, End: i.End() + i.Outgoing().After}
}

// Slice is the item as it plays in a span. A transition goes when its edge does.
func (i Item) Slice(within span) Item {
	if within.Start != i.Start {
		i.Incoming = timeline.Sides{}
	}
	i.Placed = i.Part(within)
	return i
}

// SourceOrigin is the timecode of the source's first frame, as a time.
func (i Item) SourceOrigin() ticks {
	if i.Media == nil {
		return 0
	}
	return i.Media.Start
}

// AvailableLength is how long the source is.
func (i Item) AvailableLength() ticks {
	if i.Media != nil {
		return i.Media.Length
	} else if i.Sequence != nil {
		return i.Sequence.Length
	}
	return 0
}

// NeededLength is how long the source is, and at least as long as the item needs.
func (i Item) NeededLength() ticks {
	length := i.SourceOf(i.SpanWithHandles()).End
	if i.FreezeAt != nil {
		length = *i.FreezeAt + 1
	}
	return max(length, i.AvailableLength())
}

// Filter keeps the items that pass a test, and the transitions that still have both their sides.
func (t Track) Filter(keep func(Item) bool) Track {
	t.Items = slices.DeleteFunc(slices.Clone(t.Items), func(item Item) bool { return !keep(item) })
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
			runs, first = append(runs, t.Items[first:i+1]), i+1
		}
	}
	return runs
}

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

func (s *Sequence) StartTime() ticks { return s.Format.Rate.Time(s.Start.Frame) }
