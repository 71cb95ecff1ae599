package paint

import (
	"image"

	"caskfilm/media/draw"
	"caskfilm/media/raster"
)

// Arrow runs from a card to one that draws on it.
type Arrow struct {
	From, To image.Rectangle
	// Label may be empty.
	Label string
	// Lane keeps apart the arrows that end at one card. The first is 0.
	Lane int
}

var arrowColour = draw.Colour{R: 255, G: 190, B: 60, A: 255}

// bezier is a curve that leaves and arrives square to the cards' facing sides.
// Between cards of one row that have others between them, it goes over the top.
func (a Arrow) bezier() [4]raster.Point {
	const neighbours, laneWidth = 120, 0.14
	from, to := raster.RectOf(a.From), raster.RectOf(a.To)
	along := 0.5 + laneWidth*float64((a.Lane%7+1)/2*(1-2*(a.Lane%2)))
	apart := raster.Point{X: max(to.Min.X-from.Max.X, from.Min.X-to.Max.X), Y: max(to.Min.Y-from.Max.Y, from.Min.Y-to.Max.Y)}
	side := func(later bool) float64 { return map[bool]float64{true: 1}[later] }
	start, end := from.At(raster.Point{X: 0.5}), to.At(raster.Point{X: along})
	switch {
	case apart.Y > 0:
		down := side(to.Min.Y > from.Min.Y)
		start, end = from.At(raster.Point{X: 0.5, Y: down}), to.At(raster.Point{X: along, Y: 1 - down})
		bend := raster.Point{Y: 0.7 * (end.Y - start.Y)}
		return [4]raster.Point{start, start.Add(bend), end.Sub(bend), end}
	case apart.X > 0 && apart.X < neighbours:
		right := side(to.Min.X > from.Min.X)
		start = from.At(raster.Point{X: right, Y: along})
		end = to.At(raster.Point{X: 1 - right, Y: along})
		bend := raster.Point{X: (end.X - start.X) / 2}
		return [4]raster.Point{start, start.Add(bend), end.Sub(bend), end}
	}
	over := min(start.Y, end.Y) - 44
	return [4]raster.Point{start, {X: start.X, Y: over}, {X: end.X, Y: over}, end}
}

// pointOnArrow returns the pixel at a fraction of an arrow's way.
func (p painter) pointOnArrow(a Arrow, t float64) raster.Point {
	curve, u := a.bezier(), 1-t
	firstThree := curve[0].Times(u * u * u).Add(curve[1].Times(3 * u * u * t)).Add(curve[2].Times(3 * u * t * t))
	return p.point(firstThree.Add(curve[3].Times(t * t * t)))
}

func (p painter) thickness() float64 { return max(1.4*p.Scale, 0.6) }

func (p painter) drawShaft(a Arrow) {
	const steps = 48
	for i := range steps {
		from, to := p.pointOnArrow(a, float64(i)/steps), p.pointOnArrow(a, float64(i+1)/steps)
		if raster.BoundingBox(from, to).Outset(2).RoundOut().Overlaps(p.Rect) {
			draw.DisplayList{{Path: draw.Path{{from, to}}, Colour: arrowColour, Grown: p.thickness()}}.Paint(p.RGBA)
		}
	}
}

// drawArrowEnds draws a dot at the source, the head, and the label.
func (p painter) drawArrowEnds(a Arrow) {
	tip := p.pointOnArrow(a, 1)
	heading := tip.Sub(p.pointOnArrow(a, 0.97))
	back := heading.Times(8 * p.thickness() / max(heading.Length(), 1e-9))
	across := raster.Point{X: -back.Y, Y: back.X}.Times(0.55)
	draw.DisplayList{
		{Path: draw.Path{{tip, tip.Sub(back).Add(across), tip.Sub(back).Sub(across)}}, Colour: arrowColour, Grown: p.thickness() / 2},
		{Path: draw.Ellipse(raster.BoundingBox(p.pointOnArrow(a, 0)).Outset(4 * p.thickness())), Colour: arrowColour},
	}.Paint(p.RGBA)
	if a.Label == "" || p.length(11) < minTextSize-2 {
		return
	}
	curve, centre := a.bezier(), p.pointOnArrow(a, 0.5)
	pen, middle := p.pen(11, true, darkTextColour), image.Pt(int(centre.X), int(centre.Y))
	half := image.Pt(pen.Size*(len(a.Label)+1)*3/10, pen.Size*2/3)
	tag := image.Rectangle{middle.Sub(half), middle.Add(half)}
	if curve[0].Y == curve[3].Y && curve[1].Y == curve[0].Y { // between neighbours there is room only above it
		tag = tag.Sub(image.Pt(0, 2*half.Y+2))
	}
	draw.Fill(p.RGBA, tag, arrowColour)
	pen.Write(p.RGBA, a.Label, tag, draw.Centre)
}
