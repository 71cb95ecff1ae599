package anim

import (
	"cmp"

	"caskfilm/media/mediatime"
)

// Key is a number at a time. It does not embed [Timing], because its value is stored between the two fields.
type Key struct {
	Time   mediatime.Ticks `json:"time"`
	Value  float64         `json:"value"`
	Easing Easing          `json:"easing,omitempty"`
}

func (k Key) timing() Timing { return Timing{Time: k.Time, Easing: k.Easing} }

// Keys is a track of numbers. Before the first key and after the last, the value stays.
type Keys []Key

// At interpolates the value at a time.
func (k Keys) At(time mediatime.Ticks) float64 {
	i, between := Segment(k, time)
	if !between {
		return k[i].Value
	}
	return k[i].Value + (k[i+1].Value-k[i].Value)*Progress(k, i, time)
}

// With returns the keys with one more, in place of any at its time.
func (k Keys) With(key Key) Keys {
	key.Easing = key.Easing.stored()
	return Splice(k, key.Time, key.Time, key)
}

// Mirrored gives the same curve on a clock that runs backwards. Mirroring twice changes nothing.
func (k Keys) Mirrored(sum mediatime.Ticks) Keys {
	mirror := make(Keys, len(k))
	for i, key := range k {
		arriving := k[(i+len(k)-1)%len(k)].Easing
		mirror[len(k)-1-i] = Key{Time: sum - key.Time, Value: key.Value, Easing: cmp.Or(mirroredEasings[arriving], arriving)}
	}
	return mirror
}
