// Package shapes says where a node marks the screen, and what cuts it away.
package shapes

import (
	"slices"

	"caskfilm/flow/evaluate"
	"caskfilm/flow/property"
	"caskfilm/media/vector"
)

// Paints reports whether a node draws anything besides its children.
func Paints(n *evaluate.Node) bool {
	return n.Model.Kind != property.ContainerKind || HasSurface(n)
}

// HasSurface reports whether a container's own edge can be seen.
func HasSurface(n *evaluate.Node) bool {
	p := n.Properties
	return !p.Fill.None() || HasStroke(p) || p.BackgroundBlur > 0 || n.Device != nil
}

// HasStroke reports whether a stroke shows.
func HasStroke(p *property.Set) bool { return !p.Stroke.None() && p.StrokeWidth > 0 }

// ReachOf is the part of the screen that a node can mark, its shadow aside.
func ReachOf(n *evaluate.Node) vector.Rect {
	p := n.Properties
	reach := 2*p.Blur + p.GlowBlur
	if n.Path != nil {
		reach += p.StrokeWidth / 2
	}
	return n.ToScreen.Bounds(n.Box.Outset(reach))
}

// CutterOf returns the node whose clip, wipe or mask takes a point of the screen away from a node, or nil.
func CutterOf(n *evaluate.Node, point vector.Point) *evaluate.Node {
	for above := n; above != nil; above = above.Parent {
		clips, wipe := above != n && above.Properties.Clip, above.Effect.Clip
		if clips || wipe != nil {
			local := above.ToScreen.Inverse().Apply(point)
			if clips && DistanceOutside(above, local) > 0 || wipe != nil && !Contains(*wipe, local) {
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
	return (Paints(mask) || len(mask.Model.Children) == 0) && mask.Covers(point)
}

// DistanceOutside is how far a point in a container's coordinates is from where its children go. It is negative inside.
func DistanceOutside(container *evaluate.Node, point vector.Point) float64 {
	p, inside := container.Properties, container.Inside()
	if p.Shape == property.Ellipse {
		return inside.EllipseDistanceBound(point)
	}
	return inside.Distance(point, min(slices.Min(p.CornerRadius[:]), inside.Size().MinSide()/2))
}

// InFlow reports whether a row, a column or a grid places a node.
func InFlow(n *evaluate.Node) bool {
	return n.Parent.Properties.Layout != property.Free && !n.Properties.Absolute
}
