package model

import (
	"cmp"

	"caskfilm/library"
	"caskfilm/media/transition"
	"caskfilm/timeline"
)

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

// Dissolve returns a cross-dissolve, the one transition that every format has.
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
	}
	if i.Sequence != nil {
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
