// Package anim is keyframes, and the easings between them.
package anim

import (
	"cmp"
	"slices"
	"sort"

	"caskfilm/media/mediatime"
)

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

// Mirrored gives the same curve on a clock that runs backwards. Mirroring twice changes nothing.
func (k Keys) Mirrored(sum mediatime.Ticks) Keys {
	mirror := make(Keys, len(k))
	for i, key := range k {
		arriving := k[(i+len(k)-1)%len(k)].Easing
		mirror[len(k)-1-i] = Key{sum - key.Time, key.Value, cmp.Or(backwards[arriving], arriving)}
	}
	return mirror
}
