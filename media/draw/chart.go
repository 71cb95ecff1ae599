package draw

import (
	"image"
	"image/draw"
	"math"
	"slices"

	"caskfilm/media/raster"
)

// Chart is rows of bars along a ruler. Places along it are fractions of its length.
type Chart struct {
	Ruler, Flags []Flag
	Rows         []Row
}

// Flag is a named point or stretch.
type Flag struct {
	From, To float64
	Label    string
	Colour   Colour
}

// Row is bars that do not overlap. Transitions are drawn over the joins between them.
type Row struct {
	Name string
	// Tall rows have room for pictures, and slim ones only for labels.
	Tall, Slim  bool
	Bars        []Bar
	Transitions []Flag
}

// Bar is a stretch of a row. Its ends may lie outside the chart.
type Bar struct {
	Flag
	// FadeIn and FadeOut are the lengths of the slopes at its ends.
	FadeIn, FadeOut float64
	Dim             bool
	// Detail is a second line.
	Detail   string
	Pictures []Thumbnail
	// Waveform gives a height from 0 to 1 for a part of the bar. It may be nil.
	Waveform func(from, to float64) float64
}

// Thumbnail is a picture that starts at a place.
type Thumbnail struct {
	At    float64
	Image image.Image
}

// The parts of a chart, in pixels.
const (
	chartMargin, chartNames, chartText = 8, 64, 11
	labelHeight, waveHeight            = 16, 24
	// ThumbnailHeight is that of the pictures in a tall row.
	ThumbnailHeight = 46
)

// ChartLength returns how many pixels the ruler has in a chart of a width.
func ChartLength(width int) int { return max(width-chartNames-2*chartMargin, 1) }

type chartPainter struct {
	*image.RGBA
	fonts  *Fonts
	length int
}

func (c chartPainter) x(at float64) int {
	return chartMargin + chartNames + int(math.Round(min(max(at, 0), 1)*float64(c.length)))
}

func (c chartPainter) write(words string, box image.Rectangle, bold bool, colour Colour) {
	if box.Dx() >= 2*chartText {
		Labeller{Fonts: c.fonts, Size: chartText, Bold: bold, Colour: colour}.Write(c.RGBA, words, box, Left)
	}
}

func (r Row) height() int {
	height := labelHeight + waveHeight
	if r.Tall {
		height += ThumbnailHeight
	} else if r.Slim {
		height = labelHeight
	}
	return height
}

// Draw paints the chart. If its rows are too many for [MaxSide], each keeps only its labels.
func (c Chart) Draw(fonts *Fonts, width int) *image.RGBA {
	const between = 3
	top := chartMargin + labelHeight
	if len(c.Flags) > 0 {
		top += labelHeight
	}
	heights, bottom := make([]int, len(c.Rows)), top
	for i, row := range c.Rows {
		heights[i] = row.height()
		bottom += row.height() + between
	}
	if bottom+chartMargin > MaxSide {
		heights = slices.Repeat([]int{labelHeight}, len(c.Rows))
		bottom = top + len(c.Rows)*(labelHeight+between)
	}
	painter := chartPainter{RGBA: image.NewRGBA(image.Rect(0, 0, width, bottom+chartMargin)), fonts: fonts, length: ChartLength(width)}
	Fill(painter.RGBA, painter.Rect, SlateColour)
	for _, tick := range c.Ruler {
		Fill(painter.RGBA, image.Rect(painter.x(tick.From), chartMargin, painter.x(tick.From)+1, bottom), SheetColour)
		box := image.Rect(painter.x(tick.From)+3, chartMargin, painter.x(tick.To)+chartMargin, chartMargin+labelHeight)
		painter.write(tick.Label, box, false, DimTextColour)
	}
	y := top
	for i, row := range c.Rows {
		painter.write(row.Name, image.Rect(chartMargin, y, chartMargin+chartNames-4, y+labelHeight), true, White)
		for _, bar := range row.Bars {
			painter.bar(bar, y, y+heights[i])
		}
		for _, transition := range row.Transitions {
			left := painter.x(transition.From)
			area := image.Rect(left, y+labelHeight, max(painter.x(transition.To), left+2), y+heights[i])
			Fill(painter.RGBA, area, White.Faded(0.3))
			painter.line(area.Min, area.Max)
			painter.line(image.Pt(area.Min.X, area.Max.Y), image.Pt(area.Max.X, area.Min.Y))
		}
		y += heights[i] + between
	}
	for i, flag := range c.Flags {
		room := image.Rect(painter.x(flag.From)+4, top-labelHeight, width, top)
		if i+1 < len(c.Flags) {
			room.Max.X = painter.x(c.Flags[i+1].From) - 2
		}
		Fill(painter.RGBA, image.Rect(painter.x(flag.From), top-labelHeight, painter.x(flag.To), top-1), flag.Colour.Faded(0.3))
		Fill(painter.RGBA, image.Rect(painter.x(flag.From), top-labelHeight, painter.x(flag.From)+1, bottom), flag.Colour)
		painter.write(flag.Label, room, false, flag.Colour)
	}
	return painter.RGBA
}

func (c chartPainter) line(from, to image.Point) {
	DisplayList{{Path: Path{{raster.PointOf(from), raster.PointOf(to)}}, Colour: White, Grown: 0.6}}.Paint(c.RGBA)
}

func (c chartPainter) bar(bar Bar, top, bottom int) {
	area := image.Rect(c.x(bar.From), top, max(c.x(bar.To)-1, c.x(bar.From)+1), bottom)
	Fill(c.RGBA, area, bar.Colour)
	for _, picture := range bar.Pictures {
		at := image.Pt(c.x(picture.At), top+labelHeight)
		draw.Draw(c.RGBA, picture.Image.Bounds().Add(at).Intersect(area), picture.Image, image.Point{}, draw.Src)
	}
	if bottom-top > labelHeight {
		c.write(bar.Detail, image.Rect(area.Min.X+3, top+labelHeight, area.Max.X-2, top+2*labelHeight), true, White)
		for x := area.Min.X; bar.Waveform != nil && x < area.Max.X; x++ {
			from := float64(x-c.x(0)) / float64(c.length)
			half := int(math.Round(bar.Waveform(from, from+1/float64(c.length)) * (waveHeight/2 - 1)))
			middle := bottom - waveHeight/2
			Fill(c.RGBA, image.Rect(x, middle-half, x+1, middle+half+1), White.Faded(0.65))
		}
		if bar.FadeIn > 0 && bar.From >= 0 {
			c.line(image.Pt(area.Min.X, bottom), image.Pt(c.x(bar.From+bar.FadeIn), top+labelHeight))
		}
		if bar.FadeOut > 0 && bar.To <= 1 {
			c.line(image.Pt(c.x(bar.To-bar.FadeOut), top+labelHeight), area.Max)
		}
	}
	c.write(bar.Label, image.Rect(area.Min.X+3, top, area.Max.X-2, top+labelHeight), false, White)
	if bar.Dim {
		Fill(c.RGBA, area, SlateColour.Faded(0.65))
	}
}
