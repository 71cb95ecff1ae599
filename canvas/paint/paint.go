// Package paint draws the canvas as a storyboard.
package paint

import (
	"cmp"
	"fmt"
	"image"
	"math"

	"caskfilm/canvas"
	"caskfilm/media/draw"
	"caskfilm/media/raster"
)

// Viewport is a part of the canvas, and all that is to be seen in it.
type Viewport struct {
	Area image.Rectangle
	// Scale is the pixels to a unit of the canvas.
	Scale  float64
	Boards []canvas.Board
	// Panels go from the back to the front.
	Panels []Panel
	Arrows []Arrow
}

// NewViewport fits an area into a width, and into the height that a picture can have.
func NewViewport(area image.Rectangle, width int) Viewport {
	return Viewport{Area: area, Scale: min(float64(width)/float64(area.Dx()), draw.MaxSide/float64(area.Dy()))}
}

var (
	backgroundColour = draw.Colour{R: 22, G: 24, B: 29, A: 255}
	boardColour      = draw.Colour{R: 150, G: 158, B: 175, A: 255}
)

// minTextSize is the least size, in pixels, that can be read.
const minTextSize = 8

type painter struct {
	*image.RGBA
	Viewport
	fonts *draw.Fonts
}

// Draw paints the viewport. From far away, words give way to ids, and those to plain colour.
func (v Viewport) Draw(fonts *draw.Fonts) *image.RGBA {
	size := v.pixels(v.Area).Size()
	p := painter{image.NewRGBA(image.Rect(0, 0, max(size.X, 1), max(size.Y, 1))), v, fonts}
	draw.Fill(p.RGBA, p.Rect, backgroundColour)
	for _, board := range v.Boards {
		p.drawBoard(board)
	}
	for _, arrow := range v.Arrows { // which pass under cards, so as not to cross their pictures
		p.drawShaft(arrow)
	}
	for _, panel := range v.Panels {
		p.drawPanel(panel)
	}
	for _, arrow := range v.Arrows {
		p.drawArrowEnds(arrow)
	}
	return p.RGBA
}

func (v Viewport) point(p raster.Point) raster.Point {
	return p.Sub(raster.PointOf(v.Area.Min)).Times(v.Scale)
}

func (v Viewport) pixels(r image.Rectangle) image.Rectangle {
	whole := func(p image.Point) image.Point {
		exact := v.point(raster.PointOf(p))
		return image.Pt(int(math.Round(exact.X)), int(math.Round(exact.Y)))
	}
	return image.Rectangle{whole(r.Min), whole(r.Max)}
}

func (v Viewport) length(units int) int { return int(math.Round(float64(units) * v.Scale)) }

// pen writes at a size in units, but no smaller than can be read.
func (p painter) pen(units int, bold bool, colour draw.Colour) draw.Labeller {
	return draw.Labeller{Fonts: p.fonts, Size: max(p.length(units), minTextSize+1), Bold: bold, Colour: colour}
}

func (p painter) drawOutline(r image.Rectangle, thickness int, colour draw.Colour) {
	inner := r.Inset(max(thickness, 1))
	for _, side := range []image.Rectangle{
		{r.Min, image.Pt(r.Max.X, inner.Min.Y)}, {image.Pt(r.Min.X, inner.Max.Y), r.Max},
		image.Rect(r.Min.X, inner.Min.Y, inner.Min.X, inner.Max.Y), image.Rect(inner.Max.X, inner.Min.Y, r.Max.X, inner.Max.Y),
	} {
		draw.Fill(p.RGBA, side, colour)
	}
}

func (p painter) drawBoard(board canvas.Board) {
	frame, tint := board.Frame().Rect(), *cmp.Or(board.Colour, &boardColour)
	draw.Fill(p.RGBA, p.pixels(frame), tint.Faded(0.08))
	p.drawOutline(p.pixels(frame), p.length(2), tint.Faded(0.55))
	heading := p.pixels(image.Rect(frame.Min.X+canvas.Gap, frame.Min.Y, frame.Max.X-canvas.Gap, frame.Min.Y+canvas.HeadingHeight))
	if heading.Dy() > minTextSize {
		heading.Min.X += p.pen(26, true, draw.White).Write(p.RGBA, board.Name, heading, draw.Left) + p.length(14)
		p.pen(15, false, draw.DimTextColour).Write(p.RGBA, string(board.ID), heading, draw.Left)
	}
	for i, card := range board.Slots {
		if slot := p.pixels(board.SlotFrame(i + 1).Rect()); card == "" && slot.Overlaps(p.Rect) {
			p.drawOutline(slot, p.length(1), tint.Faded(0.4))
			if slot.Dx() > 4*minTextSize {
				p.pen(36, true, tint.Faded(0.5)).Write(p.RGBA, fmt.Sprint(i+1), slot, draw.Centre)
			}
		}
	}
}
