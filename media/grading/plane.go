package grading

import (
	"image"
	"math"

	"golang.org/x/image/draw"

	"caskfilm/media/colourspace"
	"caskfilm/media/scopes"
)

// frame is a picture at whatever sizes are asked of it.
type frame struct {
	whole *image.RGBA
	sizes map[int]*plane
}

func framesOf(pictures []*image.RGBA) (frames []*frame) {
	for _, picture := range pictures {
		frames = append(frames, &frame{whole: scopes.WithoutBars(picture), sizes: map[int]*plane{}})
	}
	return frames
}

// Sizes go up in steps, from about smallestArea pixels at step 0. A side doubles in an octave of them.
const smallestArea, octave = 576, 6

// plane is a picture at one size.
type plane struct {
	size    image.Point
	colours []colourspace.Colour
	// detail is luma less its surroundings, over their contrast. A grade hardly changes it.
	detail []float32
}

func (f *frame) at(step int) *plane {
	if f.sizes[step] == nil {
		shape := f.whole.Rect.Size()
		scale := math.Sqrt(smallestArea/float64(shape.X*shape.Y)) * math.Exp2(float64(step)/octave)
		small := image.NewRGBA(image.Rect(0, 0, max(int(float64(shape.X)*scale+0.5), 2), max(int(float64(shape.Y)*scale+0.5), 2)))
		draw.BiLinear.Scale(small, small.Rect, f.whole, f.whole.Rect, draw.Src, nil)
		f.sizes[step] = newPlane(small.Rect.Size(), func(x, y int) colourspace.Colour { return scopes.ColourAt(small, x, y) })
	}
	return f.sizes[step]
}

func newPlane(size image.Point, colourAt func(x, y int) colourspace.Colour) *plane {
	// Contrast under about this is noise, and is not raised.
	const faint = 1.5 / 255
	p := &plane{size: size, colours: make([]colourspace.Colour, size.X*size.Y), detail: make([]float32, size.X*size.Y)}
	for i := range p.colours {
		p.colours[i] = colourAt(i%size.X, i/size.X)
		p.detail[i] = (p.colours[i].R + p.colours[i].G + p.colours[i].B) / 3
	}
	energy := make([]float32, len(p.detail))
	for i, around := range boxMean(p.detail, size) {
		p.detail[i] -= around
		energy[i] = p.detail[i] * p.detail[i]
	}
	for i, around := range boxMean(energy, size) {
		p.detail[i] /= float32(math.Sqrt(float64(around + faint*faint)))
	}
	return p
}

// boxMean returns the mean of the five by five around each value.
func boxMean(values []float32, size image.Point) []float32 {
	const radius = 2
	along := func(values []float32, stride, length int) []float32 {
		means := make([]float32, len(values))
		for i := range means {
			place := i / stride % length
			first, last := -min(radius, place), min(radius, length-1-place)
			for k := first; k <= last; k++ {
				means[i] += values[i+k*stride]
			}
			means[i] /= float32(last - first + 1)
		}
		return means
	}
	return along(along(values, 1, size.X), size.X, size.Y)
}

func (p *plane) bounds() image.Rectangle { return image.Rectangle{Max: p.size} }

// sample interpolates the colour at a place, where the middle of the first pixel is (0.5, 0.5).
func (p *plane) sample(x, y float64) colourspace.Colour {
	x, y = min(max(x-0.5, 0), float64(p.size.X)-1.001), min(max(y-0.5, 0), float64(p.size.Y)-1.001)
	i, across, down := int(y)*p.size.X+int(x), float32(x-math.Floor(x)), float32(y-math.Floor(y))
	return p.colours[i].Lerp(p.colours[i+1], across).Lerp(p.colours[i+p.size.X].Lerp(p.colours[i+p.size.X+1], across), down)
}

// correlation compares the detail in a part of the plane with that of another plane, some way off. Both parts must be inside.
func (p *plane) correlation(part image.Rectangle, other *plane, shift image.Point) float64 {
	var product, own, others float32
	for y := part.Min.Y; y < part.Max.Y; y++ {
		row := p.detail[y*p.size.X+part.Min.X:][:part.Dx()]
		otherRow := other.detail[(y+shift.Y)*other.size.X+part.Min.X+shift.X:][:len(row)]
		for x, a := range row {
			b := otherRow[x]
			product, own, others = product+a*b, own+a*a, others+b*b
		}
	}
	return float64(product) / math.Sqrt(float64(own*others)+1e-3)
}

// flat reports whether a part has no detail to speak of.
func (p *plane) flat(part image.Rectangle) bool {
	var energy float32
	for y := part.Min.Y; y < part.Max.Y; y++ {
		for _, detail := range p.detail[y*p.size.X+part.Min.X:][:part.Dx()] {
			energy += detail * detail
		}
	}
	return energy < 0.2*float32(area(part))
}

func area(r image.Rectangle) int { return r.Dx() * r.Dy() }
