package timeline

import (
	"caskfilm/media/mediatime"
	"caskfilm/media/soundtrack"
)

// How long a clip lasts where nobody has said.
const (
	DefaultStillLength   = 5 * mediatime.Second
	DefaultGraphicLength = 3 * mediatime.Second
)

// DefaultDuck suits music under speech.
var DefaultDuck = Duck{
	Depth: soundtrack.DuckDepth, Threshold: soundtrack.DuckThreshold, Attack: soundtrack.DuckAttack, Release: soundtrack.DuckRelease,
}

// DefaultPin suits a logo. It has no corner yet.
var DefaultPin = Pin{Size: 0.18, Margin: 0.04}
