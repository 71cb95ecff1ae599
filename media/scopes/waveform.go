package scopes

import (
	"fmt"
	"image"
	imagedraw "image/draw"
	"math"

	"caskfilm/media/draw"
)

// SizeWithWaveform is the size of what [WithWaveform] makes of a picture of some size.
func SizeWithWaveform(picture image.Point) image.Point {
	return image.Pt(picture.X, picture.Y+picture.X*2/5)
}

// WithWaveform returns a picture over its waveform, which shows the levels of red, green and blue in each of its columns.
// Where the three traces meet they are white, and the picture is grey.
func WithWaveform(fonts *draw.Fonts, picture *image.RGBA) *image.RGBA {
	size := picture.Rect.Size()
	canvas := image.NewRGBA(image.Rectangle{Max: SizeWithWaveform(size)})
	draw.Fill(canvas, canvas.Rect, draw.Black)
	imagedraw.Draw(canvas, image.Rectangle{Max: size}, picture, picture.Rect.Min, imagedraw.Src)
	text := min(max(size.X/60, 8), 16)
	scope := image.Rect(0, size.Y+text, size.X, max(canvas.Rect.Max.Y-text, size.Y+text)).Intersect(canvas.Rect)
	if scope.Empty() {
		return canvas
	}
	rowOf := func(level float64) float64 { return (1 - level/255) * float64(scope.Dy()-1) }
	for x := range size.X {
		for channel := range 3 {
			// A level is shared between two rows, or some rows would get more levels than others and make stripes.
			counts := make([]float64, scope.Dy()+1)
			for y := range size.Y {
				row, part := math.Modf(rowOf(float64(picture.Pix[y*picture.Stride+4*x+channel])))
				counts[int(row)] += 1 - part
				counts[int(row)+1] += part
			}
			for row, count := range counts[:scope.Dy()] {
				density := count * float64(scope.Dy()) / float64(size.Y)
				canvas.Pix[canvas.PixOffset(x, scope.Min.Y+row)+channel] = uint8(255 * math.Sqrt(1-math.Exp(-density/5)))
			}
		}
	}
	for _, level := range []float64{0, 64, 128, 192, 255} {
		y := scope.Min.Y + int(math.Round(rowOf(level)))
		draw.Fill(canvas, image.Rect(0, y, size.X, y+1), draw.White.Faded(0.25))
		writeLabel(canvas, fonts, fmt.Sprint(level), image.Pt(0, y), text)
	}
	return canvas
}

// writeLabel writes a few figures on a dark patch, as near to centred on a point as the canvas lets it be.
func writeLabel(canvas *image.RGBA, fonts *draw.Fonts, figures string, centre image.Point, text int) {
	size := image.Pt(text*(2*len(figures)+1)/3, text*5/4)
	corner, last := centre.Sub(size.Div(2)), canvas.Rect.Max.Sub(size)
	box := image.Rectangle{Max: size}.Add(image.Pt(max(min(corner.X, last.X), 0), max(min(corner.Y, last.Y), 0)))
	draw.Fill(canvas, box, draw.Black.Faded(0.7))
	draw.Labeller{Fonts: fonts, Size: text, Colour: draw.White}.Write(canvas, figures, box, draw.Centre)
}
