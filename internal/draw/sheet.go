package draw

import (
	"image"
	"image/color"
	"image/draw"
)

// The background is grey so that a black frame, or a frame's black bars, can be told from it.
var (
	paper = color.RGBA{52, 54, 58, 255}
	ink   = color.RGBA{255, 255, 255, 255}
	faint = color.RGBA{196, 200, 208, 255}
)

// Cell is one picture of a sheet and its caption.
type Cell struct {
	Image         image.Image
	Title, Detail string
}

// Sheet is the layout of a contact sheet.
type Sheet struct {
	// CellSize is the room that each picture has.
	CellSize      image.Point
	columns, rows int
	margin, text  int
}

// NewSheet lays out some pictures of a shape at about a width, within [MaxSide] either way.
func NewSheet(count int, shape image.Point, width int) Sheet {
	columns := 3
	if shape.Y > shape.X {
		columns = 4
	}
	if count == 4 && shape.Y <= shape.X {
		columns = 2
	}
	s := Sheet{columns: min(columns, count), margin: max(width/130, 2), text: min(max(width/62, 10), 22)}
	s.rows = (count + s.columns - 1) / s.columns
	room := image.Pt((width-s.margin)/s.columns-s.margin, (MaxSide-s.margin)/s.rows-s.margin-s.captionHeight())
	s.CellSize = Fit(shape, room)
	return s
}

func (s Sheet) captionHeight() int { return s.text * 3 / 2 }

// Draw places the cells in reading order. A picture smaller than its room is centred.
func (s Sheet) Draw(cells []Cell) *image.RGBA {
	step := s.CellSize.Add(image.Pt(s.margin, s.margin+s.captionHeight()))
	canvas := image.NewRGBA(image.Rect(0, 0, s.columns*step.X+s.margin, s.rows*step.Y+s.margin))
	draw.Draw(canvas, canvas.Rect, image.NewUniform(paper), image.Point{}, draw.Src)
	title, detail := newPen(canvas, bold(), s.text, ink), newPen(canvas, regular(), s.text, faint)
	for i, cell := range cells {
		corner := image.Pt(s.margin+i%s.columns*step.X, s.margin+i/s.columns*step.Y)
		size := cell.Image.Bounds().Size()
		at := corner.Add(s.CellSize.Sub(size).Div(2))
		draw.Draw(canvas, image.Rectangle{at, at.Add(size)}, cell.Image, cell.Image.Bounds().Min, draw.Over)
		baseline := corner.Add(image.Pt(0, s.CellSize.Y+s.text*6/5))
		used := title.write(cell.Title, baseline, s.CellSize.X) + s.text/2
		detail.write(cell.Detail, baseline.Add(image.Pt(used, 0)), s.CellSize.X-used)
	}
	return canvas
}

// Fit returns the largest size of a shape that fits in some room.
func Fit(shape, room image.Point) image.Point {
	if shape.X*room.Y >= shape.Y*room.X {
		return image.Pt(max(room.X, 1), max((room.X*shape.Y+shape.X/2)/shape.X, 1))
	}
	return image.Pt(max((room.Y*shape.X+shape.Y/2)/shape.Y, 1), max(room.Y, 1))
}
