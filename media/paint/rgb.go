package paint

// rgb is a colour in samples, for the blends that do not take each channel by itself.
type rgb struct{ r, g, b int32 }

func byPixel(blend func(over, under rgb) rgb) blender {
	return func(over, under *[3]plane) {
		for i := range tileArea {
			c := blend(rgbAt(over, i), rgbAt(under, i))
			over[red][i], over[green][i], over[blue][i] = held(c.r), held(c.g), held(c.b)
		}
	}
}

func rgbAt(p *[3]plane, i int) rgb {
	return rgb{r: int32(p[red][i]), g: int32(p[green][i]), b: int32(p[blue][i])}
}

func held(value int32) int16 { return int16(min(max(value, 0), one)) }

// luminosity has the weights of CSS's blending, which are not BT.709's.
func (c rgb) luminosity() int32 { return (30*c.r + 59*c.g + 11*c.b) / 100 }

func (c rgb) saturation() int32 { return max(c.r, c.g, c.b) - min(c.r, c.g, c.b) }

func (c rgb) plus(level int32) rgb { return rgb{r: c.r + level, g: c.g + level, b: c.b + level} }

// stretched multiplies each channel's distance from a level by a ratio.
func (c rgb) stretched(about, numerator, denominator int32) rgb {
	c, ratio := c.plus(-about), float32(numerator)/float32(max(denominator, 1))
	return rgb{r: int32(float32(c.r) * ratio), g: int32(float32(c.g) * ratio), b: int32(float32(c.b) * ratio)}.plus(about)
}

func (c rgb) withSaturation(saturation int32) rgb {
	return c.plus(-min(c.r, c.g, c.b)).stretched(0, saturation, c.saturation())
}

// withLuminosity gives up saturation where the colour would leave the gamut.
func (c rgb) withLuminosity(level int32) rgb {
	c = c.plus(level - c.luminosity())
	if least := min(c.r, c.g, c.b); least < 0 {
		return c.stretched(level, level, level-least)
	}
	if most := max(c.r, c.g, c.b); most > one {
		return c.stretched(level, one-level, most-level)
	}
	return c
}
