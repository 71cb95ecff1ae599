package motion

import (
	"math"

	"caskfilm/media/anim"
)

// wave is how far from rest something is over one cycle, from 0 to 1. Each but ramp starts and ends at 0.
type wave func(phase float64) float64

func ramp(phase float64) float64 { return phase }

func sine(phase float64) float64 { return math.Sin(2 * math.Pi * phase) }

// swell goes out and back, with no corner at either end.
func swell(phase float64) float64 { return (1 - math.Cos(2*math.Pi*phase)) / 2 }

// beat goes out quickly and comes back slowly.
func beat(phase float64) float64 {
	const peak = 0.3
	if phase < peak {
		return anim.Gentle.Of(phase / peak)
	}
	return 1 - anim.EaseInOut.Of((phase-peak)/(1-peak))
}

// ring swings some times, and dies away.
func ring(swings float64) wave {
	return func(phase float64) float64 { return sine(phase*swings) * (1 - anim.EaseInOut.Of(phase)) }
}

// hop is a jump and its rebound, under the same gravity.
func hop(phase float64) float64 {
	const landing, rebound = 2.0 / 3, 0.25
	arc := func(part float64) float64 { return 4 * part * (1 - part) }
	if phase < landing {
		return arc(phase / landing)
	}
	return rebound * arc((phase-landing)/(1-landing))
}
