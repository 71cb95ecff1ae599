package scenes

import (
	"cmp"
	"slices"

	"caskfilm/internal/fault"
	"caskfilm/media/anim"
	"caskfilm/media/mediatime"
)

// Timing is when a key is, and the way on from it.
type Timing struct {
	Time   mediatime.Ticks `json:"time"`
	Easing anim.Easing     `json:"easing,omitempty"`
}

func (t Timing) timing() Timing { return t }

// Eased returns the timing with another easing, if one is given.
func (t Timing) Eased(easing anim.Easing) Timing {
	if t.Easing = cmp.Or(easing, t.Easing); t.Easing == anim.Linear {
		t.Easing = ""
	}
	return t
}

// Keyed is any kind of key.
type Keyed interface{ timing() Timing }

// KeyAt returns the place of the key at a time, or where one would go.
func KeyAt[K Keyed](keys []K, time mediatime.Ticks) (i int, found bool) {
	return slices.BinarySearchFunc(keys, time, func(k K, time mediatime.Ticks) int { return cmp.Compare(k.timing().Time, time) })
}

// KeyTime returns the time of a key that is in the frame which starts at a time, or else that time. They differ once a scene's rate has changed.
func KeyTime[K Keyed](keys []K, frame mediatime.Ticks, rate mediatime.Rate) mediatime.Ticks {
	if i := slices.IndexFunc(keys, func(k K) bool { return rate.Snap(k.timing().Time) == frame }); i >= 0 {
		return keys[i].timing().Time
	}
	return frame
}

// Spliced returns keys with others in place of all those from one time to another, both included.
func Spliced[K Keyed](keys []K, from, to mediatime.Ticks, others ...K) []K {
	first, _ := KeyAt(keys, from)
	after, _ := KeyAt(keys, to+1)
	return slices.Concat(keys[:first], others, keys[after:])
}

func checkKeys[K Keyed](keys []K) error {
	for i, k := range keys {
		if err := CheckTime(k.timing().Time); err != nil {
			return err
		} else if i > 0 && k.timing().Time <= keys[i-1].timing().Time {
			return fault.Invalid("keys go in order of time")
		}
	}
	return atMost(len(keys), MaxKeys, "keys")
}
