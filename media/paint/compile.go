package paint

import (
	"image"

	"caskfilm/media/display"
	"caskfilm/media/paint/scan"
	"caskfilm/media/raster"
	"caskfilm/media/vector"
)

// compiler turns a tree into the steps for one canvas: the frame's, or one that is to be blurred.
type compiler struct {
	*job
	size  image.Point
	steps []step
	// enlargement is about how many of the frame's pixels lie along one of this canvas's.
	enlargement float64
	// echoes counts the shadows and backdrops that this canvas is being drawn for.
	echoes int
	// trail leads from the root to the item that is being compiled.
	trail []ancestor
}

type ancestor struct {
	item  *display.Item
	child int
}

// maxEchoes bounds the work: a shadow or a backdrop draws things again, and they may have their own.
const maxEchoes = 2

func (j *job) compiler() *compiler { return &compiler{job: j, size: j.size, enlargement: 1} }

func (c *compiler) compile(out []step, root *display.Item) []step {
	c.steps = out
	c.item(root, vector.Identity, vector.Rect{Max: raster.PointOf(c.size)})
	return c.steps
}

// item adds the steps for what shows of an item in a view.
func (c *compiler) item(it *display.Item, parent vector.Affine, view vector.Rect) {
	if !it.Shows() {
		return
	}
	m, opacity := it.Transform.Then(parent), sample(it.Opacity)
	if !display.Drawable(m) || opacity == 0 {
		return
	}
	start := len(c.steps)
	if it.Mask != nil {
		c.matte(it.Mask, m, view)
	}
	drawn := len(c.steps)
	if it.Backdrop != nil {
		c.backdrop(it.Backdrop, m, view)
	}
	isLayer := it.Isolated || !it.Blend.IsNormal()
	if isLayer {
		c.fade(drawn, opacity)
	}
	own := len(c.steps)
	if it.Blur > 0 {
		c.blurred(it, m, view)
	} else {
		for _, shadow := range it.Shadows {
			c.shadow(it, shadow, m, view)
		}
		c.content(it, m, view)
	}
	if isLayer {
		// A blend may clip its colours, so it comes after the opacity.
		c.fade(own, opacity)
		c.layer(own, it.Blend)
		opacity = one
	}
	switch {
	case len(c.steps) == drawn:
		c.steps = c.steps[:start]
	case it.Mask != nil:
		c.wrap(start, &op{kind: fade, opacity: opacity})
	default:
		c.fade(start, opacity)
	}
}

// fade gives an opacity to the steps from some index on.
func (c *compiler) fade(start int, opacity int16) {
	switch steps := c.steps[start:]; {
	case opacity == one || len(steps) == 0:
	case len(steps) == 1:
		steps[0].opacity = times(steps[0].opacity, opacity)
	default:
		c.wrap(start, &op{kind: fade, opacity: opacity})
	}
}

// layer gives a blend mode to the steps from some index on.
func (c *compiler) layer(start int, blend display.BlendMode) {
	if len(c.steps) > start {
		c.hasher.Text(string(blend))
		c.wrap(start, &op{kind: layer, opacity: one, blend: blend, look: shortHash(c.hasher.Sum())})
	}
}

func (c *compiler) content(it *display.Item, m vector.Affine, view vector.Rect) {
	if it.Clip != nil {
		if !display.Overlaps(it.Clip.Bounds(), m, view) {
			return
		}
		view = view.Intersect(m.Bounds(it.Clip.Bounds()).Outset(1))
	}
	start := len(c.steps)
	if it.Shape.Shows() {
		c.shape(it.Shape, m, view)
	}
	if it.Image != nil && display.Overlaps(it.Image.Rect, m, view) {
		c.image(it.Image, m)
	}
	level := len(c.trail)
	c.trail = append(c.trail, ancestor{item: it})
	for i, child := range it.Children {
		c.trail[level].child = i
		c.item(child, m, view)
	}
	c.trail = c.trail[:level]
	if it.Clip != nil && len(c.steps) > start {
		c.wrap(start, &op{kind: fade, opacity: one, region: c.region(it.Clip, nil, m)})
	}
}

func (c *compiler) shape(shape *display.Shape, m vector.Affine, view vector.Rect) {
	bounds := m.Bounds(shape.Bounds())
	if bounds.Intersect(view).Empty() {
		return
	}
	o := &op{bounds: scan.PixelsOf(bounds, c.size), opacity: one}
	if bounds.Size().MaxSide() <= tileHeight {
		o.region, _ = c.bareRegion(&shape.Outline, shape.Stroke, m, vector.Rect{})
	} else {
		o.region = c.region(&shape.Outline, shape.Stroke, m)
	}
	c.hasher.Paint(shape.Paint)
	colour := shape.Paint.Colour
	if g := shape.Paint.Gradient; g != nil {
		c.hasher.Affine(m)
		colour = g.Stops[len(g.Stops)-1].Colour
		if toPixels := g.Transform.Then(m); display.Drawable(toPixels) {
			shader := newGradient(g, toPixels)
			o.shader, o.hides, o.smooth = shader, shader.opaque, true
		}
	}
	if o.shader == nil {
		o.shader, o.hides = solid(samplesOf(colour)), colour.A >= 1
	}
	o.look = shortHash(c.hasher.Sum())
	c.add(o)
}

// matte adds a mask's step, even if there is nothing in it.
func (c *compiler) matte(mask *display.Mask, m vector.Affine, view vector.Rect) {
	start, kind := len(c.steps), alphaMatte
	if mask.Luma {
		kind = lumaMatte
	}
	trail := c.trail
	c.trail = nil
	c.item(mask.Item, m, view)
	c.trail = trail
	c.wrap(start, &op{kind: kind, inverted: mask.Inverted})
}

func (c *compiler) add(o *op) {
	if !o.bounds.Empty() {
		c.steps = append(c.steps, step{op: o})
	}
}

// wrap puts the steps from some index on inside another.
func (c *compiler) wrap(start int, outer *op) {
	for rest := c.steps[start:]; len(rest) > 0; rest = rest[1+rest[0].inner:] {
		if !rest[0].isMatte() {
			outer.bounds = outer.bounds.Union(rest[0].bounds)
		}
	}
	c.steps = append(c.steps, step{})
	inner := copy(c.steps[start+1:], c.steps[start:])
	c.steps[start] = step{op: outer, inner: int32(inner)}
}
