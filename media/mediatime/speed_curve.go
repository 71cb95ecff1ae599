package mediatime

import (
	"cmp"
	"math"
	"slices"
	"sort"
)

// SpeedKey is a speed at a time on the timeline, and how it gets from there to the next key's.
type SpeedKey struct {
	Time   Ticks       `json:"time" min:"-1000000" max:"1000000"`
	Speed  float64     `json:"speed" min:"0.1" max:"16"`
	Easing SpeedEasing `json:"easing,omitempty"`
}

// SpeedCurve is a speed that varies. Its keys are in order of time, and before the first and after the last the speed stays.
// Without any it is normal speed. Clips share curves, so none is changed in place.
type SpeedCurve []SpeedKey

// CurveThrough returns the curve that has each key's speed once so much source has passed as the key's time says.
func CurveThrough(keys []SpeedKey) SpeedCurve {
	curve := SpeedCurve(slices.Clone(keys))
	curve[0].Time = 0
	for i, key := range keys[1:] {
		curve[i+1].Time = curve[i].Time + nearestTick(float64(key.Time-keys[i].Time)/keys[i].meanUpTo(key, 1))
	}
	return curve.From(curve.inverse(-keys[0].Time))
}

// From returns the same curve, with its times counted from one of them.
func (c SpeedCurve) From(origin Ticks) SpeedCurve {
	shifted := slices.Clone(c)
	for i := range shifted {
		shifted[i].Time -= origin
	}
	return shifted
}

// BackFrom returns the same curve, with its times counted backwards from one of them.
func (c SpeedCurve) BackFrom(origin Ticks) SpeedCurve {
	mirror := slices.Clone(c)
	for i, key := range c {
		arriving := c[(i+len(c)-1)%len(c)].Easing
		mirror[len(c)-1-i] = SpeedKey{Time: origin - key.Time, Speed: key.Speed, Easing: cmp.Or(mirroredEasings[arriving], arriving)}
	}
	return mirror
}

// meanUpTo returns the integral of the speed over a part of the way to the next key, in units of the whole way.
func (k SpeedKey) meanUpTo(next SpeedKey, part float64) float64 {
	return float64(k.Speed*part) + float64((next.Speed-k.Speed)*k.Easing.Integral(part))
}

// sourceUpTo returns the source that passes from the key until a time that is not after the next.
func (k SpeedKey) sourceUpTo(next SpeedKey, t Ticks) Ticks {
	length := next.Time - k.Time
	return nearestTick(float64(length) * k.meanUpTo(next, (t-k.Time).Over(length)))
}

// integral returns the source that passes from the first key until a time. It does not depend on where times are counted from,
// so that no split or trim moves a frame by so much as a tick.
func (c SpeedCurve) integral(t Ticks) Ticks {
	if len(c) == 0 {
		return t
	}
	var passed Ticks
	key := c[0]
	for i := 1; i < len(c) && t > key.Time; key, i = c[i], i+1 {
		if t < c[i].Time {
			return passed + key.sourceUpTo(c[i], t)
		}
		passed += key.sourceUpTo(c[i], c[i].Time)
	}
	return passed + nearestTick(key.Speed*float64(t-key.Time))
}

// inverse returns the time by which some source has passed since the first key.
func (c SpeedCurve) inverse(source Ticks) Ticks {
	if len(c) == 0 {
		return source
	}
	// In slow motion several ticks share a source time. A frame's edge is a multiple of this, and is the one that is wanted.
	const grain = 40
	t := c.nearInverse(source)
	if round := t.Round(grain); c.integral(round) == source {
		return round
	}
	return t
}

func (c SpeedCurve) nearInverse(source Ticks) Ticks {
	key := c[0]
	for i := 1; i < len(c) && source > 0; key, i = c[i], i+1 {
		whole := key.sourceUpTo(c[i], c[i].Time)
		if source < whole {
			reached := func(t int) bool { return key.sourceUpTo(c[i], key.Time+Ticks(t)) >= source }
			return key.Time + Ticks(sort.Search(int(c[i].Time-key.Time), reached))
		}
		source -= whole
	}
	return key.Time + nearestTick(float64(source)/key.Speed)
}

// segmentAt returns the span between the keys on either side of a time, and the speed there if that is steady, or else 0.
func (c SpeedCurve) segmentAt(t Ticks) (span Range, steady float64) {
	next := sort.Search(len(c), func(i int) bool { return c[i].Time > t })
	switch next {
	case 0:
		return Range{Start: -Forever, End: c[0].Time}, c[0].Speed
	case len(c):
		return Range{Start: c[next-1].Time, End: Forever}, c[next-1].Speed
	}
	from, to := c[next-1], c[next]
	span = Range{Start: from.Time, End: to.Time}
	switch {
	case from.Speed == to.Speed || from.Easing == speedHold:
		return span, from.Speed
	case from.Easing == speedJump:
		return span, to.Speed
	}
	return span, 0
}

func nearestTick(ticks float64) Ticks {
	return Ticks(math.Round(min(max(ticks, -float64(Forever)), float64(Forever))))
}
