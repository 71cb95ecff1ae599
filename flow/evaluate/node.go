package evaluate

import (
	"math"

	"caskfilm/flow/layout"
	"caskfilm/flow/model"
	"caskfilm/flow/motion"
	"caskfilm/flow/property"
	"caskfilm/media/raster"
	"caskfilm/media/vector"
)

// Node is a node at one time. It must not be changed.
type Node struct {
	Model *model.Node
	// Properties are after keys and operations.
	Properties *property.Set
	// Box is in its own coordinates. It starts at their origin, unless it is the bounds of path data, of a pointer or of a bare group.
	Box vector.Rect
	// ToParent, ToComposition and ToScreen map its coordinates. The screen is the composition as the camera sees it.
	ToParent, ToComposition, ToScreen vector.Affine
	// Opacity is its own times that of all above it.
	Opacity float64
	// Shows is set if it and all above it are visible, within their spans, and not wholly transparent.
	Shows bool
	// Fixed is set if it, or a node above it, ignores the camera.
	Fixed bool

	// Effect is what operations do besides changing its properties. Its offset is in the maps already.
	Effect motion.Effect

	// Text, Code, Path and Device are set for the nodes that have them.
	Text   *Text
	Code   *Code
	Path   *vector.Path
	Device *Device

	Parent   *Node
	Children []*Node
	// Mask is nil if it has none, and does not show if it lets nothing through.
	Mask *Node

	entry *entry
	slot  *layout.Node
	// laidOut holds the slots of a row, a column or a grid that is a boundary.
	laidOut *layout.Node
	// origin is the point of its own that goes at the corner of its slot.
	origin vector.Point
}

// Bounds is the upright rectangle round its box in the composition.
func (n *Node) Bounds() vector.Rect { return n.ToComposition.Bounds(n.Box) }

// ScreenBounds is that on the screen.
func (n *Node) ScreenBounds() vector.Rect { return n.ToScreen.Bounds(n.Box) }

// Inside is where its children go: its box, or a device's screen.
func (n *Node) Inside() vector.Rect {
	if n.Device == nil {
		return n.Box
	}
	return n.Device.Inside(n.Box)
}

// Anchor is the point of its own that it scales and turns about. A pointer's is its tip.
func (n *Node) Anchor() vector.Point {
	if n.Model.Kind == property.PointerKind && !n.Gives("anchor_x", "anchor_y") {
		return vector.Point{}
	}
	return n.Box.At(vector.Pt(n.Properties.AnchorX, n.Properties.AnchorY))
}

// Words returns the text of a text node or of code, and nil for any other.
func (n *Node) Words() *Text {
	if n.Code != nil {
		return n.Code.Text
	}
	return n.Text
}

// Resting returns its properties before keys and operations.
func (n *Node) Resting() *property.Set { return n.entry.resting }

// Gives reports whether it has a value or keys for any of some properties, rather than their defaults.
func (n *Node) Gives(names ...property.Name) bool { return gives(n.Model, names...) }

// Animation is its keys and operations, with those that staggers give it.
func (n *Node) Animation() *motion.Animation { return n.entry.animation }

func (n *Node) site() motion.Site {
	return motion.Site{Box: n.Box, Origin: n.slot.Slot.Min.Add(vector.Pt(n.Properties.X, n.Properties.Y)).Sub(n.origin)}
}

// isFree reports whether it is outside any row, column or grid.
func (n *Node) isFree() bool { return n.slot.Absolute || n.Parent.Properties.Layout == property.Free }

// transform scales, skews, turns and then moves, as CSS's translate() rotate() skewX() scale() does.
func (n *Node) transform() vector.Affine {
	p := n.Properties
	move := raster.Translation(n.site().Origin.Add(n.Effect.Offset))
	scale := vector.Pt(p.ScaleX, p.ScaleY).Times(p.Scale)
	if scale == vector.Pt(1, 1) && p.Rotation == 0 && p.Skew == 0 {
		return move
	}
	anchor, slant := n.Anchor(), math.Tan(p.Skew*math.Pi/180)
	skew := vector.Affine{XX: 1, XY: slant, X: -slant * anchor.Y, YY: 1}
	return raster.ScaleRotate(anchor, scale, 0).Then(skew).Then(raster.ScaleRotate(anchor, vector.Pt(1, 1), p.Rotation)).Then(move)
}
