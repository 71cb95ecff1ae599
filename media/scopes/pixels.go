// Package scopes measures a picture's exposure and colour, and draws the aids that a look can have: a waveform and a grid.
package scopes

import (
	"image"
	"slices"

	"caskfilm/media/colourspace"
)

// WithoutBars returns a picture less the black bars that fitting it to a frame of another shape has left on opposite sides.
func WithoutBars(picture *image.RGBA) *image.RGBA {
	const darkest = 1
	var lit image.Rectangle
	whole := picture.Rect
	for y := whole.Min.Y; y < whole.Max.Y; y++ {
		for x := whole.Min.X; x < whole.Max.X; x++ {
			if c := picture.RGBAAt(x, y); max(c.R, c.G, c.B) > darkest {
				lit = lit.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	bars := image.Pt(min(lit.Min.X-whole.Min.X, whole.Max.X-lit.Max.X), min(lit.Min.Y-whole.Min.Y, whole.Max.Y-lit.Max.Y))
	// Scaling blurs a bar's edge into the picture.
	const blurred = 2
	bars = bars.Add(image.Pt(min(bars.X, blurred), min(bars.Y, blurred)))
	kept := image.Rectangle{Min: whole.Min.Add(bars), Max: whole.Max.Sub(bars)}
	if lit.Empty() || kept.Empty() || bars.X > 0 && bars.Y > 0 { // black all round is a subject in the dark
		return picture
	}
	return picture.SubImage(kept).(*image.RGBA)
}

// ColourAt returns one pixel.
func ColourAt(picture *image.RGBA, x, y int) colourspace.Colour {
	c := picture.RGBAAt(x, y)
	return colourspace.Colour{R: float32(c.R), G: float32(c.G), B: float32(c.B)}.Times(1.0 / 255)
}

// Sample returns about so many pixels from all over some pictures, leaving out their bars.
func Sample(count int, pictures ...*image.RGBA) (colours []colourspace.Colour) {
	for _, picture := range pictures {
		picture = WithoutBars(picture)
		size := picture.Rect.Size()
		stride := max(size.X*size.Y*len(pictures)/count, 1)
		for i := 0; i < size.X*size.Y; i += stride {
			at := min(i+i/size.X%stride, size.X*size.Y-1) // each row starts elsewhere, or the samples could fall in columns
			colours = append(colours, ColourAt(picture, picture.Rect.Min.X+at%size.X, picture.Rect.Min.Y+at/size.X))
		}
	}
	return colours
}

// Mean is the average of some colours.
func Mean(colours []colourspace.Colour) (mean colourspace.Colour) {
	for _, c := range colours {
		mean = mean.Plus(c)
	}
	return mean.Times(1 / float32(len(colours)))
}

// Levels are one measure of some colours, from least to most.
type Levels []float32

// LevelsOf measures colours, of which there must be some.
func LevelsOf(colours []colourspace.Colour, measure func(colourspace.Colour) float32) Levels {
	levels := make(Levels, len(colours))
	for i, c := range colours {
		levels[i] = measure(c)
	}
	slices.Sort(levels)
	return levels
}

// Quantile returns the level that a share of them are below.
func (l Levels) Quantile(share float64) float64 { return float64(l[int(share*float64(len(l)-1)+0.5)]) }

// ShareBelow returns the share of them that are below a level.
func (l Levels) ShareBelow(level float32) float64 {
	count, _ := slices.BinarySearch(l, level)
	return float64(count) / float64(len(l))
}

// Ramp goes smoothly from 0 at one value to 1 at another, which may be the lower.
func Ramp(value, from, to float64) float64 {
	part := min(max((value-from)/(to-from), 0), 1)
	return part * part * (3 - 2*part)
}
