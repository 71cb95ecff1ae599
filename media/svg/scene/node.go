// Package scene is a drawing with no styles, references or units left in it: its nodes, and how they are tidied and painted.
package scene

import (
	"slices"

	"caskfilm/media/display"
	"caskfilm/media/raster"
	"caskfilm/media/typeset"
	"caskfilm/media/vector"
)

// NewImage returns the node of an image.
func NewImage(image display.Image) *Node {
	return &Node{Transform: vector.Identity, Opacity: 1, Image: &image, Box: &image.Rect}
}

// Node is a shape, an image or a group. Only a group has a clip, a mask, a blur or a shadow, and it has one of them at most.
type Node struct {
	Name string
	// Transform maps its coordinates to its parent's.
	Transform vector.Affine
	Opacity   float64
	Blend     display.BlendMode
	Isolated  bool

	Shape    *Shape
	Image    *display.Image
	Children []*Node
	// Text is set if the children are the outlines of one plain line of words.
	Text *Text
	// Tiled is set if the children are the tiles of a pattern.
	Tiled bool

	Clip *Outline
	Mask *Mask
	// Blur is a Gaussian's standard deviation.
	Blur   float64
	Shadow *display.Shadow

	// Bounds holds what can be seen of it, in its own coordinates.
	Bounds vector.Rect

	// Box is the geometry of its element, without strokes or effects. Units of objectBoundingBox go by it.
	Box *vector.Rect
	// blends is set if it, or something inside it, blends with what is under it.
	blends bool
}

// Outline is a path, and what it was in the file.
type Outline struct {
	Path *vector.Path
	Rule vector.FillRule
	Form Form
	// Radius is that of a rectangle's corners.
	Radius float64
}

// Form is the kind of an outline. A rectangle or an ellipse is upright, and fills its path's bounds.
type Form int

const (
	FreeForm Form = iota
	Rectangle
	Ellipse
)

// Shape is filled, and then stroked.
type Shape struct {
	Outline
	Fill, Stroke display.Paint
	Pen          vector.Stroke
}

// Mask is in the coordinates of the group that it masks.
type Mask struct {
	Node           *Node
	Luma, Inverted bool
}

// Text is a line of words. Origin is the left end of its baseline.
type Text struct {
	Origin vector.Point
	Width  float64
	Runs   []Run
}

// Run is words in one style.
type Run struct {
	typeset.Run
	Fill display.Colour
}

// Opaque black and white.
var (
	Black = display.Colour{A: 1}
	White = display.Colour{R: 1, G: 1, B: 1, A: 1}
)

// Group holds those of some nodes that are not nil.
func Group(children ...*Node) *Node {
	n := &Node{Transform: vector.Identity, Opacity: 1}
	for _, child := range children {
		if child == nil {
			continue
		}
		n.Children = append(n.Children, child)
		if child.Box != nil {
			n.Box = Extended(n.Box, child.Transform.Bounds(*child.Box))
		}
	}
	return n
}

// Extended returns a box, which may be nil, grown to hold a rectangle.
func Extended(box *vector.Rect, by vector.Rect) *vector.Rect {
	if box == nil {
		return &by
	}
	return new(raster.BoundingBox(box.Min, box.Max, by.Min, by.Max))
}

// NewShape returns the node of a shape.
func NewShape(shape Shape) *Node {
	return &Node{Transform: vector.Identity, Opacity: 1, Shape: &shape, Box: new(shape.Path.Bounds())}
}

// RectangleOutline has sharp corners.
func RectangleOutline(r vector.Rect) Outline {
	return Outline{Path: vector.Rectangle(r, [4]float64{}), Form: Rectangle}
}

// FilledRectangle returns a rectangle in one colour.
func FilledRectangle(r vector.Rect, colour display.Colour) *Node {
	return NewShape(Shape{Outline: RectangleOutline(r), Fill: display.Paint{Colour: colour}})
}

// Transformed returns a group under a map.
func Transformed(m vector.Affine, children ...*Node) *Node {
	n := Group(children...)
	n.Transform = m
	return n
}

// Clipped returns a group that shows its content inside an outline.
func Clipped(content *Node, outline Outline) *Node {
	n := Group(content)
	n.Clip = &outline
	return n
}

// Masked returns a group that shows its content through a mask.
func Masked(content *Node, mask Mask) *Node {
	n := Group(content)
	n.Mask = &mask
	return n
}

// Faded returns a group with an opacity.
func Faded(content *Node, opacity float64) *Node {
	n := Group(content)
	n.Opacity = opacity
	return n
}

// Transformed keeps the form where a map leaves it upright.
func (o Outline) Transformed(m vector.Affine) Outline {
	if m.XY != 0 || m.YX != 0 || o.Radius > 0 && !IsSimilarity(m) {
		o.Form = FreeForm
	}
	o.Path, o.Radius = o.Path.Transformed(m), o.Radius*m.Scale()
	return o
}

// IsSimilarity reports whether a map keeps circles round.
func IsSimilarity(m vector.Affine) bool {
	const tolerance = 1e-5
	return (m.XX*m.XX+m.XY*m.XY+m.YX*m.YX+m.YY*m.YY)/2 <= m.Scale()*m.Scale()*(1+tolerance)
}

// Count returns how many nodes it is made of, with those of its masks.
func (n *Node) Count() int {
	if n == nil {
		return 0
	}
	count := 1
	for _, child := range n.Children {
		count += child.Count()
	}
	if n.Mask != nil {
		count += n.Mask.Node.Count()
	}
	return count
}

// IsOpaque reports whether it hides what is behind it wherever it draws.
func (n *Node) IsOpaque() bool {
	if n.Opacity < 1 || n.Image != nil || n.Mask != nil || n.Blur > 0 || n.Shadow != nil {
		return false
	}
	if n.Shape != nil {
		return isOpaque(n.Shape.Fill) && isOpaque(n.Shape.Stroke)
	}
	return !slices.ContainsFunc(n.Children, func(child *Node) bool { return !child.IsOpaque() })
}

func isOpaque(p display.Paint) bool {
	if p.Gradient == nil {
		return p.Colour.A == 0 || p.Colour.A == 1
	}
	return !slices.ContainsFunc(p.Gradient.Stops, func(stop display.Stop) bool { return stop.Colour.A < 1 })
}

// TransformPaint returns a paint that goes with a shape under a map.
func TransformPaint(p display.Paint, m vector.Affine) display.Paint {
	if p.Gradient != nil {
		p.Gradient = new(*p.Gradient)
		p.Gradient.Transform = p.Gradient.Transform.Then(m)
	}
	return p
}
