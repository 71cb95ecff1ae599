// Package anim is keyframe tracks, and the easings between their keys.
//
// A track is a slice of any kind of [Keyframe], in order of time, with no two at the same time.
package anim

import (
	"cmp"
	"slices"
	"sort"

	"caskfilm/media/mediatime"
)

// Timing is when a key is, and the easing from it to the next.
type Timing struct {
	Time   mediatime.Ticks `json:"time"`
	Easing Easing          `json:"easing,omitempty"`
}

// Keyframe is a [Key], or any type that embeds [Timing].
type Keyframe interface{ timing() Timing }

func (t Timing) timing() Timing { return t }

// Eased returns the timing with another easing, if one is given.
func (t Timing) Eased(easing Easing) Timing {
	t.Easing = cmp.Or(easing, t.Easing).stored()
	return t
}

// TimeOf returns a key's time, for code that takes any kind of key.
func TimeOf[K Keyframe](key K) mediatime.Ticks { return key.timing().Time }

// Find returns the index of the key at a time, or where one would go.
func Find[K Keyframe](track []K, time mediatime.Ticks) (i int, found bool) {
	return slices.BinarySearchFunc(track, time, func(key K, time mediatime.Ticks) int { return cmp.Compare(TimeOf(key), time) })
}

// TimeInFrame returns the time of a key that snaps to a frame, or else the frame's own. They differ once the rate has changed.
func TimeInFrame[K Keyframe](track []K, frame mediatime.Ticks, rate mediatime.Rate) mediatime.Ticks {
	if i := slices.IndexFunc(track, func(key K) bool { return rate.Snap(TimeOf(key)) == frame }); i >= 0 {
		return TimeOf(track[i])
	}
	return frame
}

// Splice returns a new track with some keys in place of all those from one time to another, both included.
func Splice[K Keyframe](track []K, from, to mediatime.Ticks, keys ...K) []K {
	first, _ := Find(track, from)
	after, _ := Find(track, to+1)
	return slices.Concat(track[:first], keys, track[after:])
}

// Segment returns the last key that is not after a time, or else the first, and whether the time lies between it and another.
func Segment[K Keyframe](track []K, time mediatime.Ticks) (i int, between bool) {
	next := sort.Search(len(track), func(i int) bool { return TimeOf(track[i]) > time })
	return max(next-1, 0), next > 0 && next < len(track)
}

// Progress returns how far a value has eased from key i to the next at a time: 0 at the one and 1 at the other.
func Progress[K Keyframe](track []K, i int, time mediatime.Ticks) float64 {
	from := track[i].timing()
	return from.Easing.Of((time - from.Time).Over(TimeOf(track[i+1]) - from.Time))
}
