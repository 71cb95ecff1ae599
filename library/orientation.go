package library

import (
	"slices"

	"caskfilm/media/effect"
	"caskfilm/media/ffmpeg"
)

// Orientation turns a stored picture upright: first rows and columns are swapped, then it is flipped.
type Orientation struct {
	Transposed bool `json:"transposed,omitempty"`
	FlipX      bool `json:"flip_x,omitempty"`
	FlipY      bool `json:"flip_y,omitempty"`
}

// quarterTurns are the orientations that turn a picture clockwise by 0, 90, 180 and 270 degrees.
var quarterTurns = []Orientation{{}, {Transposed: true, FlipX: true}, {FlipX: true, FlipY: true}, {Transposed: true, FlipY: true}}

// Rotation says the same as a clockwise turn in degrees, and then a mirroring from left to right.
func (o Orientation) Rotation() (degrees int, mirrored bool) {
	mirrored = !slices.Contains(quarterTurns, o)
	if mirrored {
		o.FlipX = !o.FlipX
	}
	return 90 * slices.Index(quarterTurns, o), mirrored
}

// newOrientation is the inverse of [Orientation.Rotation].
func newOrientation(degrees int, mirrored bool) Orientation {
	o := quarterTurns[degrees/90]
	o.FlipX = o.FlipX != mirrored
	return o
}

// then returns this orientation followed by another.
func (o Orientation) then(next Orientation) Orientation {
	if next.Transposed {
		o = Orientation{Transposed: !o.Transposed, FlipX: o.FlipY, FlipY: o.FlipX}
	}
	return Orientation{Transposed: o.Transposed, FlipX: o.FlipX != next.FlipX, FlipY: o.FlipY != next.FlipY}
}

func (o Orientation) inverse() Orientation {
	return Orientation{FlipX: o.FlipX, FlipY: o.FlipY}.then(Orientation{Transposed: o.Transposed})
}

// Relative returns what is left of this orientation to apply, when a player will apply another afterwards.
func (o Orientation) Relative(player Orientation) Orientation { return o.then(player.inverse()) }

// transform turns a modifier's box along with the picture.
func (o Orientation) transform(m effect.Modifier) (_ effect.Modifier, err error) {
	if o.Transposed {
		m = m.Transposed()
	}
	if o.FlipX {
		m, err = m.Flipped(effect.Horizontal)
	}
	if o.FlipY && err == nil {
		m, err = m.Flipped(effect.Vertical)
	}
	return m, err
}

// transformStatic is transform for a box without keyframes, which can always turn.
func (o Orientation) transformStatic(m effect.Modifier) effect.Modifier {
	m, _ = o.transform(m)
	return m
}

// Filters returns the filter that applies the orientation in one pass, or two for a half turn.
func (o Orientation) Filters() []ffmpeg.Filter {
	switch o {
	case Orientation{}:
		return nil
	case Orientation{FlipX: true}:
		return []ffmpeg.Filter{"hflip"}
	case Orientation{FlipY: true}:
		return []ffmpeg.Filter{"vflip"}
	case Orientation{FlipX: true, FlipY: true}:
		return []ffmpeg.Filter{"hflip", "vflip"}
	case Orientation{Transposed: true}:
		return []ffmpeg.Filter{"transpose=cclock_flip"}
	case Orientation{Transposed: true, FlipX: true}:
		return []ffmpeg.Filter{"transpose=clock"}
	case Orientation{Transposed: true, FlipY: true}:
		return []ffmpeg.Filter{"transpose=cclock"}
	}
	return []ffmpeg.Filter{"transpose=clock_flip"}
}
