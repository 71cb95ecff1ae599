package anim

// Easing is how a value gets from one key to the next: a name, or a call such as "spring(0.3)", in the form that [ParseEasing] gives.
// The zero value is linear.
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

// Easings lists the basic ones, each of which has its mirror image among them.
var Easings = []Easing{Linear, EaseIn, EaseOut, EaseInOut, Hold, Jump}

// Of returns how far a value has come when a part of the time has passed. Between the ends it may overshoot.
//
// A call's numbers are read each time. That allocates nothing and costs little more than a look-up in a cache,
// which the thousands of distinct curves in imported files would fill.
func (e Easing) Of(t float64) float64 {
	switch {
	case t <= 0 || t >= 1:
		return min(max(t, 0), 1)
	case e == "":
		return t
	case e == EaseInOut: // effects ask for this one at every pixel
		return smoothstep(t)
	}
	if curve, ok := named[e]; ok {
		return curve(t)
	}
	switch c := e.call(); c.name {
	case bezierCall:
		return c.bezier().at(t)
	case springCall:
		return c.spring().at(t)
	case stepsCall:
		return c.steps().at(t)
	}
	return t
}

// Stepped reports whether the value changes by jumps.
func (e Easing) Stepped() bool { return e == Hold || e == Jump || e.call().name == stepsCall }

// stored gives linear its one stored form, the zero value.
func (e Easing) stored() Easing {
	if e == Linear {
		return ""
	}
	return e
}

var mirroredEasings = map[Easing]Easing{EaseIn: EaseOut, EaseOut: EaseIn, Hold: Jump, Jump: Hold}
