// Package signal has values that change over a Lottie file's frames, and know where their keyframes are.
package signal

import (
	"slices"

	"caskfilm/media/anim"
)

// Signal is a value at any frame of the file.
type Signal[T any] struct {
	At func(t float64) T
	// Cues are when the keyframes that it depends on are, in no order. Without any it is constant.
	Cues []Cue
}

// Cue is the time of a keyframe, and the easings that begin there.
type Cue struct {
	Time    float64
	Easings []anim.Easing
}

// Number is the usual signal.
type Number = Signal[float64]

// Constant is the same at every frame.
func Constant[T any](value T) Signal[T] { return Signal[T]{At: func(float64) T { return value }} }

// Derive returns a signal that depends on others, given by their cues.
func Derive[T any](at func(t float64) T, cues ...[]Cue) Signal[T] {
	all := slices.Concat(cues...)
	if len(all) == 0 {
		return Constant(at(0))
	}
	return Signal[T]{At: at, Cues: Compact(all)}
}

// Compact keeps the lists of signals that share their sources from growing with each derivation.
func Compact(cues []Cue) []Cue {
	const maxEasings = 8
	slices.SortStableFunc(cues, func(a, b Cue) int { return CompareTimes(a.Time, b.Time) })
	kept := cues[:0]
	for _, next := range cues {
		if len(kept) == 0 || CompareTimes(kept[len(kept)-1].Time, next.Time) != 0 {
			kept = append(kept, next)
			continue
		}
		last := &kept[len(kept)-1]
		for _, easing := range next.Easings {
			if len(last.Easings) < maxEasings && !slices.Contains(last.Easings, easing) {
				last.Easings = append(slices.Clip(last.Easings), easing)
			}
		}
	}
	return kept
}

// CompareTimes takes times that only rounding parts for the same.
func CompareTimes(a, b float64) int {
	const slack = 1e-7
	switch {
	case a < b-slack:
		return -1
	case a > b+slack:
		return 1
	}
	return 0
}

// Map passes each value through a function.
func Map[From, To any](s Signal[From], change func(From) To) Signal[To] {
	return Derive(func(t float64) To { return change(s.At(t)) }, s.Cues)
}

// Varies reports whether it depends on any keyframes.
func (s Signal[T]) Varies() bool { return len(s.Cues) > 0 }

// Is reports whether a number never differs from a value.
func Is(n Number, value float64) bool { return !n.Varies() && n.At(0) == value }

// Sum is a + b at each frame.
func Sum(a, b Number) Number {
	return Derive(func(t float64) float64 { return a.At(t) + b.At(t) }, a.Cues, b.Cues)
}

// Difference is a - b at each frame.
func Difference(a, b Number) Number { return Sum(a, Times(b, -1)) }

// Product is a × b at each frame.
func Product(a, b Number) Number {
	return Derive(func(t float64) float64 { return a.At(t) * b.At(t) }, a.Cues, b.Cues)
}

// Times multiplies by a constant.
func Times(n Number, factor float64) Number { return Product(n, Constant(factor)) }

// Lerp blends linearly.
func Lerp(from, to, progress float64) float64 { return from + (to-from)*progress }

// Clamp turns NaN into the least value.
func Clamp(value, low, high float64) float64 {
	if !(value >= low) {
		return low
	}
	return min(value, high)
}
