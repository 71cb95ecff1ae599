package checks

import (
	"slices"

	"caskfilm/flow/drawing"
	"caskfilm/flow/evaluate"
	"caskfilm/flow/property"
	"caskfilm/media/vector"
)

const (
	// opaque is the least opacity that hides what is behind.
	opaque = 0.85
	// dimming is the least that makes it a backdrop, as a scrim under a dialogue does. It also stands for an opacity that varies.
	dimming = 0.4
)

// paints reports whether a node draws anything besides its children.
func paints(n *evaluate.Node) bool {
	return n.Model.Kind != property.ContainerKind || hasSurface(n)
}

// hasSurface reports whether a container's own edge can be seen.
func hasSurface(n *evaluate.Node) bool {
	p := n.Properties
	return !p.Fill.None() || hasStroke(p) || p.BackgroundBlur > 0 || n.Device != nil
}

func hasStroke(p *property.Set) bool { return !p.Stroke.None() && p.StrokeWidth > 0 }

// reachOf is the part of the screen that a node can mark, its shadow aside.
func reachOf(n *evaluate.Node) vector.Rect {
	p := n.Properties
	reach := 2*p.Blur + p.GlowBlur
	if n.Path != nil {
		reach += p.StrokeWidth / 2
	}
	return n.ToScreen.Bounds(n.Box.Outset(reach))
}

// solidBounds holds what a node can hide.
func (c *checker) solidBounds(n *evaluate.Node) vector.Rect {
	if n.Model.Kind != property.ImageKind {
		return reachOf(n)
	}
	_, shown := drawing.FitPicture(c.scene.PictureSize(n.Properties), n.Properties, n.Box)
	return n.ToScreen.Bounds(shown)
}

// hidingPower is how much a node hides of what is behind it, from 0 to 1.
func (c *checker) hidingPower(n *evaluate.Node, around surround) float64 {
	const frosted, soft = 6, 4 // blurs at 1080p
	p := n.Properties
	power := opacityOf(p.Fill)
	switch {
	case n.Model.Kind == property.PointerKind:
		return 0
	case n.Model.Kind == property.ImageKind:
		power = dimming
		if asset := c.scene.State.Assets.Shared(p.AssetID); asset != nil && asset.Media.Picture != nil && !asset.Media.Picture.Alpha {
			power = 1
		}
	case p.BackgroundBlur >= frosted*c.unit:
		power = 1
	case n.Path != nil && p.Fill.None() && p.TrimEnd-p.TrimStart == 1:
		power = opacityOf(p.Stroke)
	}
	if !p.BlendMode.IsNormal() || around.blur > soft*c.unit {
		power = min(power, dimming)
	}
	return power * n.Opacity
}

func opacityOf(paint property.Paint) float64 {
	switch {
	case paint.Opaque():
		return 1
	case paint.Gradient != nil:
		return dimming
	}
	return float64(paint.Colour.A)
}

// cutterOf returns the node whose clip, wipe or mask takes a point of the screen away from a node, or nil.
func cutterOf(n *evaluate.Node, point vector.Point) *evaluate.Node {
	for above := n; above != nil; above = above.Parent {
		clips, wipe := above != n && above.Properties.Clip, above.Effect.Clip
		if clips || wipe != nil {
			local := above.ToScreen.Inverse().Apply(point)
			if clips && distanceOutside(above, local) > 0 || wipe != nil && !contains(*wipe, local) {
				return above
			}
		}
		if above.Mask != nil && !maskPasses(above, point) {
			return above
		}
	}
	return nil
}

// maskPasses gives the benefit of the doubt to a mask that is not a plain shape.
func maskPasses(n *evaluate.Node, point vector.Point) bool {
	if !n.Properties.MaskInverted {
		return maskReaches(n.Mask, point)
	}
	plain := n.Mask.Text == nil && n.Mask.Properties.Fill.Gradient == nil && n.Properties.MaskMode != property.Luma
	return !plain || !maskReaches(n.Mask, point)
}

func maskReaches(mask *evaluate.Node, point vector.Point) bool {
	if !mask.Shows {
		return false
	}
	for _, child := range mask.Children {
		if maskReaches(child, point) {
			return true
		}
	}
	return (paints(mask) || len(mask.Model.Children) == 0) && mask.Covers(point)
}

// distanceOutside is how far a point in a container's coordinates is from where its children go. It is negative inside.
func distanceOutside(container *evaluate.Node, point vector.Point) float64 {
	p, inside := container.Properties, container.Inside()
	if p.Shape == property.Ellipse {
		return inside.EllipseDistanceBound(point)
	}
	return inside.Distance(point, min(slices.Min(p.CornerRadius[:]), inside.Size().MinSide()/2))
}

// fillsFrame reports whether a node's box holds the whole screen.
func (c *checker) fillsFrame(n *evaluate.Node) bool {
	return overhang(c.frame, n.ScreenBounds()) <= c.unit
}

func contains(r vector.Rect, point vector.Point) bool {
	return r.Min.X <= point.X && point.X <= r.Max.X && r.Min.Y <= point.Y && point.Y <= r.Max.Y
}

func cornersOf(r vector.Rect) [4]vector.Point {
	return [4]vector.Point{r.Min, vector.Pt(r.Max.X, r.Min.Y), r.Max, vector.Pt(r.Min.X, r.Max.Y)}
}

// overhang is the furthest that a rectangle passes any side of another. It is negative if it is inside.
func overhang(r, room vector.Rect) float64 {
	return max(room.Min.X-r.Min.X, room.Min.Y-r.Min.Y, r.Max.X-room.Max.X, r.Max.Y-room.Max.Y)
}

// sideOf names the side that a rectangle passes furthest.
func sideOf(r, room vector.Rect) string {
	switch overhang(r, room) {
	case room.Min.X - r.Min.X:
		return "left"
	case r.Max.X - room.Max.X:
		return "right"
	case room.Min.Y - r.Min.Y:
		return "top"
	}
	return "bottom"
}

// travel is how far the corners of a box move from one transform to another, at most.
func travel(box vector.Rect, from, to vector.Affine) (furthest float64) {
	if from == to {
		return 0
	}
	for _, corner := range cornersOf(box) {
		furthest = max(furthest, to.Apply(corner).Sub(from.Apply(corner)).Length())
	}
	return furthest
}
