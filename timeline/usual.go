package timeline

import "caskfilm/media/mediatime"

// How long a clip lasts where nobody has said.
const (
	UsualStill   = 5 * mediatime.Second
	UsualGraphic = 3 * mediatime.Second
)

// UsualDuck suits music under speech.
var UsualDuck = Duck{Depth: 12, Threshold: -36, Attack: 250 * mediatime.Millisecond, Release: 800 * mediatime.Millisecond}

// UsualPin suits a logo. It has no corner yet.
var UsualPin = Pin{Size: 0.18, Margin: 0.04}
