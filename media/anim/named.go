package anim

import (
	"maps"
	"math"
	"slices"
)

// These are chosen by eye, for motion graphics.
const (
	// Smooth leaves rest gently and lands softly: for a move between two places on the screen.
	Smooth Easing = "smooth"
	// Snappy starts at full speed and has a long, soft landing: for what arrives.
	Snappy Easing = "snappy"
	// Gentle is a soft ease out, for fades and slow things.
	Gentle Easing = "gentle"
	// Accelerate gathers speed to the end: for what leaves.
	Accelerate Easing = "accelerate"
	// Dramatic is slow at both ends and very fast between them.
	Dramatic Easing = "dramatic"
	// Overshoot passes its target a little, once.
	Overshoot Easing = "overshoot"
	// Anticipate draws back a little before it goes.
	Anticipate Easing = "anticipate"
	// Bouncy is a lively spring.
	Bouncy Easing = "bouncy"
)

type curve = func(t float64) float64

// families holds the form of each family that eases in. Its other two forms follow from that.
var families = map[string]curve{
	"sine":    func(t float64) float64 { return 1 - math.Cos(t*math.Pi/2) },
	"quad":    func(t float64) float64 { return t * t },
	"cubic":   cubic,
	"quart":   func(t float64) float64 { return t * t * t * t },
	"quint":   func(t float64) float64 { return t * t * t * t * t },
	"expo":    func(t float64) float64 { return (math.Exp2(10*t) - 1) / 1023 },
	"circ":    func(t float64) float64 { return 1 - math.Sqrt(1-t*t) },
	"back":    back(backPull),
	"elastic": elastic(0.3),
	"bounce":  func(t float64) float64 { return 1 - bounceOut(1-t) },
}

// backPull makes the back family overshoot by a tenth.
const backPull = 1.70158

var named = namedCurves()

func namedCurves() map[Easing]curve {
	curves := map[Easing]curve{
		Linear:    func(t float64) float64 { return t },
		EaseIn:    cubic,
		EaseOut:   reversed(cubic),
		EaseInOut: smoothstep,
		Hold:      func(float64) float64 { return 0 },
		Jump:      func(float64) float64 { return 1 },

		"ease":        bezier{0.25, 0.1, 0.25, 1}.at,
		"ease-in":     bezier{0.42, 0, 1, 1}.at,
		"ease-out":    bezier{0, 0, 0.58, 1}.at,
		"ease-in-out": bezier{0.42, 0, 0.58, 1}.at,

		Smooth:     bezier{0.45, 0, 0.15, 1}.at,
		Snappy:     bezier{0.16, 1, 0.3, 1}.at,
		Gentle:     bezier{0.3, 0.55, 0.35, 1}.at,
		Accelerate: bezier{0.45, 0, 0.85, 0.45}.at,
		Dramatic:   bezier{0.8, 0, 0.12, 1}.at,
		Overshoot:  bezier{0.25, 1.35, 0.45, 1}.at,
		Anticipate: bezier{0.5, -0.35, 0.2, 1}.at,
		Bouncy:     springWithBounce(0.5).at,
	}
	for family, in := range families {
		curves[Easing("ease_in_"+family)] = in
		curves[Easing("ease_out_"+family)] = reversed(in)
		curves[Easing("ease_in_out_"+family)] = bothWays(in)
	}
	// By convention these two are stronger when they go both ways, to make up for each half being half the size.
	curves["ease_in_out_back"] = bothWays(back(backPull * 1.525))
	curves["ease_in_out_elastic"] = bothWays(elastic(0.45))
	return curves
}

// Names lists every easing that has a name, in alphabetical order.
func Names() []Easing { return slices.Sorted(maps.Keys(named)) }

func cubic(t float64) float64 { return t * t * t }

func smoothstep(t float64) float64 { return t * t * (3 - 2*t) }

func reversed(in curve) curve { return func(t float64) float64 { return 1 - in(1-t) } }

func bothWays(in curve) curve {
	return func(t float64) float64 {
		if t < 0.5 {
			return in(2*t) / 2
		}
		return 1 - in(2-2*t)/2
	}
}

func back(pull float64) curve { return func(t float64) float64 { return t * t * ((pull+1)*t - pull) } }

// elastic is a cosine that grows from exactly nothing, so that it starts with no jump.
func elastic(period float64) curve {
	return func(t float64) float64 { return (math.Exp2(10*t) - 1) / 1023 * math.Cos((t-1)*2*math.Pi/period) }
}

// bounceOut is a fall and three bounces, each half as long as the one before.
func bounceOut(t float64) float64 {
	x := t * 2.75
	arc := func(top, halfWidth float64) float64 { return 1 + (x-top)*(x-top) - halfWidth*halfWidth }
	switch {
	case x < 1:
		return x * x
	case x < 2:
		return arc(1.5, 0.5)
	case x < 2.5:
		return arc(2.25, 0.25)
	}
	return arc(2.625, 0.125)
}
