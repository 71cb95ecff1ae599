package draw

import (
	"image"
	"image/color"
	"image/draw"
)

// The colours of slates.
var (
	// Alarm is for something that would stop an export.
	Alarm = color.RGBA{150, 24, 32, 255}
	Plain = color.RGBA{30, 34, 42, 255}
)

// Slate is a card that stands in for a picture, with a heading and some lines under it.
func Slate(size image.Point, ground color.RGBA, heading string, lines ...string) *image.RGBA {
	canvas := image.NewRGBA(image.Rectangle{Max: size})
	draw.Draw(canvas, canvas.Rect, image.NewUniform(ground), image.Point{}, draw.Src)
	text := max(min(size.X/18, size.Y/10), 6)
	baseline := (size.Y + text - len(lines)*text*3/2) / 2
	newPen(canvas, bold(), text*8/5, ink).centre(heading, baseline, size.X)
	small := newPen(canvas, regular(), text, ink)
	for i, line := range lines {
		small.centre(line, baseline+text/3+(i+1)*text*3/2, size.X)
	}
	return canvas
}

func (p *pen) centre(text string, baseline, width int) {
	room := width * 9 / 10
	p.write(text, image.Pt((width-min(p.MeasureString(text).Ceil(), room))/2, baseline), room)
}
