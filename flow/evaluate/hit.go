package evaluate

import (
	"iter"
	"slices"

	"caskfilm/flow/property"
	"caskfilm/media/mediatime"
	"caskfilm/media/vector"
)

// Instant is the tree at one time.
type Instant struct {
	Time   mediatime.Ticks
	Camera Camera
	Root   *Node
}

// All yields the nodes under the root in the order in which they are drawn. Masks are not among them, unless all were located.
func (i *Instant) All() iter.Seq[*Node] {
	return func(yield func(*Node) bool) { i.Root.walk(yield) }
}

func (n *Node) walk(yield func(*Node) bool) bool {
	for _, child := range n.Children {
		if !yield(child) || !child.walk(yield) {
			return false
		}
	}
	return true
}

// Under lists the nodes that show at a point of the screen, from the front to the back.
func (i *Instant) Under(point vector.Point) (nodes []*Node) {
	for node := range i.All() {
		if node.Shows && node.Covers(point) {
			nodes = append(nodes, node)
		}
	}
	slices.Reverse(nodes)
	return nodes
}

// Covers reports whether a point of the screen is on the node, and not clipped away by those above it.
func (n *Node) Covers(point vector.Point) bool {
	if !n.holds(n.ToScreen.Inverse().Apply(point)) {
		return false
	}
	for above := n.Parent; above != nil; above = above.Parent {
		if !above.Properties.Clip {
			continue
		}
		local := above.ToScreen.Inverse().Apply(point)
		if !above.holds(local) || above.Inside().Distance(local, 0) > 0 {
			return false
		}
	}
	return true
}

func (n *Node) holds(point vector.Point) bool {
	switch p := n.Properties; {
	case n.Path != nil:
		return !p.Fill.None() && n.Path.Contains(point, p.FillRule) || n.Path.Distance(point) <= p.StrokeWidth/2
	case p.Shape == property.Ellipse:
		return n.Box.EllipseDistanceBound(point) <= 0
	default:
		return n.Box.Distance(point, slices.Min(p.CornerRadius[:])) <= 0
	}
}
