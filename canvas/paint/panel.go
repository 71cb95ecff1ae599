package paint

import (
	"cmp"
	"fmt"
	"image"
	"math"

	xdraw "golang.org/x/image/draw"

	"caskfilm/canvas"
	"caskfilm/media/draw"
)

// Panel is a card as it is drawn.
//
//	┌ slot  name          id ┐
//	│ picture, or else text  │
//	│ waveform               │
//	│ text                   │
//	└ footer────────────────┘
type Panel struct {
	canvas.Card
	Slot int
	// Footer is a line about its length and its takes.
	Footer string
	// Picture may be nil even with HasPicture, where it would be too small to show anything.
	HasPicture bool
	Picture    image.Image
	// Waveform gives a height from 0 to 1 for a part of its sound. It is nil where there is none.
	Waveform func(from, to float64) float64
	Selected bool
}

// kindColours head the cards that have no colour of their own.
var kindColours = map[canvas.Kind]draw.Colour{
	canvas.Note:     {R: 240, G: 208, B: 110, A: 255},
	canvas.Prompt:   {R: 116, G: 84, B: 176, A: 255},
	canvas.Media:    {R: 52, G: 96, B: 156, A: 255},
	canvas.Shot:     {R: 36, G: 122, B: 110, A: 255},
	canvas.Timeline: {R: 150, G: 96, B: 40, A: 255},
}

var (
	cardColour     = draw.Colour{R: 54, G: 58, B: 68, A: 255}
	darkTextColour = draw.Colour{R: 24, G: 22, B: 18, A: 255}
	soundColour    = draw.Colour{R: 110, G: 214, B: 160, A: 255}
)

// The parts of a panel, in units of the canvas.
const headingHeight, footerHeight, waveformHeight, padding = 30, 22, 22, 10

// panelLayout is where those parts lie. One that it has no room or no use for is empty.
type panelLayout struct{ heading, picture, waveform, text, footer image.Rectangle }

func (panel Panel) layout() (p panelLayout) {
	rest := panel.Rect()
	take := func(height int) (part image.Rectangle) {
		part = rest
		rest.Max.Y = max(rest.Max.Y-height, rest.Min.Y)
		part.Min.Y = rest.Max.Y
		return part
	}
	p.heading = image.Rect(rest.Min.X, rest.Min.Y, rest.Max.X, rest.Min.Y+headingHeight)
	rest.Min.Y += headingHeight
	if roomy := panel.Height >= 150; roomy {
		p.footer = take(footerHeight)
	}
	switch soundOnly := panel.Waveform != nil && panel.Text == ""; {
	case panel.HasPicture:
		if panel.Text != "" && panel.Height >= 200 {
			p.text = take(panel.Height/5 + 2)
		}
		if panel.Waveform != nil {
			p.waveform = take(waveformHeight)
		}
		p.picture = rest
	case soundOnly:
		p.waveform = rest
	case panel.Waveform != nil:
		p.waveform = take(3 * waveformHeight)
		fallthrough
	default:
		p.text = rest
	}
	return p
}

// PictureSize is the pixels that a panel has for its picture.
func (v Viewport) PictureSize(panel Panel) image.Point {
	return v.pixels(panel.layout().picture).Size()
}

func textColourOn(background draw.Colour) draw.Colour {
	if background.Contrast(darkTextColour) > background.Contrast(draw.White) {
		return darkTextColour
	}
	return draw.White
}

func (p painter) drawPanel(panel Panel) {
	whole, parts := p.pixels(panel.Rect()), panel.layout()
	tint, background := cmp.Or(panel.Colour, new(kindColours[panel.Kind])).Over(cardColour), cardColour
	if panel.Kind == canvas.Note {
		background = draw.White.Faded(0.4).Over(tint)
	}
	if whole.Dx() < 3*minTextSize {
		draw.Fill(p.RGBA, image.Rectangle{whole.Min, whole.Min.Add(image.Pt(max(whole.Dx(), 1), max(whole.Dy(), 1)))}, tint)
		return
	}
	draw.Fill(p.RGBA, whole, background)
	p.drawPicture(panel, p.pixels(parts.picture))
	p.drawWaveform(panel, p.pixels(parts.waveform))
	p.drawHeading(panel, p.pixels(parts.heading), tint)
	if panel.Selected {
		p.drawOutline(whole.Inset(-p.length(4)), p.length(3), soundColour)
	}
	size := 14
	if !panel.HasPicture {
		size = 18
	}
	if sides := image.Pt(p.length(padding), 0); p.length(size) >= minTextSize-2 {
		text, footer := p.pixels(parts.text), p.pixels(parts.footer)
		text.Min.Y += p.length(size / 3)
		p.pen(size, false, textColourOn(background)).Wrap(p.RGBA, panel.Text, image.Rectangle{text.Min.Add(sides), text.Max.Sub(sides)})
		if footer.Dy() > minTextSize {
			inset := image.Rectangle{footer.Min.Add(sides), footer.Max.Sub(sides)}
			p.pen(12, false, textColourOn(background).Faded(0.7)).Write(p.RGBA, panel.Footer, inset, draw.Left)
		}
	}
}

// drawHeading keeps the id readable for as long as it can, since that is what an agent needs in order to act.
func (p painter) drawHeading(panel Panel, area image.Rectangle, tint draw.Colour) {
	area.Max.Y = max(area.Max.Y, area.Min.Y+minTextSize+4)
	draw.Fill(p.RGBA, area, tint)
	area.Min.X, area.Max.X = area.Min.X+p.length(padding), area.Max.X-p.length(padding)
	label := string(panel.ID)
	if area.Dx() < 7*minTextSize {
		label = label[len(panel.ID.Kind())+1:]
	}
	area.Max.X -= p.pen(13, false, textColourOn(tint)).Write(p.RGBA, label, area, draw.Right) + p.length(padding)
	if name := panel.Name; area.Dx() > 4*minTextSize {
		if panel.Slot > 0 {
			name = fmt.Sprintf("%d · %s", panel.Slot, cmp.Or(name, string(panel.Kind)))
		}
		p.pen(15, true, textColourOn(tint)).Write(p.RGBA, cmp.Or(name, string(panel.Kind)), area, draw.Left)
	}
}

func (p painter) drawPicture(panel Panel, area image.Rectangle) {
	draw.Fill(p.RGBA, area, draw.Black)
	if panel.Picture == nil || area.Empty() {
		return
	}
	size := draw.Fit(panel.Picture.Bounds().Size(), area.Size())
	corner := area.Min.Add(area.Size().Sub(size).Div(2))
	xdraw.BiLinear.Scale(p.RGBA, image.Rectangle{corner, corner.Add(size)}, panel.Picture, panel.Picture.Bounds(), xdraw.Src, nil)
}

func (p painter) drawWaveform(panel Panel, area image.Rectangle) {
	draw.Fill(p.RGBA, area, backgroundColour.Faded(0.75))
	middle, shown := (area.Min.Y+area.Max.Y)/2, area.Intersect(p.Rect)
	for x := shown.Min.X; x < shown.Max.X; x++ {
		from := float64(x-area.Min.X) / float64(area.Dx())
		half := int(math.Round(0.45 * float64(area.Dy()) * panel.Waveform(from, from+1/float64(area.Dx()))))
		draw.Fill(p.RGBA, image.Rect(x, middle-half, x+1, middle+half+1), soundColour)
	}
}
