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
	// Facts is a line about its length and its takes.
	Facts string
	// Seen means that it has a picture. That is left out where it would be too small to tell anything.
	Seen    bool
	Picture image.Image
	// Wave gives a height from 0 to 1 for a part of its sound. It is nil where there is none.
	Wave   func(from, to float64) float64
	Chosen bool
}

// KindColours head the cards that have no colour of their own.
var KindColours = map[canvas.Kind]draw.Colour{
	canvas.Note: {R: 240, G: 208, B: 110, A: 255}, canvas.Prompt: {R: 116, G: 84, B: 176, A: 255}, canvas.Media: {R: 52, G: 96, B: 156, A: 255},
	canvas.Shot: {R: 36, G: 122, B: 110, A: 255}, canvas.Timeline: {R: 150, G: 96, B: 40, A: 255},
}

var (
	body        = draw.Colour{R: 54, G: 58, B: 68, A: 255}
	ink         = draw.Colour{R: 24, G: 22, B: 18, A: 255}
	soundColour = draw.Colour{R: 110, G: 214, B: 160, A: 255}
)

// The parts of a panel, in units of the canvas.
const headingHeight, factsHeight, waveHeight, padding = 30, 22, 22, 10

// parts are where those lie. One that it has no room or no use for is empty.
type parts struct{ heading, picture, wave, text, facts image.Rectangle }

func (n Panel) parts() (p parts) {
	rest := n.Rect()
	take := func(height int) (part image.Rectangle) {
		part, rest.Max.Y = rest, max(rest.Max.Y-height, rest.Min.Y)
		part.Min.Y = rest.Max.Y
		return part
	}
	p.heading, rest.Min.Y = image.Rect(rest.Min.X, rest.Min.Y, rest.Max.X, rest.Min.Y+headingHeight), rest.Min.Y+headingHeight
	if roomy := n.Height >= 150; roomy {
		p.facts = take(factsHeight)
	}
	switch heardOnly := n.Wave != nil && n.Text == ""; {
	case n.Seen:
		if n.Text != "" && n.Height >= 200 {
			p.text = take(n.Height/5 + 2)
		}
		if n.Wave != nil {
			p.wave = take(waveHeight)
		}
		p.picture = rest
	case heardOnly:
		p.wave = rest
	case n.Wave != nil:
		p.wave = take(3 * waveHeight)
		fallthrough
	default:
		p.text = rest
	}
	return p
}

// PictureRoom is the pixels that a panel has for its picture.
func (w Wall) PictureRoom(n Panel) image.Point { return w.pixels(n.parts().picture).Size() }

func inkOn(paper draw.Colour) draw.Colour {
	if paper.Contrast(ink) > paper.Contrast(draw.White) {
		return ink
	}
	return draw.White
}

func (p painter) panel(n Panel) {
	whole, parts := p.pixels(n.Rect()), n.parts()
	tint, paper := cmp.Or(n.Colour, new(KindColours[n.Kind])).Over(body), body
	if n.Kind == canvas.Note {
		paper = draw.White.Faded(0.4).Over(tint)
	}
	if whole.Dx() < 3*smallestText {
		draw.Fill(p.RGBA, image.Rectangle{whole.Min, whole.Min.Add(image.Pt(max(whole.Dx(), 1), max(whole.Dy(), 1)))}, tint)
		return
	}
	draw.Fill(p.RGBA, whole, paper)
	p.picture(n, p.pixels(parts.picture))
	p.wave(n, p.pixels(parts.wave))
	p.heading(n, p.pixels(parts.heading), tint)
	if n.Chosen {
		p.outline(whole.Inset(-p.length(4)), p.length(3), soundColour)
	}
	size := 14
	if !n.Seen {
		size = 18
	}
	if sides := image.Pt(p.length(padding), 0); p.length(size) >= smallestText-2 {
		text, facts := p.pixels(parts.text), p.pixels(parts.facts)
		text.Min.Y += p.length(size / 3)
		p.pen(size, false, inkOn(paper)).Wrap(p.RGBA, n.Text, image.Rectangle{text.Min.Add(sides), text.Max.Sub(sides)})
		if facts.Dy() > smallestText {
			p.pen(12, false, inkOn(paper).Faded(0.7)).Write(p.RGBA, n.Facts, image.Rectangle{facts.Min.Add(sides), facts.Max.Sub(sides)}, draw.Left)
		}
	}
}

// heading keeps the id readable for as long as it can, since that is what an agent needs in order to act.
func (p painter) heading(n Panel, area image.Rectangle, tint draw.Colour) {
	area.Max.Y = max(area.Max.Y, area.Min.Y+smallestText+4)
	draw.Fill(p.RGBA, area, tint)
	area.Min.X, area.Max.X = area.Min.X+p.length(padding), area.Max.X-p.length(padding)
	label := string(n.ID)
	if area.Dx() < 7*smallestText {
		label = label[len(n.ID.Kind())+1:]
	}
	area.Max.X -= p.pen(13, false, inkOn(tint)).Write(p.RGBA, label, area, draw.Right) + p.length(padding)
	if name := n.Name; area.Dx() > 4*smallestText {
		if n.Slot > 0 {
			name = fmt.Sprintf("%d · %s", n.Slot, cmp.Or(name, string(n.Kind)))
		}
		p.pen(15, true, inkOn(tint)).Write(p.RGBA, cmp.Or(name, string(n.Kind)), area, draw.Left)
	}
}

func (p painter) picture(n Panel, area image.Rectangle) {
	if draw.Fill(p.RGBA, area, draw.Black); n.Picture == nil || area.Empty() {
		return
	}
	size := draw.Fit(n.Picture.Bounds().Size(), area.Size())
	corner := area.Min.Add(area.Size().Sub(size).Div(2))
	xdraw.BiLinear.Scale(p.RGBA, image.Rectangle{corner, corner.Add(size)}, n.Picture, n.Picture.Bounds(), xdraw.Src, nil)
}

func (p painter) wave(n Panel, area image.Rectangle) {
	draw.Fill(p.RGBA, area, ground.Faded(0.75))
	middle, shown := (area.Min.Y+area.Max.Y)/2, area.Intersect(p.Rect)
	for x := shown.Min.X; x < shown.Max.X; x++ {
		from := float64(x-area.Min.X) / float64(area.Dx())
		half := int(math.Round(0.45 * float64(area.Dy()) * n.Wave(from, from+1/float64(area.Dx()))))
		draw.Fill(p.RGBA, image.Rect(x, middle-half, x+1, middle+half+1), soundColour)
	}
}
