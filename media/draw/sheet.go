package draw

import (
	"image"
	"image/draw"
)

// The background is grey so that a black frame, or a frame's black bars, can be told from it.
var (
	SheetColour   = Colour{52, 54, 58, 255}
	DimTextColour = Colour{196, 200, 208, 255}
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
	return NewGrid(count, columns, shape, width)
}

// NewGrid is NewSheet with so many pictures in a row.
func NewGrid(count, columns int, shape image.Point, width int) Sheet {
	s := Sheet{columns: min(columns, count), margin: max(width/130, 2), text: min(max(width/62, 10), 22)}
	s.rows = (count + s.columns - 1) / s.columns
	room := image.Pt((width-s.margin)/s.columns-s.margin, (MaxSide-s.margin)/s.rows-s.margin-s.captionHeight())
	s.CellSize = Fit(shape, room)
	return s
}

func (s Sheet) captionHeight() int { return s.text * 3 / 2 }

// Draw places the cells in reading order. A picture smaller than its room is centred.
func (s Sheet) Draw(fonts *Fonts, cells []Cell) *image.RGBA {
	step := s.CellSize.Add(image.Pt(s.margin, s.margin+s.captionHeight()))
	canvas := image.NewRGBA(image.Rect(0, 0, s.columns*step.X+s.margin, s.rows*step.Y+s.margin))
	Fill(canvas, canvas.Rect, SheetColour)
	for i, cell := range cells {
		corner := image.Pt(s.margin+i%s.columns*step.X, s.margin+i/s.columns*step.Y)
		size := cell.Image.Bounds().Size()
		at := corner.Add(s.CellSize.Sub(size).Div(2))
		draw.Draw(canvas, image.Rectangle{at, at.Add(size)}, cell.Image, cell.Image.Bounds().Min, draw.Over)
		caption := image.Rect(0, s.CellSize.Y, s.CellSize.X, s.CellSize.Y+s.captionHeight()+s.text/4).Add(corner)
		caption.Min.X += Labeller{Fonts: fonts, Size: s.text, Bold: true, Colour: White}.Write(canvas, cell.Title, caption, Left) + s.text/2
		Labeller{Fonts: fonts, Size: s.text, Bold: false, Colour: DimTextColour}.Write(canvas, cell.Detail, caption, Left)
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
