// Package draw makes the pictures that are not footage: titles, sheets and slates.
package draw

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"slices"

	"golang.org/x/image/draw"

	"caskfilm/media/polygon"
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

// Gradient runs from a shape's colour at one point to another at a second.
type Gradient struct {
	From, To Point
	Colour   Colour
}

func (s Shape) bounds() Rect {
	return s.Path.Bounds().Outset(s.Grown + 3*s.Blur)
}

func (s Shape) blank() bool { return len(s.Path) == 0 || s.Colour.A == 0 && s.Gradient == nil }

// Bounds holds all that the list paints.
func (d DisplayList) Bounds() Rect {
	var corners []Point
	for _, shape := range d {
		if !shape.blank() {
			corners = append(corners, shape.bounds().Min, shape.bounds().Max)
		}
	}
	if corners == nil {
		return Rect{}
	}
	return raster.BoundingBox(corners...)
}

// Transformed moves and scales the shapes.
func (d DisplayList) Transformed(by raster.Affine) DisplayList {
	moved := slices.Clone(d)
	for i, shape := range d {
		moved[i].Path = shape.Path.Transformed(by)
		moved[i].Grown = shape.Grown * by.Scale()
		moved[i].Blur = shape.Blur * by.Scale()
		if g := shape.Gradient; g != nil {
			moved[i].Gradient = &Gradient{From: by.Apply(g.From), To: by.Apply(g.To), Colour: g.Colour}
		}
	}
	return moved
}

// Paint lays the shapes on a canvas.
func (d DisplayList) Paint(canvas *image.RGBA) {
	for _, shape := range d {
		if shape.blank() {
			continue
		}
		area := shape.bounds().RoundOut().Intersect(canvas.Rect.Inset(-int(3 * shape.Blur)))
		if area.Empty() {
			continue
		}
		if shape.PNG != nil {
			if picture, err := png.Decode(bytes.NewReader(shape.PNG)); err == nil {
				draw.CatmullRom.Scale(canvas, shape.bounds().Round(), picture, picture.Bounds(), draw.Over, nil)
			}
			continue
		}
		mask := shape.Path.Transformed(raster.Translation(raster.PointOf(area.Min).Times(-1))).Rasterise(area.Size(), shape.Grown)
		raster.BlurAlpha(mask, shape.Blur)
		draw.DrawMask(canvas, area, shape.source(area), area.Min, mask, image.Point{}, draw.Over)
	}
}

// Layer paints the shapes for a frame of a size.
func (d DisplayList) Layer(work *raster.Workspace, frame image.Point) raster.Layer {
	area := d.Bounds().RoundOut().Intersect(image.Rectangle{Max: frame})
	if area.Empty() {
		return raster.Layer{}
	}
	return raster.NewLayer(d.Frame(work, area, area.Size()), raster.RectOf(area), frame)
}

// Frame paints an area of the shapes at a size.
func (d DisplayList) Frame(work *raster.Workspace, area image.Rectangle, size image.Point) *raster.Frame {
	canvas := image.NewRGBA(image.Rectangle{Max: size})
	d.Transformed(raster.RectToRect(raster.RectOf(area), raster.RectOf(canvas.Rect))).Paint(canvas)
	return work.FromImage(canvas)
}

func (s Shape) source(area image.Rectangle) image.Image {
	if s.Gradient == nil {
		return image.NewUniform(s.Colour)
	}
	paint, line := image.NewRGBA(area), s.Gradient.To.Sub(s.Gradient.From)
	along := line.Times(1 / (line.X*line.X + line.Y*line.Y))
	from, to := color.RGBAModel.Convert(s.Colour).(color.RGBA), color.RGBAModel.Convert(s.Gradient.Colour).(color.RGBA)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			p := Point{X: float64(x) + 0.5, Y: float64(y) + 0.5}.Sub(s.Gradient.From)
			paint.SetRGBA(x, y, polygon.Mix(from, to, min(max(p.X*along.X+p.Y*along.Y, 0), 1)))
		}
	}
	return paint
}

// Fill paints a rectangle of a canvas.
func Fill(canvas *image.RGBA, area image.Rectangle, colour Colour) {
	draw.Draw(canvas, area, image.NewUniform(colour), image.Point{}, draw.Over)
}
