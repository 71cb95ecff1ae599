package paint

import (
	"image"

	"caskfilm/media/display"
	"caskfilm/media/paint/scan"
	"caskfilm/media/raster"
	"caskfilm/media/raster/kernel"
	"caskfilm/media/vector"
)

// sampled is the shader that shows a picture.
type sampled struct {
	source pictureSource
	// toCanvas maps the picture's samples, or else fractions of its size.
	toCanvas  vector.Affine
	fractions bool
	// area is whole tiles.
	area    image.Rectangle
	sampler lazy[*raster.Sampler]
	// tint is the colour of a picture that has only alpha.
	tint solid
}

// sampled returns the op that shows a named picture within some bounds.
func (c *compiler) sampled(source pictureSource, name display.Digest, m vector.Affine, bounds image.Rectangle, tint *display.Colour) *op {
	tiles := scan.TilesOf(bounds)
	area := image.Rect(tiles.Min.X*tileWidth, bounds.Min.Y, tiles.Max.X*tileWidth, bounds.Max.Y)
	shader := &sampled{source: source, toCanvas: m, area: area}
	c.hasher.Digest(name)
	c.hasher.Affine(m)
	c.hasher.Rect(raster.RectOf(area))
	if tint != nil {
		shader.tint = samplesOf(*tint)
		c.hasher.Colour(*tint)
	}
	return &op{bounds: bounds, opacity: one, shader: shader, look: shortHash(c.hasher.Sum())}
}

func (s *sampled) shade(w *worker, t *tile, b brush) error {
	p, err := s.source()
	if err != nil {
		return err
	}
	sampler, err := s.sampler.get(func() (*raster.Sampler, error) {
		toPicture := s.toCanvas.Inverse()
		if s.fractions {
			toPicture = toPicture.Then(vector.Affine{XX: float64(p.size.X), YY: float64(p.size.Y)})
		}
		return raster.NewSampler(toPicture, p.size, s.area, tileWidth), nil
	})
	if err != nil {
		return err
	}
	source, direct := &w.source, b.replaces(p.last == alpha)
	if direct {
		source = t
	}
	for c := p.first; c < p.last; c++ {
		sampler.Sample(b.of(&source[c]), b.corner, &p.planes[c], &w.sampling)
	}
	if p.last == alpha {
		kernel.Fill(b.of(&source[alpha]), one)
	} else if p.first < alpha {
		// A cubic overshoots, but no colour may pass its alpha.
		for c := range alpha {
			kernel.Min(b.of(&source[c]), b.of(&source[c]), b.of(&source[alpha]))
		}
	}
	if b.smooth {
		steeply.Apply(b.of(&source[grain]), b.of(&source[alpha]))
	} else if w.channels > grain {
		clear(b.of(&source[grain]))
	}
	if p.first == alpha {
		w.cast(t, b, s.tint)
	} else if !direct {
		w.lay(t, b, p.last == alpha)
	}
	return nil
}

// steeply is full for all but the faintest alpha.
var steeply = kernel.Sum{Weights: []int16{128}, Max: one}
