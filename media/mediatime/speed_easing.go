package mediatime

// SpeedEasing is one of the basic easings of keyframes, by the same name. The zero value is linear.
type SpeedEasing string

const (
	speedEaseIn    SpeedEasing = "ease_in"
	speedEaseOut   SpeedEasing = "ease_out"
	speedEaseInOut SpeedEasing = "ease_in_out"
	speedHold      SpeedEasing = "hold"
	speedJump      SpeedEasing = "jump"
)

// SpeedEasings lists them. None overshoots, so a speed never leaves the range of its keys.
var SpeedEasings = []SpeedEasing{"linear", speedEaseIn, speedEaseOut, speedEaseInOut, speedHold, speedJump}

var mirroredEasings = map[SpeedEasing]SpeedEasing{
	speedEaseIn:  speedEaseOut,
	speedEaseOut: speedEaseIn,
	speedHold:    speedJump,
	speedJump:    speedHold,
}

// Integral returns the area under the easing from 0 to x. The conversions keep a compiler from fusing a product into a sum,
// which would round otherwise on some processors.
func (e SpeedEasing) Integral(x float64) float64 {
	switch e {
	case speedEaseIn:
		return x * x * x * x / 4
	case speedEaseOut:
		left := 1 - x
		return x - float64((1-float64(left*left*left*left))/4)
	case speedEaseInOut:
		return x * x * x * (2 - x) / 2
	case speedHold:
		return 0
	case speedJump:
		return x
	}
	return x * x / 2
}
