package floorplan

import (
	"fmt"
	"image"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"caskfilm/media/draw"
	"caskfilm/media/mesh"
	"caskfilm/media/raster"
	"caskfilm/media/typeset"
)

// page is a canvas that shows an area of the ground.
type page struct {
	canvas *image.RGBA
	fonts  *draw.Fonts
	area   raster.Rect
	// scale is pixels to the metre, and em the height of the lettering.
	scale, em float64
	labels    []label
}

func newPage(fonts *draw.Fonts, area raster.Rect, width int) *page {
	p := &page{fonts: fonts, area: area, scale: float64(width) / area.Size().X, em: max(float64(width)/62, 9)}
	p.canvas = image.NewRGBA(image.Rect(0, 0, width, int(area.Size().Y*p.scale)))
	draw.Fill(p.canvas, p.canvas.Rect, backgroundColour)
	return p
}

func (p *page) project(point mesh.Vec) raster.Point {
	return groundPoint(point).Sub(p.area.Min).Times(p.scale)
}

func (p *page) projectAll(points []mesh.Vec) (places []raster.Point) {
	for _, point := range points {
		places = append(places, p.project(point))
	}
	return places
}

// fill paints outlines. They are cut to the page first, since a road may run on for many pages.
func (p *page) fill(outline []raster.Point, colour draw.Colour) {
	p.fillPath(draw.Path{outline}, colour)
}

func (p *page) fillPath(outlines draw.Path, colour draw.Colour) {
	var path draw.Path
	for _, outline := range outlines {
		outline = clipPolygon(outline, raster.RectOf(p.canvas.Rect))
		if len(outline) > 2 {
			path = append(path, outline)
		}
	}
	draw.DisplayList{{Path: path, Colour: colour}}.Paint(p.canvas)
}

// thickSegment is a straight stroke of a width.
func thickSegment(from, to raster.Point, width float64) []raster.Point {
	along := to.Sub(from)
	side := raster.Point{X: -along.Y, Y: along.X}.Times(width / 2 / max(along.Length(), 1e-9))
	return []raster.Point{from.Add(side), to.Add(side), to.Sub(side), from.Sub(side)}
}

func (p *page) stroke(line []raster.Point, width float64, colour draw.Colour) {
	var segments draw.Path
	for i := 1; i < len(line); i++ {
		segments = append(segments, thickSegment(line[i-1], line[i], width))
	}
	p.fillPath(segments, colour)
}

func (p *page) strokeDashed(line []raster.Point, width float64, colour draw.Colour) {
	dash, period := 0.55*p.em, 0.9*p.em
	var segments draw.Path
	along := 0.0
	for i := 1; i < len(line); i++ {
		way := line[i].Sub(line[i-1])
		length := way.Length()
		for start := -math.Mod(along, period); start < length; start += period {
			if from, to := max(start, 0), min(start+dash, length); from < to {
				segments = append(segments, thickSegment(line[i-1].Add(way.Times(from/length)), line[i-1].Add(way.Times(to/length)), width))
			}
		}
		along += length
	}
	p.fillPath(segments, colour)
}

func (p *page) fillAndStroke(outline []raster.Point, colour draw.Colour) {
	p.fill(outline, colour)
	p.stroke(append(outline, outline[0]), p.em/12, lineColour)
}

// drawArrowhead ends a line of at least two points.
func (p *page) drawArrowhead(line []raster.Point, colour draw.Colour) {
	tip, from := line[len(line)-1], line[0]
	for _, point := range line {
		if tip.Sub(point).Length() > p.em/2 {
			from = point
		}
	}
	way := tip.Sub(from)
	p.fill(symbol{tip, mgl64.RadToDeg(math.Atan2(way.X, way.Y)), p.em}.polygon(0, 0.2, -0.4, -0.6, 0.4, -0.6), colour)
}

// symbol is a place on the page, a yaw and a size in pixels.
type symbol struct {
	at        raster.Point
	yaw, size float64
}

// polygon takes pairs of numbers, across and ahead, in sizes of the symbol.
func (s symbol) polygon(pairs ...float64) (outline []raster.Point) {
	sin, cos := math.Sincos(mgl64.DegToRad(s.yaw))
	for pair := range slices.Chunk(pairs, 2) {
		outline = append(outline, s.at.Add(raster.Point{X: pair[0]*cos + pair[1]*sin, Y: pair[1]*cos - pair[0]*sin}.Times(s.size)))
	}
	return outline
}

func (s symbol) oval(across, ahead float64) (outline []raster.Point) {
	const sides = 24
	for i := range sides {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / sides)
		outline = append(outline, s.polygon(across*cos, ahead*sin)...)
	}
	return outline
}

// label is text for a thing that has a radius in pixels. With no radius, it goes on the thing itself.
type label struct {
	text   string
	at     raster.Point
	radius float64
	colour draw.Colour
	// required labels are placed first, and even where there is no room.
	required bool
}

func (p *page) addLabel(l label) {
	if l.required {
		first := slices.IndexFunc(append(p.labels, label{}), func(l label) bool { return !l.required })
		p.labels = slices.Insert(p.labels, first, l)
	} else if p.canvas.Rect.Overlaps(raster.RectAt(l.at, raster.Unit.Max).RoundOut()) {
		p.labels = append(p.labels, l)
	}
}

// labelSides are where a label can go, from the best. The first is on the thing itself.
var labelSides = []raster.Point{{}, {Y: 1}, {Y: -1}, {X: 1}, {X: -1}, {X: 1, Y: 1}, {X: -1, Y: 1}, {X: 1, Y: -1}, {X: -1, Y: -1}}

// drawLabels puts each on the first side of its thing that is free.
func (p *page) drawLabels() {
	var taken []image.Rectangle
	for _, l := range p.labels {
		taken = append(taken, raster.Rect{Min: l.at, Max: l.at}.Outset(0.8*l.radius).Round())
	}
	for _, l := range p.labels {
		typeface := draw.Typeface{Weight: typeset.BoldIf(l.required)}
		text := draw.Text{Content: fmt.Sprintf("%.32s", l.text), Typeface: typeface, Size: 0.9 * p.em}
		backing := backgroundColour.Faded(0.55)
		if l.required {
			text.Size = p.em
			backing = backgroundColour.Faded(0.88)
		}
		block, _ := draw.Typeset(p.fonts, text) // that font is always there
		var places []raster.Rect
		for _, side := range labelSides {
			half, gap := block.Size.Times(0.5), l.radius+p.em/3
			place := raster.RectAt(l.at.Add(side.Mul(half.Add(raster.Point{X: gap + p.em/3, Y: gap}))).Sub(half), block.Size)
			if place.RoundOut().In(p.canvas.Rect) && (side != raster.Point{} || l.radius == 0) {
				places = append(places, place)
			}
		}
		free := slices.IndexFunc(places, func(place raster.Rect) bool { return !slices.ContainsFunc(taken, place.RoundOut().Overlaps) })
		if free >= 0 || l.required && len(places) > 0 {
			place := places[max(free, 0)]
			taken = append(taken, place.Outset(p.em/4).RoundOut())
			block.Shapes(draw.TextPaint{Colour: l.colour, Box: backing}, place.Min).Paint(p.canvas)
		}
	}
}
