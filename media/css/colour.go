package css

import (
	"caskfilm/media/display"
	"caskfilm/media/draw"
)

// InBytes returns a colour as hex can write it.
func InBytes(c display.Colour) draw.Colour {
	level := func(part float32) uint8 { return uint8(min(max(part, 0), 1)*255 + 0.5) }
	return draw.Colour{R: level(c.R), G: level(c.G), B: level(c.B), A: level(c.A)}
}

// Mix blends in sRGB as CSS does: each colour counts by its opacity.
func Mix(from, to display.Colour, progress float64) display.Colour {
	opacity := from.A + (to.A-from.A)*float32(progress)
	if opacity > 0 {
		progress *= float64(to.A / opacity)
	}
	mixed := display.MixSRGB(from, to, progress)
	mixed.A = opacity
	return mixed
}
