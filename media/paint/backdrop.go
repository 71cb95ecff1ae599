package paint

import (
	"slices"

	"caskfilm/media/display"
	"caskfilm/media/paint/scan"
	"caskfilm/media/raster"
	"caskfilm/media/vector"
)

// backdrop draws all that comes before an item once more, small, and puts its blur in place of what is there.
func (c *compiler) backdrop(backdrop *display.Backdrop, m vector.Affine, view vector.Rect) {
	sigma := backdrop.Blur * m.Scale()
	if !(sigma > 0) || len(c.trail) == 0 || c.echoes >= maxEchoes || !display.Overlaps(backdrop.Bounds(), m, view) {
		return
	}
	// The grid is finer than an item's, since things move across it. Its edges are the canvas's, where the blur repeats them.
	const backdropSigma = 2 * gridSigma
	whole := raster.PointOf(c.size)
	size := roundOut(vector.Rect{Max: whole.Times(min(roundUpScale(backdropSigma/sigma), 1))}, 1).Max
	size = vector.Pt(max(size.X, 2), max(size.Y, 2))
	g := grid{fromItem: raster.RectToRect(vector.Rect{Max: whole}, vector.Rect{Max: size})}
	g.toCanvas, g.sigma = g.fromItem.Inverse(), min(sigma*g.fromItem.Scale(), 2*backdropSigma)
	shown := m.Bounds(backdrop.Bounds()).Intersect(view)
	g.cut(roundOut(g.fromItem.Bounds(shown).Outset(display.BlurReach*g.sigma+2), gridStep).Intersect(vector.Rect{Max: size}))
	content, key := c.offscreen(&display.Item{Transform: g.fromItem, Opacity: 1, Children: c.beneath()}, g, c.echoes+1, false)
	if content == nil {
		return
	}
	o := c.sampled(content, key, g.toCanvas, scan.PixelsOf(m.Bounds(backdrop.Bounds()), c.size), nil)
	o.region, o.hides, o.smooth = c.region(&backdrop.Outline, nil, m), true, sigma >= ditheredSigma
	c.add(o)
}

// beneath returns the tree as far as the item that is being compiled, as a list of its root.
func (c *compiler) beneath() (last []*display.Item) {
	for _, above := range slices.Backward(c.trail) {
		cut := *above.item
		cut.Children = slices.Concat(cut.Children[:above.child], last)
		cut.Opacity, cut.Blend, cut.Mask = 1, display.Normal, nil
		last = []*display.Item{&cut}
	}
	return last
}
