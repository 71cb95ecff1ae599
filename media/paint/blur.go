package paint

import (
	"image"
	"math"

	"caskfilm/media/display"
	"caskfilm/media/paint/scan"
	"caskfilm/media/raster"
	"caskfilm/media/vector"
)

// A wide blur is drawn on a coarse grid, where its standard deviation is about gridSigma, and then enlarged.
const gridSigma = 2

// ditheredSigma is the least blur, in pixels, whose slopes are gentle enough to show bands.
const ditheredSigma = 6

// blurred adds an item's content and shadows as one blurred picture.
func (c *compiler) blurred(it *display.Item, m vector.Affine, view vector.Rect) {
	sharp := contentOf(it)
	sharp.Shadows = it.Shadows
	c.blur(sharp, it.Blur, m, view, nil)
}

// contentOf returns an item with nothing but another's clipped content.
func contentOf(it *display.Item) *display.Item {
	return &display.Item{Transform: vector.Identity, Opacity: 1, Shape: it.Shape, Image: it.Image, Children: it.Children, Clip: it.Clip}
}

func (c *compiler) shadow(it *display.Item, shadow display.Shadow, m vector.Affine, view vector.Rect) {
	switch {
	case !(shadow.Colour.A > 0):
	case shadow.Box != nil:
		c.boxShadow(shadow, m, view)
	case c.echoes < maxEchoes:
		c.blur(contentOf(it), shadow.Blur, raster.Translation(shadow.Offset).Then(m), view, &shadow.Colour)
	}
}

// blur adds an item blurred, or with a tint, its shadow. It sets the item's transform.
func (c *compiler) blur(it *display.Item, sigma float64, m vector.Affine, view vector.Rect, tint *display.Colour) {
	bounds := it.Bounds()
	if !(sigma > 0) {
		sigma = 0
	}
	if bounds.Empty() || !display.Overlaps(bounds.Outset(display.BlurReach*sigma), m, view) {
		return
	}
	g := c.gridFor(bounds, sigma, m, view)
	if g.size.X < 2 || g.size.Y < 2 {
		return
	}
	echoes := c.echoes
	if tint != nil {
		echoes++
	}
	it.Transform = g.fromItem
	content, key := c.offscreen(it, g, echoes, tint != nil)
	if content == nil {
		return
	}
	area := scan.PixelsOf(g.toCanvas.Bounds(vector.Rect{Max: raster.PointOf(g.size)}), c.size)
	o := c.sampled(content, key, g.toCanvas, area, tint)
	o.smooth = sigma*m.Scale() >= ditheredSigma
	c.add(o)
}

// grid is a canvas on which something is drawn to be blurred.
type grid struct {
	size               image.Point
	fromItem, toCanvas vector.Affine
	sigma              float64
}

// gridFor returns the grid for some bounds. A coarse one is fixed to the item, so it is blurred only once as it moves, and is steady.
func (c *compiler) gridFor(bounds vector.Rect, sigma float64, m vector.Affine, view vector.Rect) grid {
	scale := roundUpScale(gridSigma / sigma)
	if sigma == 0 || scale > m.AxisScales().MaxSide() {
		return fitGrid(grid{fromItem: m, toCanvas: vector.Identity, sigma: sigma * m.Scale()}, bounds, view)
	}
	for ; ; scale /= 2 {
		// Drawing on the grid and enlarging it each blur a little.
		const lostVariance = 1.0 / 12
		coarse := grid{fromItem: vector.Affine{XX: scale, YY: scale}, sigma: math.Sqrt(max(sigma*scale*sigma*scale-lostVariance, 0))}
		coarse.toCanvas = vector.Affine{XX: 1 / scale, YY: 1 / scale}.Then(m)
		// More of an item that is squeezed shows than there are pixels to show it.
		if g := fitGrid(coarse, bounds, view); g.size.X*g.size.Y <= 4*(c.job.size.X+128)*(c.job.size.Y+128) {
			return g
		}
	}
}

// fitGrid cuts a grid down to what the blur of some bounds needs in a view.
func fitGrid(g grid, bounds, view vector.Rect) grid {
	margin := display.BlurReach*g.sigma + 2
	area := roundOut(g.fromItem.Bounds(bounds).Outset(margin), 1)
	area = area.Intersect(roundOut(g.toCanvas.Inverse().Bounds(view).Outset(margin), gridStep))
	if area.Size().MinSide() > 0 {
		g.cut(area)
	}
	return g
}

// gridStep is the unit in which a grid follows a view, so that it lasts for some frames of a move.
const gridStep = 16

func (g *grid) cut(area vector.Rect) {
	const longest = 1 << 20
	g.size = image.Pt(int(min(area.Size().X, longest)), int(min(area.Size().Y, longest)))
	g.fromItem = g.fromItem.Then(raster.Translation(area.Min.Times(-1)))
	g.toCanvas = raster.Translation(area.Min).Then(g.toCanvas)
}

func roundOut(r vector.Rect, unit float64) vector.Rect {
	return vector.Rect{
		Min: vector.Pt(math.Floor(r.Min.X/unit), math.Floor(r.Min.Y/unit)).Times(unit),
		Max: vector.Pt(math.Ceil(r.Max.X/unit), math.Ceil(r.Max.Y/unit)).Times(unit),
	}
}

// offscreen compiles an item for a grid. It returns what draws and blurs it, or nil if nothing is there, and a name for the result.
func (c *compiler) offscreen(it *display.Item, g grid, echoes int, onlyAlpha bool) (pictureSource, display.Digest) {
	inner := compiler{job: c.job, size: g.size, enlargement: c.enlargement * g.toCanvas.Scale(), echoes: echoes}
	steps := inner.compile(nil, it)
	if len(steps) == 0 {
		return nil, display.Digest{}
	}
	c.hasher.Word(hashSteps(steps))
	c.hasher.Numbers(float64(g.size.X), float64(g.size.Y), g.sigma)
	c.hasher.Flag(onlyAlpha)
	key := c.hasher.Sum()
	return c.cached(key, func() (*picture, error) {
		p := newPicture(g.size, onlyAlpha)
		if err := newCanvas(g.size, p).draw(inner.job, [][]step{steps}); err != nil {
			return nil, err
		}
		if !onlyAlpha {
			p.dropAlphaIfOpaque()
		}
		p.blur(g.sigma)
		return p, nil
	}), key
}
