package anim

import (
	"math"

	"caskfilm/media/mediatime"
)

// spring is a damped oscillator that is let go from rest. Time is scaled so that it settles on the next key, which leaves
// only its damping ratio to shape it: under 1 it overshoots, and over 1 it creeps.
type spring struct{ ratio float64 }

// settled is the part of its way that a spring has left when it counts as still.
const settled = 0.001

// Spring returns the easing of a spring. A bounce of 0 is critically damped, more overshoots, and less is overdamped.
func Spring(bounce float64) Easing { return format(springCall, bounce) }

func springWithBounce(bounce float64) spring {
	if bounce < 0 {
		return spring{ratio: 1 / (1 + bounce)}
	}
	return spring{ratio: 1 - bounce}
}

func springOf(stiffness, damping, mass float64) spring {
	return spring{ratio: damping / (2 * math.Sqrt(stiffness*mass))}
}

func (c call) spring() spring {
	if c.count == 1 {
		return springWithBounce(c.numbers[0])
	}
	return springOf(c.numbers[0], c.numbers[1], c.numbers[2])
}

// SettlingTime returns how long a spring that was given by its stiffness, damping and mass would really take.
func (e Easing) SettlingTime() (time mediatime.Ticks, ok bool) {
	c := e.call()
	if c.name != springCall || c.count == 1 {
		return 0, false
	}
	seconds := c.spring().settlingPhase() / math.Sqrt(c.numbers[0]/c.numbers[2])
	return mediatime.Ticks(seconds * float64(mediatime.Second)).Round(mediatime.Millisecond), true
}

// at spreads the little that is left at the end over the whole way, so that the spring lands exactly on its key.
func (s spring) at(t float64) float64 {
	end := s.settlingPhase()
	return 1 - s.remaining(t*end) + s.remaining(end)*t*t
}

// remaining is the part of the way that is left at a phase: the time, in radians of the undamped spring.
func (s spring) remaining(phase float64) float64 {
	split := math.Sqrt(math.Abs(1 - s.ratio*s.ratio))
	switch {
	case split < 1e-4:
		return math.Exp(-phase) * (1 + phase)
	case s.ratio < 1:
		sin, cos := math.Sincos(split * phase)
		return math.Exp(-s.ratio*phase) * (cos + s.ratio/split*sin)
	}
	slow, fast := s.ratio-split, s.ratio+split
	return (fast*math.Exp(-slow*phase) - slow*math.Exp(-fast*phase)) / (2 * split)
}

// settlingPhase is when the envelope of the slowest part of the motion has fallen to [settled].
func (s spring) settlingPhase() float64 {
	// Near critical damping the envelope grows without bound, while the motion stays within this many times the bare decay.
	const criticalAmplitude = 10.2
	split := math.Sqrt(math.Abs(1 - s.ratio*s.ratio))
	decay, amplitude := s.ratio, 1/split
	if s.ratio > 1 {
		decay, amplitude = s.ratio-split, (s.ratio+split)/(2*split)
	}
	return math.Log(min(amplitude, criticalAmplitude)/settled) / decay
}
