// Package draw makes the pictures that are not footage. One typesetter serves titles, sheets and slates.
package draw

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"slices"

	"golang.org/x/image/draw"

	"caskfilm/media/raster"
)

// DisplayList is a drawing as plain data, from the bottom up. It needs no font, and can be painted at any size.
type DisplayList []Shape

// Shape is a filled path.
type Shape struct {
	Path   Path
	Colour Colour
	// Grown thickens the path outwards, and Blur softens it. Both are in pixels.
	Grown, Blur float64   `json:",omitempty"`
	Gradient    *Gradient `json:",omitempty"`
	// PNG, if there is one, is stretched over the path's bounds instead. Colour emoji come so.
	PNG []byte `json:",omitempty"`
}

// Gradient runs from a mark's colour at one point to another at a second.
type Gradient struct {
	From, To Point
	Colour   Colour
}

func (m Shape) bounds() Rect {
	return raster.BoundingBox(slices.Concat(m.Path...)...).Outset(m.Grown + 3*m.Blur)
}

func (m Shape) blank() bool { return len(m.Path) == 0 || m.Colour.A == 0 && m.Gradient == nil }

// Bounds holds all that the art paints.
func (a DisplayList) Bounds() Rect {
	var corners []Point
	for _, mark := range a {
		if !mark.blank() {
			corners = append(corners, mark.bounds().Min, mark.bounds().Max)
		}
	}
	if corners == nil {
		return Rect{}
	}
	return raster.BoundingBox(corners...)
}

// Transformed moves and scales the art.
func (a DisplayList) Transformed(by raster.Affine) DisplayList {
	moved := slices.Clone(a)
	for i, mark := range a {
		moved[i].Path, moved[i].Grown, moved[i].Blur = mark.Path.Transformed(by), mark.Grown*by.Scale(), mark.Blur*by.Scale()
		if g := mark.Gradient; g != nil {
			moved[i].Gradient = &Gradient{by.Apply(g.From), by.Apply(g.To), g.Colour}
		}
	}
	return moved
}

// Paint lays the art on a canvas.
func (a DisplayList) Paint(canvas *image.RGBA) {
	for _, mark := range a {
		if mark.blank() {
			continue
		}
		area := mark.bounds().RoundOut().Intersect(canvas.Rect.Inset(-int(3 * mark.Blur)))
		if area.Empty() {
			continue
		}
		if mark.PNG != nil {
			if picture, err := png.Decode(bytes.NewReader(mark.PNG)); err == nil {
				draw.CatmullRom.Scale(canvas, mark.bounds().Round(), picture, picture.Bounds(), draw.Over, nil)
			}
			continue
		}
		cover := mark.Path.Transformed(raster.Translation(raster.PointOf(area.Min).Times(-1))).rasterise(area.Size(), mark.Grown)
		raster.BlurAlpha(cover, mark.Blur)
		draw.DrawMask(canvas, area, mark.source(area), area.Min, cover, image.Point{}, draw.Over)
	}
}

// Layer paints the art for a frame of a size.
func (a DisplayList) Layer(work *raster.Workspace, frame image.Point) raster.Layer {
	area := a.Bounds().RoundOut().Intersect(image.Rectangle{Max: frame})
	if area.Empty() {
		return raster.Layer{}
	}
	return raster.NewLayer(a.Frame(work, area, area.Size()), raster.RectOf(area), frame)
}

// Frame paints an area of the art at a size.
func (a DisplayList) Frame(work *raster.Workspace, area image.Rectangle, size image.Point) *raster.Frame {
	canvas := image.NewRGBA(image.Rectangle{Max: size})
	a.Transformed(raster.RectToRect(raster.RectOf(area), raster.RectOf(canvas.Rect))).Paint(canvas)
	return work.FromImage(canvas)
}

func (m Shape) source(area image.Rectangle) image.Image {
	if m.Gradient == nil {
		return image.NewUniform(m.Colour)
	}
	paint, line := image.NewRGBA(area), m.Gradient.To.Sub(m.Gradient.From)
	along := line.Times(1 / (line.X*line.X + line.Y*line.Y))
	from, to := color.RGBAModel.Convert(m.Colour).(color.RGBA), color.RGBAModel.Convert(m.Gradient.Colour).(color.RGBA)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			p := Point{X: float64(x) + 0.5, Y: float64(y) + 0.5}.Sub(m.Gradient.From)
			paint.SetRGBA(x, y, mixed(from, to, min(max(p.X*along.X+p.Y*along.Y, 0), 1)))
		}
	}
	return paint
}

func mixed(from, to color.RGBA, part float64) color.RGBA {
	mix := func(a, b uint8) uint8 { return uint8(float64(a)*(1-part) + float64(b)*part + 0.5) }
	return color.RGBA{R: mix(from.R, to.R), G: mix(from.G, to.G), B: mix(from.B, to.B), A: mix(from.A, to.A)}
}

// Fill paints a rectangle of a canvas.
func Fill(canvas *image.RGBA, area image.Rectangle, colour Colour) {
	draw.Draw(canvas, area, image.NewUniform(colour), image.Point{}, draw.Over)
}
