package scenegraph

import (
	"github.com/go-gl/mathgl/mgl64"

	"caskfilm/media/mesh"
	"caskfilm/scenes"
	"caskfilm/scenes/figure"
)

// Node is a prop at an instant.
type Node struct {
	*scenes.Prop
	State scenes.PropState
	// World takes its own space to the world.
	World mgl64.Mat4
	// Landmarks are a figure's, in the world. Other props have none.
	Landmarks *figure.Landmarks

	// looseBounds holds all of it, with some to spare.
	looseBounds mesh.Box
	source      *animatedProp
	parent      *Node
	children    []*Node
	skeleton    figure.Skeleton
	shape       []mesh.Part
	parts       []mesh.Part
}

func (n *Node) computeLooseBounds() mesh.Box {
	const trim = 0.1
	size := n.State.Size.Add(mesh.Vec{trim, trim, trim})
	if n.Kind == scenes.Figure { // for its stride, and its knees when it sits
		size = mesh.Vec{2 * size.X(), size.Y(), 4 * size.Z()}
	}
	return mesh.Cube.Bounds.Transformed(n.World.Mul4(mesh.ScaleTranslate(size, mesh.Vec{0, -trim / 2, 0})))
}

// isDynamic reports whether it changes over time.
func (n *Node) isDynamic() bool { return n.source.dynamic }

// Origin is the middle of its base, in the world.
func (n *Node) Origin() mesh.Vec { return n.World.Col(3).Vec3() }

// StablePoint is a point that goes wherever it does, and sinks when a figure sits, but does not bob with a walk.
func (n *Node) StablePoint() mesh.Vec {
	return mgl64.TransformCoordinate(mesh.Vec{0, -figure.SeatedDrop * n.State.Seated, 0}, n.figureMatrix())
}

// Front is the way that it faces.
func (n *Node) Front() mesh.Vec { return n.World.Col(2).Vec3() }

// Subtree lists it and all that it carries.
func (n *Node) Subtree() []*Node {
	subtree := []*Node{n}
	for _, child := range n.children {
		subtree = append(subtree, child.Subtree()...)
	}
	return subtree
}

// Root is its topmost ancestor, or itself.
func (n *Node) Root() *Node {
	if n.parent == nil {
		return n
	}
	return n.parent.Root()
}

// BoundingPoints returns points that hold a figure, or any other prop with what it carries.
func (n *Node) BoundingPoints() (points []mesh.Vec) {
	if n.Landmarks != nil {
		side := n.World.Col(0).Vec3().Mul(n.State.Size.X() / 2)
		return []mesh.Vec{n.Landmarks.Crown, n.Landmarks.Feet, n.Landmarks.Chest.Add(side), n.Landmarks.Chest.Sub(side)}
	}
	for _, member := range n.Subtree() {
		corners := mesh.Cube.Bounds.Corners(member.World.Mul4(mgl64.Scale3D(member.State.Size.Elem())))
		points = append(points, corners[:]...)
	}
	return points
}

// FocusPoint is a figure's head, or the middle of any other prop.
func (n *Node) FocusPoint() mesh.Vec {
	if n.Landmarks != nil {
		return n.Landmarks.Head
	}
	return mesh.BoundsOf(n.BoundingPoints()...).Centre()
}

// IsFurniture reports whether it is a thing in its own right: not a wall, a floor or a piece of something else.
func (n *Node) IsFurniture() bool {
	const underfoot = 0.02
	return n.parent == nil && n.Kind != scenes.Wall && n.FocusPoint().Y() > underfoot
}

// HiddenFrom reports whether it is taken away for a camera at a point: it is a wild wall seen from behind, or is carried by one.
func (n *Node) HiddenFrom(eye mesh.Vec) bool {
	if n.Wild && eye.Sub(n.Origin()).Dot(n.Front()) < n.State.Size.Z()/2+scenes.NearPlane {
		return true
	}
	return n.parent != nil && n.parent.HiddenFrom(eye)
}
