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
//	└ facts ─────────────────┘
type Panel struct {
	canvas.Card
	Slot int
	// Footer is a line about its length and its takes.
	Footer string
	// HasPicture means that it has a picture. That is left out where it would be too small to tell anything.
	HasPicture bool
	Picture    image.Image
	// Waveform gives a height from 0 to 1 for a part of its sound. It is nil where there is none.
	Waveform func(from, to float64) float64
	Selected bool
}

// KindColours head the cards that have no colour of their own.
var KindColours = map[canvas.Kind]draw.Colour{
	canvas.Note: {R: 240, G: 208, B: 110, A: 255}, canvas.Prompt: {R: 116, G: 84, B: 176, A: 255}, canvas.Media: {R: 52, G: 96, B: 156, A: 255},
	canvas.Shot: {R: 36, G: 122, B: 110, A: 255}, canvas.Timeline: {R: 150, G: 96, B: 40, A: 255},
}

var (
	cardColour     = draw.Colour{R: 54, G: 58, B: 68, A: 255}
	darkTextColour = draw.Colour{R: 24, G: 22, B: 18, A: 255}
	soundColour    = draw.Colour{R: 110, G: 214, B: 160, A: 255}
)

// The parts of a panel, in units of the canvas.
const headingHeight, footerHeight, waveformHeight, padding = 30, 22, 22, 10

// panelLayout are where those lie. One that it has no room or no use for is empty.
type panelLayout struct{ heading, picture, waveform, text, footer image.Rectangle }

func (n Panel) layout() (p panelLayout) {
	rest := n.Rect()
	take := func(height int) (part image.Rectangle) {
		part, rest.Max.Y = rest, max(rest.Max.Y-height, rest.Min.Y)
		part.Min.Y = rest.Max.Y
		return part
	}
	p.heading, rest.Min.Y = image.Rect(rest.Min.X, rest.Min.Y, rest.Max.X, rest.Min.Y+headingHeight), rest.Min.Y+headingHeight
	if roomy := n.Height >= 150; roomy {
		p.footer = take(footerHeight)
	}
	switch heardOnly := n.Waveform != nil && n.Text == ""; {
	case n.HasPicture:
		if n.Text != "" && n.Height >= 200 {
			p.text = take(n.Height/5 + 2)
		}
		if n.Waveform != nil {
			p.waveform = take(waveformHeight)
		}
		p.picture = rest
	case heardOnly:
		p.waveform = rest
	case n.Waveform != nil:
		p.waveform = take(3 * waveformHeight)
		fallthrough
	default:
		p.text = rest
	}
	return p
}

// PictureSize is the pixels that a panel has for its picture.
func (w Viewport) PictureSize(n Panel) image.Point { return w.pixels(n.layout().picture).Size() }

func textColourOn(paper draw.Colour) draw.Colour {
	if paper.Contrast(darkTextColour) > paper.Contrast(draw.White) {
		return darkTextColour
	}
	return draw.White
}

func (p painter) drawPanel(n Panel) {
	whole, parts := p.pixels(n.Rect()), n.layout()
	tint, paper := cmp.Or(n.Colour, new(KindColours[n.Kind])).Over(cardColour), cardColour
	if n.Kind == canvas.Note {
		paper = draw.White.Faded(0.4).Over(tint)
	}
	if whole.Dx() < 3*minTextSize {
		draw.Fill(p.RGBA, image.Rectangle{whole.Min, whole.Min.Add(image.Pt(max(whole.Dx(), 1), max(whole.Dy(), 1)))}, tint)
		return
	}
	draw.Fill(p.RGBA, whole, paper)
	p.drawPicture(n, p.pixels(parts.picture))
	p.drawWaveform(n, p.pixels(parts.waveform))
	p.drawHeading(n, p.pixels(parts.heading), tint)
	if n.Selected {
		p.drawOutline(whole.Inset(-p.length(4)), p.length(3), soundColour)
	}
	size := 14
	if !n.HasPicture {
		size = 18
	}
	if sides := image.Pt(p.length(padding), 0); p.length(size) >= minTextSize-2 {
		text, facts := p.pixels(parts.text), p.pixels(parts.footer)
		text.Min.Y += p.length(size / 3)
		p.pen(size, false, textColourOn(paper)).Wrap(p.RGBA, n.Text, image.Rectangle{text.Min.Add(sides), text.Max.Sub(sides)})
		if facts.Dy() > minTextSize {
			p.pen(12, false, textColourOn(paper).Faded(0.7)).Write(p.RGBA, n.Footer, image.Rectangle{facts.Min.Add(sides), facts.Max.Sub(sides)}, draw.Left)
		}
	}
}

// drawHeading keeps the id readable for as long as it can, since that is what an agent needs in order to act.
func (p painter) drawHeading(n Panel, area image.Rectangle, tint draw.Colour) {
	area.Max.Y = max(area.Max.Y, area.Min.Y+minTextSize+4)
	draw.Fill(p.RGBA, area, tint)
	area.Min.X, area.Max.X = area.Min.X+p.length(padding), area.Max.X-p.length(padding)
	label := string(n.ID)
	if area.Dx() < 7*minTextSize {
		label = label[len(n.ID.Kind())+1:]
	}
	area.Max.X -= p.pen(13, false, textColourOn(tint)).Write(p.RGBA, label, area, draw.Right) + p.length(padding)
	if name := n.Name; area.Dx() > 4*minTextSize {
		if n.Slot > 0 {
			name = fmt.Sprintf("%d · %s", n.Slot, cmp.Or(name, string(n.Kind)))
		}
		p.pen(15, true, textColourOn(tint)).Write(p.RGBA, cmp.Or(name, string(n.Kind)), area, draw.Left)
	}
}

func (p painter) drawPicture(n Panel, area image.Rectangle) {
	if draw.Fill(p.RGBA, area, draw.Black); n.Picture == nil || area.Empty() {
		return
	}
	size := draw.Fit(n.Picture.Bounds().Size(), area.Size())
	corner := area.Min.Add(area.Size().Sub(size).Div(2))
	xdraw.BiLinear.Scale(p.RGBA, image.Rectangle{corner, corner.Add(size)}, n.Picture, n.Picture.Bounds(), xdraw.Src, nil)
}

func (p painter) drawWaveform(n Panel, area image.Rectangle) {
	draw.Fill(p.RGBA, area, backgroundColour.Faded(0.75))
	middle, shown := (area.Min.Y+area.Max.Y)/2, area.Intersect(p.Rect)
	for x := shown.Min.X; x < shown.Max.X; x++ {
		from := float64(x-area.Min.X) / float64(area.Dx())
		half := int(math.Round(0.45 * float64(area.Dy()) * n.Waveform(from, from+1/float64(area.Dx()))))
		draw.Fill(p.RGBA, image.Rect(x, middle-half, x+1, middle+half+1), soundColour)
	}
}
