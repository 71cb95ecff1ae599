package scene

import (
	"cmp"

	"caskfilm/media/display"
	"caskfilm/media/raster"
	"caskfilm/media/vector"
)

// visibleReach is how many standard deviations of a blur matter to a clip. Figma's filter regions leave just that room.
const visibleReach = 2

// Tidy returns a copy with its bounds, and without what draws nothing, clips nothing or only wraps. It returns nil if nothing is left.
func Tidy(original *Node) *Node {
	if original == nil || !(original.Opacity > 0) || !display.Drawable(original.Transform) {
		return nil
	}
	n := *original
	n.Children, n.blends = nil, false
	for _, child := range original.Children {
		n.adopt(Tidy(child))
	}
	if !n.measure() || !n.tidyMask() || !n.tidyClip() {
		return nil
	}
	n.Isolated = n.Isolated && n.blends
	n.blends = n.blends && !n.Isolated || !n.Blend.IsNormal()
	if len(n.Children) != 1 || n.hasEffect() {
		return &n
	}
	only := n.Children[0]
	if n.Name != "" && only.Name != "" || only.blends && (!n.Blend.IsNormal() || n.Opacity < 1) {
		return &n
	}
	only.Name, only.Blend, only.blends = cmp.Or(n.Name, only.Name), cmp.Or(n.Blend, only.Blend), n.blends
	only.Transform = only.Transform.Then(n.Transform)
	only.Opacity *= n.Opacity
	return only
}

func (n *Node) hasEffect() bool {
	return n.Clip != nil || n.Mask != nil || n.Blur > 0 || n.Shadow != nil || n.Isolated || n.Text != nil || n.Tiled
}

// adopt adds a child, or the children of one that the file did not have as a group.
func (n *Node) adopt(child *Node) {
	if child == nil {
		return
	}
	n.blends = n.blends || child.blends
	isWrapper := child.Children != nil && child.Name == "" && child.Opacity == 1 && child.Blend.IsNormal() && !child.hasEffect()
	if isWrapper && child.Transform == vector.Identity && n.hasEffect() && n.Children == nil {
		n.Children = child.Children
		return
	}
	n.Children = append(n.Children, child)
}

// measure sets the bounds, and reports whether anything is drawn.
func (n *Node) measure() bool {
	var bounds *vector.Rect
	for _, shape := range n.Shape.layers() {
		bounds = Extended(bounds, shape.Bounds())
	}
	if n.Image != nil {
		bounds = &n.Image.Rect
	}
	for _, child := range n.Children {
		bounds = Extended(bounds, child.Transform.Bounds(child.Bounds))
	}
	if bounds == nil || !(bounds.Size().MinSide() > 0) || !display.Drawable(raster.Translation(bounds.Size().Add(bounds.Min))) {
		return false
	}
	if n.Shadow != nil {
		bounds = Extended(bounds, raster.Translation(n.Shadow.Offset).Bounds(*bounds).Outset(visibleReach*n.Shadow.Blur))
	}
	n.Bounds = bounds.Outset(visibleReach * n.Blur)
	return true
}

// tidyMask reports whether the mask lets anything through.
func (n *Node) tidyMask() bool {
	if n.Mask == nil {
		return true
	}
	mask := *n.Mask
	if mask.Node = Tidy(mask.Node); mask.Node == nil {
		n.Mask = nil
		return mask.Inverted
	}
	n.Mask = &mask
	if shape := mask.Node.Shape; !mask.Inverted && shape != nil && mask.Node.Opacity == 1 && !shape.Stroke.Shows() {
		if fill := shape.Fill; fill.Gradient == nil && (fill.Colour == White || !mask.Luma && fill.Colour.A == 1) {
			n.Mask, n.Clip = nil, new(shape.Transformed(mask.Node.Transform))
		}
	}
	return true
}

// tidyClip reports whether the clip lets anything through.
func (n *Node) tidyClip() bool {
	if n.Clip == nil {
		return true
	}
	box := n.Clip.Path.Bounds()
	slack := box.Size().MinSide() * 1e-4
	if n.Clip.Form == Rectangle && n.Clip.Radius == 0 && n.Bounds.Intersect(box.Outset(slack)) == n.Bounds {
		n.Clip = nil
		return true
	}
	n.Bounds = n.Bounds.Intersect(box)
	return !n.Bounds.Empty()
}
