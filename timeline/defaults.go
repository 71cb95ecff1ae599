package timeline

import "caskfilm/media/mediatime"

// How long a clip lasts where nobody has said.
const (
	DefaultStillLength   = 5 * mediatime.Second
	DefaultGraphicLength = 3 * mediatime.Second
)

// DefaultDuck suits music under speech.
var DefaultDuck = Duck{Depth: 12, Threshold: -36, Attack: 250 * mediatime.Millisecond, Release: 800 * mediatime.Millisecond}

// DefaultPin suits a logo. It has no corner yet.
var DefaultPin = Pin{Size: 0.18, Margin: 0.04}
