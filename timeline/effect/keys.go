package effect

import (
	"cmp"
	"slices"
	"sort"

	"caskfilm/internal/mediatime"
)

// Easing is how a value gets from one key to the next. The zero value is linear.
type Easing string

const (
	Linear    Easing = "linear"
	EaseIn    Easing = "ease_in"
	EaseOut   Easing = "ease_out"
	EaseInOut Easing = "ease_in_out"
	// Hold keeps a value until the next key. Jump takes the next key's at once.
	Hold Easing = "hold"
	Jump Easing = "jump"
)

// Easings lists them all.
var Easings = []Easing{Linear, EaseIn, EaseOut, EaseInOut, Hold, Jump}

// Of returns how far a value has come when a part of the time has passed.
func (e Easing) Of(t float64) float64 {
	switch {
	case t <= 0 || t >= 1:
		return min(max(t, 0), 1)
	case e == EaseIn:
		return t * t * t
	case e == EaseOut:
		return 1 - EaseIn.Of(1-t)
	case e == EaseInOut:
		return t * t * (3 - 2*t)
	case e == Hold:
		return 0
	case e == Jump:
		return 1
	}
	return t
}

var backwards = map[Easing]Easing{EaseIn: EaseOut, EaseOut: EaseIn, Hold: Jump, Jump: Hold}

// Key is a value at a time, and the way on from it.
type Key struct {
	Time   mediatime.Ticks `json:"time"`
	Value  float64         `json:"value"`
	Easing Easing          `json:"easing,omitempty"`
}

// Keys are in order of time. Before the first and after the last, the value stays.
type Keys []Key

// At returns the value at a time.
func (k Keys) At(time mediatime.Ticks) float64 {
	next := sort.Search(len(k), func(i int) bool { return k[i].Time > time })
	if next == 0 || next == len(k) {
		return k[max(next-1, 0)].Value
	}
	from, to := k[next-1], k[next]
	return from.Value + (to.Value-from.Value)*from.Easing.Of((time-from.Time).Over(to.Time-from.Time))
}

// With returns the keys with one more, in place of any at its time.
func (k Keys) With(key Key) Keys {
	if key.Easing == Linear {
		key.Easing = ""
	}
	i, taken := slices.BinarySearchFunc(k, key, func(a, b Key) int { return cmp.Compare(a.Time, b.Time) })
	if taken {
		return slices.Concat(k[:i], Keys{key}, k[i+1:])
	}
	return slices.Concat(k[:i], Keys{key}, k[i:])
}

// mirrored gives the same curve on a clock that runs backwards. Mirroring twice changes nothing.
func (k Keys) mirrored(sum mediatime.Ticks) Keys {
	mirror := make(Keys, len(k))
	for i, key := range k {
		arriving := k[(i+len(k)-1)%len(k)].Easing
		mirror[len(k)-1-i] = Key{sum - key.Time, key.Value, cmp.Or(backwards[arriving], arriving)}
	}
	return mirror
}
