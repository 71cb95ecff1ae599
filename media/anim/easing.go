package anim

// Easing is how a value gets from one key to the next. The zero value is linear.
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

// Easings lists them all.
var Easings = []Easing{Linear, EaseIn, EaseOut, EaseInOut, Hold, Jump}

// Of returns how far a value has come when a part of the time has passed.
func (e Easing) Of(t float64) float64 {
	switch {
	case t <= 0 || t >= 1:
		return min(max(t, 0), 1)
	case e == EaseIn:
		return t * t * t
	case e == EaseOut:
		return 1 - EaseIn.Of(1-t)
	case e == EaseInOut:
		return t * t * (3 - 2*t)
	case e == Hold:
		return 0
	case e == Jump:
		return 1
	}
	return t
}

// stored gives linear its one stored form, the zero value.
func (e Easing) stored() Easing {
	if e == Linear {
		return ""
	}
	return e
}

var mirroredEasings = map[Easing]Easing{EaseIn: EaseOut, EaseOut: EaseIn, Hold: Jump, Jump: Hold}
