// Package layout works out the boxes of a tree of nodes, much as CSS's flexbox and grid do.
//
// Widths are settled first, from the top down, and text wraps to them. Heights are then summed from the bottom up, and shared out
// from the top down. Each pass visits a node once, so the time is linear however deep the tree is.
package layout

import "caskfilm/media/vector"

// Node is a box to lay out. The zero value hugs its children, which are free.
type Node struct {
	Width, Height Size
	// Offset is how far the caller will move it from its slot. A free parent leaves room for that.
	Offset vector.Point
	// Place is where it goes in a free parent, in fractions of the room that is left. Without one it goes in the top left corner.
	Place *vector.Point
	// Absolute takes it out of its parent's flow and padding. It is then free, and adds nothing to its parent's size.
	Absolute bool
	// AlignSelf overrides its parent's Align.
	AlignSelf Align

	Arrangement
	Children []*Node

	// Text, or else a Picture, is what a node without children holds.
	Text    Text
	Picture *Picture

	// Slot is the result, from its parent's top left corner.
	Slot vector.Rect

	work
}

// Arrangement is how a node lays out its children.
type Arrangement struct {
	Mode    Mode
	Columns int
	Gap     vector.Point
	// Border is kept from all children, and Padding, inside that, from all but the absolute ones.
	Border, Padding Edges
	// Safe is kept as well from the free children that have a Place, and their text wraps before it.
	Safe Edges
	// Align is across a row or a column, and up and down in a grid's cell.
	Align Align
	// Justify is along a row or a column, and left and right in a grid's cell.
	Justify Justify
	Wrap    bool
}

// Mode is the pattern in which children are laid out.
type Mode uint8

const (
	Free Mode = iota
	Row
	Column
	Grid
)

// Align is where a child goes across its line. Auto follows the parent, and in a parent it is Stretch.
type Align uint8

const (
	Auto Align = iota
	Stretch
	Start
	Centre
	End
	Baseline
)

// Justify is what becomes of the room that is left along a line.
type Justify uint8

const (
	JustifyStart Justify = iota
	JustifyCentre
	JustifyEnd
	SpaceBetween
	SpaceAround
	SpaceEvenly
)

// Edges is a distance from each side of a box.
type Edges struct{ Top, Right, Bottom, Left float64 }

// Text is content that wraps.
type Text interface {
	// Widths gives the width of its longest word, and its width with no wrapping.
	Widths() (narrowest, widest float64)
	// Wrap gives its size when no line may be longer than a width, and how far down its first baseline is.
	Wrap(width float64) (size vector.Point, baseline float64)
}

// Picture is content with a size of its own. A side that hugs keeps it in proportion with the other, and is never stretched.
type Picture struct {
	Size vector.Point
	// Shrinks lets it be narrower than its size where there is no room for that.
	Shrinks bool
}

// Arrange sets the Slot of all that is under a node of a given size.
func Arrange(root *Node, size vector.Point) {
	root.prepare(size.Y)
	root.setWidth(size.X)
	root.measureHeight()
	root.size[down] = size.Y
	root.arrange()
	root.Slot = vector.Rect{Max: size}
}

// work is what the passes note on a node.
type work struct {
	size [2]float64
	// knownHeight is negative unless the height follows from those above alone.
	knownHeight float64
	// flow and loose are the children that are laid out by the Mode, and those that are free.
	flow, loose []*Node
	lines       [][]*Node
	baseline    float64
	// narrowest and widest are CSS's min-content and max-content widths.
	narrowest, widest float64
	hasWidths         bool
}

func (n *Node) prepare(knownHeight float64) {
	n.work = work{knownHeight: knownHeight}
	if n.Mode == Free {
		n.loose = n.Children
	} else {
		n.flow = make([]*Node, 0, len(n.Children))
	}
	for _, child := range n.Children {
		switch {
		case n.Mode == Free:
		case child.Absolute:
			n.loose = append(n.loose, child)
		default:
			n.flow = append(n.flow, child)
		}
		child.prepare(n.knownHeightOf(child))
	}
}

func (n *Node) knownHeightOf(child *Node) float64 {
	shared := !child.Absolute && (n.Mode == Column || n.Mode == Grid || n.Wrap)
	switch unit := child.Height.Unit; {
	case unit == Pixels:
		return child.Height.of(0)
	case unit == Hug, n.knownHeight < 0, unit == Fill && shared:
		return -1
	}
	return child.Height.of(n.knownHeight - n.insetsFor(child).total(down))
}

// insets are the border and the padding together.
func (n *Node) insets() Edges { return n.Border.plus(n.Padding) }

func (n *Node) insetsFor(child *Node) Edges {
	if child.Absolute {
		return n.Border
	}
	return n.insets()
}

func (n *Node) alignOf(child *Node) Align {
	switch {
	case child.AlignSelf != Auto:
		return child.AlignSelf
	case n.Align != Auto:
		return n.Align
	}
	return Stretch
}
