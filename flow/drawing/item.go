package drawing

import (
	"caskfilm/flow/evaluate"
	"caskfilm/flow/property"
	"caskfilm/media/display"
	"caskfilm/media/vector"
)

// group holds those of some items that are not nil.
func group(children ...*display.Item) *display.Item {
	item := &display.Item{Transform: vector.Identity, Opacity: 1}
	add(item, children...)
	return item
}

func add(item *display.Item, children ...*display.Item) {
	for _, child := range children {
		if child != nil {
			item.Children = append(item.Children, child)
		}
	}
}

// stack is group with no more items than it needs: nil for none, and the one itself if that is a bare shape.
func stack(children ...*display.Item) *display.Item {
	item := group(children...)
	if len(item.Children) == 0 {
		return nil
	}
	if only := item.Children[0]; len(item.Children) == 1 && only.Shape != nil && isPlain(only) {
		return only
	}
	return item
}

func isPlain(item *display.Item) bool {
	return item.Transform == vector.Identity && item.Opacity == 1 && item.Blend == "" && !item.Isolated && item.Blur == 0 &&
		item.Clip == nil && item.Shadows == nil && item.Backdrop == nil && item.Mask == nil
}

// clipped returns a group that shows only inside an outline, or nil if it is empty.
func clipped(outline display.Outline, children ...*display.Item) *display.Item {
	item := group(children...)
	if len(item.Children) == 0 {
		return nil
	}
	item.Clip = &outline
	return item
}

// moved returns a group under a transform.
func moved(m vector.Affine, children ...*display.Item) *display.Item {
	item := stack(children...)
	if item != nil {
		item.Transform = m
	}
	return item
}

// filled returns nil for a paint that shows nothing, and so does stroked.
func filled(outline display.Outline, paint display.Paint) *display.Item {
	return shape(display.Shape{Outline: outline, Paint: paint})
}

func stroked(outline display.Outline, pen vector.Stroke, paint display.Paint) *display.Item {
	return shape(display.Shape{Outline: outline, Stroke: &pen, Paint: paint})
}

func shape(s display.Shape) *display.Item {
	if !s.Shows() || s.Path.Empty() && s.Box.Empty() {
		return nil
	}
	return &display.Item{Transform: vector.Identity, Opacity: 1, Shape: new(s)}
}

func along(path *vector.Path) display.Outline { return display.Outline{Path: path} }

// rounded shrinks radii that would overlap, as CSS does.
func rounded(r vector.Rect, radii [4]float64) display.Outline {
	size, scale := r.Size(), 1.0
	for side, length := range [4]float64{size.X, size.Y, size.X, size.Y} {
		if sum := radii[side] + radii[(side+1)%4]; sum > 0 {
			scale = max(min(scale, length/sum), 0)
		}
	}
	for i := range radii {
		radii[i] *= scale
	}
	return display.Outline{Box: display.Box{Rect: r, Radii: radii}}
}

func evenly(radius float64) [4]float64 { return [4]float64{radius, radius, radius, radius} }

// ellipse is a box where it can be, since those are painted faster.
func ellipse(r vector.Rect) display.Outline {
	if size := r.Size(); size.MaxSide()-size.MinSide() < 1e-6 || r.Empty() {
		return rounded(r, evenly(size.X/2))
	}
	return along(vector.Ellipse(r))
}

func circle(centre vector.Point, radius float64) display.Outline {
	return ellipse(vector.Rect{Min: centre, Max: centre}.Outset(radius))
}

// inset moves a box's edge inwards, and keeps its corners concentric.
func inset(box display.Box, by float64) display.Outline {
	for i, radius := range box.Radii {
		box.Radii[i] = max(radius-by, 0)
	}
	return rounded(box.Outset(-by), box.Radii)
}

// outlineOf is a node's edge.
func outlineOf(n *evaluate.Node) display.Outline {
	switch p := n.Properties; {
	case !n.Path.Empty():
		return display.Outline{Path: n.Path, Rule: p.FillRule}
	case n.Device != nil:
		return display.Outline{Box: bodyOf(n)}
	case p.Shape == property.Ellipse:
		return ellipse(n.Box)
	default:
		return rounded(n.Box, p.CornerRadius)
	}
}

func pathOf(outline display.Outline) *vector.Path {
	if outline.Path != nil {
		return outline.Path
	}
	return vector.Rectangle(outline.Box.Rect, outline.Box.Radii)
}
