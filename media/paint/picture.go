package paint

import (
	"image"
	"sync"

	"caskfilm/media/colourspace"
	"caskfilm/media/display"
	"caskfilm/media/raster"
	"caskfilm/media/raster/kernel"
)

// picture is an image or a blur, in premultiplied planes. An opaque one has no alpha, and a shadow has nothing else.
type picture struct {
	size   image.Point
	planes [4]raster.Plane
	// It has the channels from first up to last.
	first, last int
	memory      *raster.Workspace
}

// pictureSource gives a picture, which it makes the first time.
type pictureSource func() (*picture, error)

func (c *compiler) cached(key display.Digest, produce pictureSource) pictureSource {
	entry := c.caches.pictures.entry(key)
	return func() (*picture, error) { return entry.get(produce) }
}

var spareMemory = sync.Pool{New: func() any { return raster.NewWorkspace(colourspace.Rec709) }}

func newPicture(size image.Point, onlyAlpha bool) *picture {
	p := &picture{size: size, last: alpha + 1, memory: spareMemory.Get().(*raster.Workspace)}
	if onlyAlpha {
		p.first = alpha
	}
	for c := p.first; c < p.last; c++ {
		p.planes[c] = p.memory.Plane(size.X, size.Y)
	}
	return p
}

// release gives back the memory of a picture, if it was ever made and has its own.
func (p *picture) release() {
	if p != nil && p.memory != nil {
		p.memory.Reset()
		spareMemory.Put(p.memory)
	}
}

func pictureOf(pixels *image.RGBA) *picture {
	p := newPicture(pixels.Rect.Size(), false)
	for y := range p.size.Y {
		for c, plane := range p.planes {
			kernel.ExtractChannel(plane.Row(y), pixels.Pix[y*pixels.Stride:], c)
		}
	}
	p.dropAlphaIfOpaque()
	return p
}

func (p *picture) dropAlphaIfOpaque() {
	full := make([]int16, p.size.X)
	kernel.Fill(full, one)
	for y := range p.size.Y {
		if !kernel.Equal(p.planes[alpha].Row(y), full) {
			return
		}
	}
	p.last = alpha
}

// within returns the picture with no more than a size, and at least two samples each way. The two may share memory.
func (p *picture) within(most image.Point) *picture {
	size := image.Pt(max(min(p.size.X, most.X), 2), max(min(p.size.Y, most.Y), 2))
	resized := &picture{size: size, planes: p.planes, first: p.first, last: p.last}
	if size == p.size {
		return resized
	}
	resized.memory = spareMemory.Get().(*raster.Workspace)
	for c := p.first; c < p.last; c++ {
		resized.planes[c] = resized.memory.Resized(p.planes[c], size)
	}
	return resized
}

func (p *picture) blur(sigma float64) {
	for c := p.first; c < p.last; c++ {
		p.planes[c] = p.planes[c].Blurred(sigma)
	}
}

// put makes a picture the target of a canvas.
func (p *picture) put(_ *worker, pixels image.Rectangle, t *tile) {
	for c := p.first; c < p.last; c++ {
		copyRows(&p.planes[c], pixels, t[c][:], tileWidth)
	}
}

// copyRows writes a part of a plane from rows that lie a stride apart.
func copyRows(to *raster.Plane, part image.Rectangle, rows []int16, stride int) {
	out := to.From(part.Min)
	for y := range part.Dy() {
		copy(out.Samples[out.Origin+y*out.Stride:][:part.Dx()], rows[y*stride:])
	}
}
