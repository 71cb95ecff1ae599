package timeline

import (
	"cmp"
	"image"
	"math"
	"slices"

	"caskfilm/media/graphic"
	"caskfilm/media/raster"
)

// Layout is a way to share the frame among some clips.
type Layout string

const (
	PictureInPicture Layout = "picture_in_picture"
	SideBySide       Layout = "side_by_side"
	Stacked          Layout = "stacked"
	Grid             Layout = "grid"
	// Full gives each the whole frame again.
	Full Layout = "full"
)

// Layouts lists them all.
var Layouts = []Layout{PictureInPicture, SideBySide, Stacked, Grid, Full}

// LayoutOptions is a layout with its options.
type LayoutOptions struct {
	Layout Layout           `json:"layout"`
	Corner graphic.Position `json:"corner,omitempty" doc:"Of the first inset. Default bottom_right."`
	Size   float64          `json:"size,omitempty" min:"0.05" max:"1" doc:"An inset's longer side, as a fraction of the frame's shorter. Default 0.5."`
	Gap    float64          `json:"gap,omitempty" min:"0" max:"0.1" doc:"Between cells, likewise."`
}

// insetCorners are taken in turn.
var insetCorners = []graphic.Position{"bottom_right", "bottom_left", "top_right", "top_left"}

// MaxInsets is the most small pictures that one layout has room for.
const MaxInsets = 4

// Fit returns the fit of one of so many clips, which keeps the focus that it had.
func (o LayoutOptions) Fit(was Fit, number, count int, frame image.Point) Fit {
	fit := Fit{Focus: was.Focus}
	columns := count
	switch o.Layout {
	case Full:
		return fit
	case PictureInPicture:
		if number == 0 && count > 1 {
			return Fit{Mode: was.Mode, Focus: was.Focus}
		}
		first := cmp.Or(o.Corner, insetCorners[0])
		others := slices.DeleteFunc(slices.Clone(insetCorners), func(p graphic.Position) bool { return p == first })
		corners := append([]graphic.Position{first}, others...)
		fit.Pin = &Pin{Corner: corners[max(number-1, 0)], Size: cmp.Or(o.Size, 0.5), Margin: DefaultPin.Margin}
		return fit
	case Stacked:
		columns = 1
	case Grid:
		columns = int(math.Ceil(math.Sqrt(float64(count))))
		if frame.Y > frame.X {
			columns = (count + columns - 1) / columns
		}
	}
	rows, row := (count+columns-1)/columns, number/columns
	inRow := min(columns, count-row*columns) // a last row that is short spreads out
	gap := raster.Point{X: 1, Y: 1}.Times(o.Gap * raster.PointOf(frame).MinSide()).Div(raster.PointOf(frame))
	step := gap.Add(raster.Point{X: 1, Y: 1}).Div(raster.Point{X: float64(inRow), Y: float64(rows)})
	fit.Mode = Cover
	fit.Cell = new(raster.RectAt(step.Mul(raster.Point{X: float64(number % columns), Y: float64(row)}), step.Sub(gap)))
	return fit
}
