package paint

import (
	"fmt"
	"image"
	"math"

	"caskfilm/media/display"
	"caskfilm/media/paint/scan"
	"caskfilm/media/raster"
	"caskfilm/media/vector"
)

// image adds an image. It is shrunk once to a little more than its size, and sampled from that.
func (c *compiler) image(im *display.Image, m vector.Affine) {
	shown := im.Rect.Size().Mul(m.AxisScales())
	// A blurred copy asks for what the sharp one does, so that a video is decoded once.
	asked, kept := roundUpSize(shown.Times(max(c.enlargement, 1))), roundUpSize(shown)
	c.hasher.Text(string(im.ID))
	c.hasher.Numbers(float64(im.Frame), float64(asked.X), float64(asked.Y))
	key, job := c.hasher.Sum(), c.job
	source := c.cached(key, func() (*picture, error) { return job.load(im, asked) })
	c.hasher.Digest(key)
	c.hasher.Numbers(float64(kept.X), float64(kept.Y))
	key = c.hasher.Sum()
	shrunk := c.cached(key, func() (*picture, error) {
		full, err := source()
		if err != nil {
			return nil, err
		}
		return full.within(kept), nil
	})
	o := c.sampled(shrunk, key, raster.RectToRect(raster.Unit, im.Rect).Then(m), scan.PixelsOf(m.Bounds(im.Rect), c.size), nil)
	o.shader.(*sampled).fractions = true
	o.region = c.region(&display.Outline{Box: display.Box{Rect: im.Rect}}, nil, m)
	c.add(o)
}

func roundUpSize(size vector.Point) image.Point {
	side := func(length float64) int {
		const rounding = 1e-9
		return int(math.Ceil(roundUpScale(min(max(length-rounding, 2), MaxSide))))
	}
	return image.Pt(side(size.X), side(size.Y))
}

func (j *job) load(im *display.Image, size image.Point) (*picture, error) {
	if j.images == nil {
		return nil, fmt.Errorf("nothing has the pixels of the image %s", im.ID)
	}
	pixels, err := j.images.Image(j.ctx, im.ID, im.Frame, size)
	if err != nil {
		return nil, err
	}
	if pixels.Rect.Empty() {
		return nil, fmt.Errorf("the image %s has no pixels", im.ID)
	}
	return pictureOf(pixels), nil
}
