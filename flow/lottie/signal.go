package lottie

import (
	"slices"

	"caskfilm/media/anim"
)

// signal is a value at any frame of the file.
type signal[T any] struct {
	at func(t float64) T
	// cues are when the keyframes that it depends on are, in no order. Without any it is constant.
	cues []cue
}

// cue is the time of a keyframe, and the easings that begin there.
type cue struct {
	time    float64
	easings []anim.Easing
}

// number is the usual signal.
type number = signal[float64]

func constant[T any](value T) signal[T] { return signal[T]{at: func(float64) T { return value }} }

// derive returns a signal that depends on others, given by their cues.
func derive[T any](at func(t float64) T, cues ...[]cue) signal[T] {
	all := slices.Concat(cues...)
	if len(all) == 0 {
		return constant(at(0))
	}
	return signal[T]{at: at, cues: compact(all)}
}

// compact keeps the lists of signals that share their sources from growing with each derivation.
func compact(cues []cue) []cue {
	const maxEasings = 8
	slices.SortStableFunc(cues, func(a, b cue) int { return compareTimes(a.time, b.time) })
	kept := cues[:0]
	for _, next := range cues {
		if len(kept) == 0 || compareTimes(kept[len(kept)-1].time, next.time) != 0 {
			kept = append(kept, next)
			continue
		}
		last := &kept[len(kept)-1]
		for _, easing := range next.easings {
			if len(last.easings) < maxEasings && !slices.Contains(last.easings, easing) {
				last.easings = append(slices.Clip(last.easings), easing)
			}
		}
	}
	return kept
}

// compareTimes takes times that only rounding parts for the same.
func compareTimes(a, b float64) int {
	const slack = 1e-7
	switch {
	case a < b-slack:
		return -1
	case a > b+slack:
		return 1
	}
	return 0
}

func mapped[From, To any](s signal[From], change func(From) To) signal[To] {
	return derive(func(t float64) To { return change(s.at(t)) }, s.cues)
}

func (s signal[T]) varies() bool { return len(s.cues) > 0 }

// is reports whether a number never differs from a value.
func is(n number, value float64) bool { return !n.varies() && n.at(0) == value }

func sum(a, b number) number {
	return derive(func(t float64) float64 { return a.at(t) + b.at(t) }, a.cues, b.cues)
}

func difference(a, b number) number { return sum(a, times(b, -1)) }

func product(a, b number) number {
	return derive(func(t float64) float64 { return a.at(t) * b.at(t) }, a.cues, b.cues)
}

func times(n number, factor float64) number { return product(n, constant(factor)) }

func lerp(from, to, progress float64) float64 { return from + (to-from)*progress }

// clamp turns NaN into the least value.
func clamp(value, low, high float64) float64 {
	if !(value >= low) {
		return low
	}
	return min(value, high)
}
