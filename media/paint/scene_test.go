package paint

import (
	"context"
	"image"
	"image/color"
	"math"
	"strconv"
	"testing"

	"caskfilm/media/colourspace"
	"caskfilm/media/display"
	"caskfilm/media/raster"
	"caskfilm/media/vector"
)

type item = display.Item

// hex reads rrggbb or rrggbbaa.
func hex(text string) display.Colour {
	value, _ := strconv.ParseUint((text + "ff")[:8], 16, 32)
	level := func(shift int) float32 { return float32(value>>shift&255) / 255 }
	return display.Colour{R: level(24), G: level(16), B: level(8), A: level(0)}
}

func flat(colour string) display.Paint { return display.Paint{Colour: hex(colour)} }

// blend has its colours evenly spaced. It runs from a point for a length, at some degrees clockwise from the x axis.
func blend(kind display.GradientKind, from vector.Point, length, degrees float64, colours ...string) display.Paint {
	g := &display.Gradient{Kind: kind, Transform: turned(vector.Point{}, length, degrees).Then(raster.Translation(from))}
	for i, colour := range colours {
		g.Stops = append(g.Stops, display.Stop{Offset: float64(i) / float64(len(colours)-1), Colour: hex(colour)})
	}
	return display.Paint{Gradient: g}
}

func turned(pivot vector.Point, scale, degrees float64) vector.Affine {
	return raster.ScaleRotate(pivot, vector.Pt(scale, scale), degrees)
}

func moved(x, y float64) vector.Affine { return raster.Translation(vector.Pt(x, y)) }

func rect(x, y, width, height float64) vector.Rect {
	return raster.RectAt(vector.Pt(x, y), vector.Pt(width, height))
}

func rounded(r vector.Rect, radius float64) display.Outline {
	return display.Outline{Box: display.Box{Rect: r, Radii: [4]float64{radius, radius, radius, radius}}}
}

func filled(outline display.Outline, paint display.Paint) *item {
	return &item{Transform: vector.Identity, Opacity: 1, Shape: &display.Shape{Outline: outline, Paint: paint}}
}

func box(r vector.Rect, radius float64, paint display.Paint) *item {
	return filled(rounded(r, radius), paint)
}

func path(p *vector.Path, paint display.Paint) *item { return filled(display.Outline{Path: p}, paint) }

func stroked(p *vector.Path, width float64, paint display.Paint) *item {
	it := path(p, paint)
	it.Shape.Stroke = &vector.Stroke{Width: width, Cap: vector.RoundCap, Join: vector.RoundJoin}
	return it
}

func parsed(data string) *vector.Path {
	p, err := vector.Parse(data)
	if err != nil {
		panic(err)
	}
	return p
}

func group(m vector.Affine, children ...*item) *item {
	return &item{Transform: m, Opacity: 1, Children: children}
}

func photo(id display.ImageID, frame int, r vector.Rect) *item {
	return &item{Transform: vector.Identity, Opacity: 1, Image: &display.Image{ID: id, Frame: frame, Rect: r}}
}

func with(it *item, change func(*item)) *item {
	change(it)
	return it
}

func frameOf(size image.Point, items ...*item) display.Frame {
	return display.Frame{Size: size, Samples: []*item{group(vector.Identity, items...)}}
}

// imagesFunc is a source of images.
type imagesFunc func(id display.ImageID, frame int, size image.Point) (*image.RGBA, error)

func (f imagesFunc) Image(_ context.Context, id display.ImageID, frame int, size image.Point) (*image.RGBA, error) {
	return f(id, frame, size)
}

func drawn(size image.Point, colour func(x, y int) color.NRGBA) *image.RGBA {
	pixels := image.NewRGBA(image.Rectangle{Max: size})
	for i := range size.X * size.Y {
		pixels.Set(i%size.X, i/size.X, colour(i%size.X, i/size.X))
	}
	return pixels
}

// waves has images of a size. Odd frames are not opaque.
func waves(size image.Point) Images {
	var frames [2]*image.RGBA
	for frame := range frames {
		frames[frame] = drawn(size, func(x, y int) color.NRGBA {
			wave := uint8(128 + 127*math.Sin(float64(x+y)/5))
			return color.NRGBA{R: uint8(255 * x / size.X), G: uint8(255 * y / size.Y), B: wave, A: 255 - uint8(frame)*wave}
		})
	}
	return imagesFunc(func(_ display.ImageID, frame int, _ image.Point) (*image.RGBA, error) { return frames[frame%2], nil })
}

func paintRGBA(t testing.TB, images Images, frame display.Frame) *image.RGBA {
	t.Helper()
	pixels, err := New(images, 1).RGBA(t.Context(), frame)
	if err != nil {
		t.Fatal(err)
	}
	return pixels
}

func paintVideo(t testing.TB, p *Painter, frame display.Frame) []byte {
	t.Helper()
	video, err := p.Video(t.Context(), frame, Video{Workspace: raster.NewWorkspace(colourspace.Rec709)})
	if err != nil {
		t.Fatal(err)
	}
	raw := raster.RawFormat{Size: frame.Size, Depth: 8, Space: colourspace.Rec709}
	data := make([]byte, raw.Bytes())
	video.Pack(data, raw)
	return data
}
