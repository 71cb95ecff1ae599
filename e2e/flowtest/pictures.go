package flowtest

import (
	"image"
	"image/color"

	"caskfilm/e2e/testenv"
)

// Picture is a frame whose pixels a test looks at.
type Picture struct{ image.Image }

// Frame looks at the composition at a time, which is seconds or any other that tools take. It is at full size, and lossless.
func (e *Env) Frame(at any) Picture {
	e.T.Helper()
	width := e.State().Composition().Format.Width
	return Picture{e.Look("composition_render_frame", testenv.Args{"at": at, "width": width, "format": "png"})}
}

// RGB returns a pixel's colour, not multiplied by its alpha.
func (p Picture) RGB(x, y int) testenv.RGB {
	c := p.straight(x, y)
	return testenv.RGB{int(c.R), int(c.G), int(c.B)}
}

// Alpha returns a pixel's alpha, from 0 to 255.
func (p Picture) Alpha(x, y int) int { return int(p.straight(x, y).A) }

func (p Picture) straight(x, y int) color.NRGBA {
	return color.NRGBAModel.Convert(p.At(x, y)).(color.NRGBA)
}

// Where returns the bounds of the pixels that are within a few levels of a colour, and mostly opaque.
func (p Picture) Where(colour testenv.RGB) (bounds image.Rectangle) {
	const tolerance = 24
	for y := range p.Bounds().Dy() {
		for x := range p.Bounds().Dx() {
			if p.Alpha(x, y) >= 128 && p.RGB(x, y).From(colour) <= tolerance {
				bounds = bounds.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	return bounds
}
