// Package ratecontrol finds, in few trials, how hard a film must be squeezed to come just under a size.
package ratecontrol

import (
	"math"
	"slices"
)

const (
	// A file should fill at least minShare of its limit. Trials aim at AimShare, to leave room for error on both sides.
	minShare, AimShare = 0.85, 0.935
	// After maxTrials, any file that is under the limit will do.
	maxTrials = 8
)

// Scale is an encoder's steps of quality, counted from its usual one. Higher is smaller.
type Scale struct {
	Lowest, Highest float64
	// Grain is the least difference that the encoder knows, and PerHalving how many steps halve a file.
	Grain, PerHalving float64
}

// Size is a file's bytes: those that the steps act on, and the rest.
type Size struct{ Variable, Fixed int64 }

// Total is both together.
func (s Size) Total() int64 { return s.Variable + s.Fixed }

// Trial is the size that a step gave.
type Trial struct {
	Step float64
	Size
}

// Search closes in on a step. Its scale learns from the trials how steep it is for this film.
type Search struct {
	Scale
	Limit  int64
	trials []Trial
}

// Record notes a trial, in place of any earlier one at its step.
func (s *Search) Record(trial Trial) {
	s.trials = slices.DeleteFunc(s.trials, func(t Trial) bool { return t.Step == trial.Step })
	if len(s.trials) > 0 {
		const steepest, flattest = 3, 20
		last := s.trials[len(s.trials)-1]
		if slope := (trial.Step - last.Step) / math.Log2(float64(last.Variable)/float64(trial.Variable)); slope > 0 {
			s.PerHalving = min(max(slope, steepest), flattest)
		}
	}
	s.trials = append(s.trials, trial)
}

// Next returns the step to try. That is the latest trial's own when there is none better: it fits, or else nothing will.
func (s *Search) Next() float64 {
	last := s.trials[len(s.trials)-1]
	if last.Total() <= s.Limit && float64(last.Total()) >= minShare*float64(s.Limit) {
		return last.Step
	}
	// The answer lies between the last step that is known to be over, and the first that is known to be under.
	over, under := math.Inf(-1), math.Inf(1)
	for _, trial := range s.trials {
		if trial.Total() > s.Limit {
			over = max(over, trial.Step)
		} else {
			under = min(under, trial.Step)
		}
	}
	low, high := max(over+s.Grain, s.Lowest), min(under-s.Grain, s.Highest)
	if low > high || len(s.trials) >= maxTrials {
		return min(under, s.Highest)
	}
	guess := s.Guess(last)
	if bracketed := !math.IsInf(under-over, 0); bracketed && (guess < over || guess > under) {
		guess = s.round((low + high) / 2)
	}
	return min(max(guess, low), high)
}

// Guess returns the step that should give the size that is aimed at, going by one trial.
func (s *Search) Guess(from Trial) float64 {
	room := max(AimShare*float64(s.Limit)-float64(from.Fixed), 1)
	step := from.Step + s.PerHalving*math.Log2(max(float64(from.Variable), 1)/room)
	return min(max(s.round(step), s.Lowest), s.Highest)
}

func (s Scale) round(step float64) float64 { return s.Grain * math.Round(step/s.Grain) }
