package draw

import "image"

// The colours of slates.
var (
	// ErrorColour is for something that would stop an export.
	ErrorColour = Colour{150, 24, 32, 255}
	SlateColour = Colour{30, 34, 42, 255}
)

// Slate is a card that stands in for a picture, with a heading and some lines under it.
func Slate(fonts *Fonts, size image.Point, ground Colour, heading string, lines ...string) *image.RGBA {
	canvas := image.NewRGBA(image.Rectangle{Max: size})
	Fill(canvas, canvas.Rect, ground)
	text := max(min(size.X/18, size.Y/10), 6)
	top := (size.Y - 2*text - len(lines)*text*3/2) / 2
	row := image.Rect(size.X/20, top, size.X-size.X/20, top+2*text)
	Labeller{Fonts: fonts, Size: text * 8 / 5, Bold: true, Colour: White}.Write(canvas, heading, row, Centre)
	for _, line := range lines {
		row.Min.Y, row.Max.Y = row.Max.Y, row.Max.Y+text*3/2
		Labeller{Fonts: fonts, Size: text, Bold: false, Colour: White}.Write(canvas, line, row, Centre)
	}
	return canvas
}
