package display

import (
	"math"

	"caskfilm/media/raster"
	"caskfilm/media/vector"
)

// BlurReach is how many standard deviations a blur spreads by.
const BlurReach = 3

// Shows reports whether the item is there, has some opacity, and has a transform that leaves it an area.
func (it *Item) Shows() bool { return it != nil && it.Opacity > 0 && Drawable(it.Transform) }

// Drawable reports whether a map is finite and can be undone.
func Drawable(m vector.Affine) bool {
	const least, most = 1e-12, 1e12
	scale, size := m.Scale(), math.Abs(m.XX)+math.Abs(m.XY)+math.Abs(m.YX)+math.Abs(m.YY)+math.Abs(m.X)+math.Abs(m.Y)
	return scale > least && size < most
}

// Shows reports whether the shape is there and can leave a mark.
func (s *Shape) Shows() bool {
	return s != nil && s.Paint.Shows() && (s.Stroke == nil || s.Stroke.Width > 0)
}

// Shows reports whether some of the paint is not transparent.
func (p Paint) Shows() bool {
	if p.Gradient == nil {
		return p.Colour.A > 0
	}
	for _, stop := range p.Gradient.Stops {
		if stop.Colour.A > 0 {
			return true
		}
	}
	return false
}

// Bounds holds all that the item draws, with its shadows and blur, in its own coordinates.
func (it *Item) Bounds() vector.Rect {
	content := it.ContentBounds()
	bounds := content
	for _, shadow := range it.Shadows {
		bounds = union(bounds, shadow.Bounds(content))
	}
	bounds = outset(bounds, BlurReach*it.Blur)
	if it.Backdrop != nil {
		bounds = union(bounds, it.Backdrop.Bounds())
	}
	return bounds
}

// ContentBounds holds the item's shape, image and children, within its clip.
func (it *Item) ContentBounds() (bounds vector.Rect) {
	if it.Shape.Shows() {
		bounds = it.Shape.Bounds()
	}
	if it.Image != nil {
		bounds = union(bounds, it.Image.Rect)
	}
	for _, child := range it.Children {
		if !child.Shows() {
			continue
		}
		if own := child.Bounds(); !own.Empty() {
			bounds = union(bounds, child.Transform.Bounds(own))
		}
	}
	if it.Clip != nil {
		bounds = bounds.Intersect(it.Clip.Bounds())
	}
	return bounds
}

// Bounds holds the outline.
func (o *Outline) Bounds() vector.Rect {
	if o.Path != nil {
		return o.Path.Bounds()
	}
	return o.Box.Rect
}

// Bounds holds the shape with its stroke's longest corners.
func (s *Shape) Bounds() vector.Rect {
	if s.Stroke == nil {
		return s.Outline.Bounds()
	}
	const defaultMiterLimit = 4
	reach := math.Sqrt2
	if s.Path != nil && s.Stroke.Join != vector.RoundJoin && s.Stroke.Join != vector.BevelJoin {
		reach = max(reach, s.Stroke.MiterLimit, defaultMiterLimit)
	}
	return s.Outline.Bounds().Outset(reach * s.Stroke.Width / 2)
}

// Bounds holds the shadow of some content.
func (s Shadow) Bounds(content vector.Rect) vector.Rect {
	if s.Box != nil {
		content = s.Caster().Rect
	}
	if content.Empty() || s.Colour.A <= 0 {
		return vector.Rect{}
	}
	return raster.RectAt(content.Min.Add(s.Offset), content.Size()).Outset(BlurReach * s.Blur)
}

// Caster returns a box shadow's box, grown by its spread. As in CSS, a corner that is nearly sharp stays so.
func (s Shadow) Caster() Box {
	box := Box{Rect: s.Box.Outset(s.Spread)}
	for i, radius := range s.Box.Radii {
		growth := s.Spread
		if growth > 0 && radius < growth {
			growth *= 1 + math.Pow(radius/growth-1, 3)
		}
		box.Radii[i] = max(radius+growth, 0)
	}
	return box
}

// Overlaps reports whether a rectangle, under a map, reaches into a view.
func Overlaps(r vector.Rect, m vector.Affine, view vector.Rect) bool {
	return !r.Empty() && m.Bounds(r).Intersect(view).Size().MinSide() > 0
}

func union(a, b vector.Rect) vector.Rect {
	if a.Empty() {
		return b
	}
	if b.Empty() {
		return a
	}
	return raster.BoundingBox(a.Min, a.Max, b.Min, b.Max)
}

func outset(r vector.Rect, by float64) vector.Rect {
	if r.Empty() {
		return r
	}
	return r.Outset(by)
}
