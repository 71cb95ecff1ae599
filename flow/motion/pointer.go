package motion

import (
	"math"

	"caskfilm/flow/model"
	"caskfilm/flow/property"
	"caskfilm/media/anim"
	"caskfilm/media/mediatime"
	"caskfilm/media/vector"
)

// Action is what a pointer does. A click lands as it arrives; a drag is held down for the whole move.
type Action string

const (
	Hover       Action = "move"
	Click       Action = "click"
	DoubleClick Action = "double_click"
	Drag        Action = "drag"
)

// Actions lists them all.
var Actions = []Action{Hover, Click, DoubleClick, Drag}

// A hand gathers speed quickly, and spends longer homing in.
var pointerEasing = anim.Bezier(0.4, 0, 0.2, 1)

const (
	pressTime, releaseTime = 70 * ms, 160 * ms
	secondClick            = 170 * ms
	rippleTime             = 450 * ms
	// pressedScale is the pointer's size while it is down.
	pressedScale = 0.84
)

// TravelTime is how long a hand takes over a distance in a frame. As in Fitts's law, it grows with the logarithm.
func TravelTime(distance float64, frame vector.Point) mediatime.Ticks {
	seconds := 0.3 + 0.16*math.Log2(1+distance/Unit(frame)/80)
	return mediatime.Ticks(min(seconds, 1.2) * float64(mediatime.Second)).Round(50 * ms)
}

// Presses returns the times at which a pointer's operation puts the button down.
func Presses(o model.Operation) []mediatime.Ticks {
	arrival := o.At + o.Duration
	switch Action(o.Preset) {
	case Click:
		return []mediatime.Ticks{arrival}
	case DoubleClick:
		return []mediatime.Ticks{arrival, arrival + secondClick}
	case Drag:
		return []mediatime.Ticks{o.At}
	}
	return nil
}

// aftermath is how long the action goes on after the pointer has arrived.
func (a Action) aftermath() mediatime.Ticks {
	switch a {
	case Hover:
		return 0
	case DoubleClick:
		return secondClick + rippleTime
	}
	return rippleTime
}

// swing goes from one point to another on a shallow arc, bowed upwards as a wrist would have it.
// A drag goes straight, as what it carries does.
func (v *travel) swing(from, to vector.Point, progress float64) vector.Point {
	const bow = 0.09
	position, way := between(from, to, progress), to.Sub(from)
	if Action(v.Preset) == Drag || way.Length() == 0 {
		return position
	}
	// This is square to the way, and fades out for an upright move, where neither side is up.
	side := vector.Pt(way.Y, -way.X).Times(math.Tanh(4 * way.X / way.Length()))
	return position.Add(side.Times(bow * 4 * progress * (1 - progress)))
}

// press shrinks a pointer whose button is down, and returns how far the ripple of its latest press has spread.
func press(set *property.Set, started []travel, t mediatime.Ticks) (ripple float64) {
	// Clicks last a moment, so only the latest few moves can have one that still shows.
	const recent = 4
	down := 0.0
	for _, v := range started[max(len(started)-recent, 0):] {
		for _, at := range Presses(v.Operation) {
			release := at + pressTime
			if Action(v.Preset) == Drag {
				release = max(release, v.arrival())
			}
			down = max(down, anim.EaseInOut.Of(partOf(t-at, pressTime))-anim.EaseInOut.Of(partOf(t-release, releaseTime)))
			if t > at && t < at+rippleTime {
				ripple = partOf(t-at, rippleTime)
			}
		}
	}
	set.Scale *= lerp(1, pressedScale, down)
	return ripple
}
