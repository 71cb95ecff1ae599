package timeline

import (
	"image"

	"caskfilm/media/graphic"
	"caskfilm/media/raster"
)

// FitMode says what becomes of a picture of another shape than its frame. The zero value is Contain.
type FitMode string

const (
	Contain FitMode = "contain"
	Cover   FitMode = "cover"
	Stretch FitMode = "stretch"
	// Blurred is Contain over a blurred copy that covers.
	Blurred FitMode = "blur"
)

// FitModes lists them all.
var FitModes = []FitMode{Contain, Cover, Stretch, Blurred}

// Stored gives contain its one stored form, the zero value.
func (m FitMode) Stored() FitMode {
	if m == Contain {
		return ""
	}
	return m
}

// Fit says where a clip's picture goes, before its modifiers. It is all in fractions, so it holds in any format.
type Fit struct {
	Mode FitMode `json:"mode,omitempty"`
	// Focus is the point of the picture that a crop keeps nearest the middle.
	Focus *raster.Point `json:"focus,omitempty"`
	// Cell is the part of the frame that the clip has to itself in a layout.
	Cell *raster.Rect `json:"cell,omitempty"`
	Pin  *Pin         `json:"pin,omitempty"`
}

// Pin makes a picture small and holds it to a corner. Both lengths are fractions of the frame's shorter side.
type Pin struct {
	Corner graphic.Position `json:"corner"`
	// Size is that of the picture's longer side.
	Size   float64 `json:"size" min:"0.01" max:"2" check:"input"`
	Margin float64 `json:"margin" min:"0" max:"0.4"`
}

// Placement is a fit in pixels. Every corner is at even coordinates, as 4:2:0 needs.
type Placement struct {
	Cell image.Rectangle
	// The picture is scaled to Whole, and its Kept part then stretched over Box, which is within the cell.
	Whole     image.Point
	Kept, Box image.Rectangle
}

// Uncropped returns where all of the picture lies, with what the cell cuts off.
func (p Placement) Uncropped() raster.Rect {
	return raster.RectToRect(raster.RectOf(p.Kept), raster.RectOf(p.Box)).Bounds(raster.Rect{Max: raster.PointOf(p.Whole)})
}

// Place fits a picture of some size in a frame.
func (f Fit) Place(picture, frame image.Point) Placement {
	cell := image.Rectangle{Max: frame}
	if f.Cell != nil {
		exact := raster.RectOf(cell).SubRect(*f.Cell)
		// Each edge is rounded by itself, so that neighbouring cells meet.
		cell.Min, cell.Max = raster.Rect{Min: exact.Min}.Round().Min, raster.Rect{Min: exact.Max}.Round().Min
		cell.Min = image.Pt(max(min(cell.Min.X, cell.Max.X-2), 0), max(min(cell.Min.Y, cell.Max.Y-2), 0))
		cell.Max = image.Pt(max(cell.Max.X, 2), max(cell.Max.Y, 2))
	}
	room := image.Rectangle{Max: cell.Size()}
	box := contain(picture, room.Max)
	switch {
	case f.Pin != nil:
		box = f.Pin.box(raster.PointOf(picture), raster.RectOf(room))
	case f.Mode == Stretch:
		box = room
	case f.Mode == Cover && box != room:
		whole, kept := f.crop(raster.PointOf(picture), raster.PointOf(room.Max))
		return Placement{Cell: cell, Whole: whole, Kept: kept, Box: room}
	}
	return Placement{Cell: cell, Whole: box.Size(), Kept: image.Rectangle{Max: box.Size()}, Box: box}
}

// HasBlurredFill reports whether a picture of some size has a blurred fill behind it in a frame.
func (f Fit) HasBlurredFill(picture, frame image.Point) bool {
	placement := f.Place(picture, frame)
	return f.Mode == Blurred && f.Pin == nil && placement.Box.Size() != placement.Cell.Size()
}

func (p Pin) box(picture raster.Point, frame raster.Rect) image.Rectangle {
	side := frame.Max.MinSide()
	place := p.Corner.Fraction()
	size := picture.Times(p.Size * side / picture.MaxSide())
	return raster.RectAt(frame.Outset(-p.Margin*side).At(place).Sub(size.Mul(place)), size).Round()
}

// crop never enlarges what it will then cut away.
func (f Fit) crop(picture, room raster.Point) (whole image.Point, kept image.Rectangle) {
	focus := raster.Point{X: 0.5, Y: 0.5}
	scale := room.Div(picture).MaxSide()
	if f.Focus != nil {
		focus = *f.Focus
	}
	whole = picture.Times(min(scale, 1)).Even()
	size := room.Times(min(1/scale, 1)).Even()
	size = image.Pt(min(size.X, whole.X), min(size.Y, whole.Y))
	corner := raster.Rect{Min: raster.PointOf(whole).Mul(focus).Sub(raster.PointOf(size).Times(0.5))}.Round().Min
	corner = image.Pt(min(max(corner.X, 0), whole.X-size.X), min(max(corner.Y, 0), whole.Y-size.Y))
	return whole, image.Rectangle{corner, corner.Add(size)}
}

// contain returns the largest centred box of a shape that fits in a frame.
// A shape within half a percent of the frame's fills it, since a hairline of black looks like a fault.
func contain(shape, frame image.Point) image.Rectangle {
	even := func(num, den int) int { return max(2*((num+den)/(2*den)), 2) }
	size := image.Pt(min(even(frame.Y*shape.X, shape.Y), frame.X), min(even(frame.X*shape.Y, shape.X), frame.Y))
	if spare := frame.Sub(size); spare.X <= max(frame.X/200, 2) && spare.Y <= max(frame.Y/200, 2) {
		size = frame
	}
	corner := frame.Sub(size).Div(4).Mul(2)
	return image.Rectangle{corner, corner.Add(size)}
}
