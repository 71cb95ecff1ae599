package scenegraph

import (
	"github.com/go-gl/mathgl/mgl64"

	"caskfilm/media/mesh"
	"caskfilm/scenes"
	"caskfilm/scenes/figure"
)

// Node is a prop at a moment.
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

func (b *Node) computeLooseBounds() mesh.Box {
	const trim = 0.1
	size := b.State.Size.Add(mesh.Vec{trim, trim, trim})
	if b.Kind == scenes.Figure { // for its stride, and its knees when it sits
		size = mesh.Vec{2 * size.X(), size.Y(), 4 * size.Z()}
	}
	return mesh.Cube.Bounds.Transformed(b.World.Mul4(mesh.ScaleTranslate(size, mesh.Vec{0, -trim / 2, 0})))
}

// Dynamic reports whether it is ever other than it is now.
func (b *Node) Dynamic() bool { return b.source.dynamic }

// Origin is the middle of its base, in the world.
func (b *Node) Origin() mesh.Vec { return b.World.Col(3).Vec3() }

// StablePoint is a point that goes wherever it does, and sinks when a figure sits, but does not bob with a walk.
func (b *Node) StablePoint() mesh.Vec {
	return mgl64.TransformCoordinate(mesh.Vec{0, -figure.SeatedDrop * b.State.Seated, 0}, b.figureMatrix())
}

// Front is the way that it faces.
func (b *Node) Front() mesh.Vec { return b.World.Col(2).Vec3() }

// Subtree lists it and all that it carries.
func (b *Node) Subtree() []*Node {
	family := []*Node{b}
	for _, child := range b.children {
		family = append(family, child.Subtree()...)
	}
	return family
}

// Root is the body that carries it and is carried by none, which may be itself.
func (b *Node) Root() *Node {
	if b.parent == nil {
		return b
	}
	return b.parent.Root()
}

// BoundingPoints returns points that hold a figure, or any other prop with what it carries.
func (b *Node) BoundingPoints() (points []mesh.Vec) {
	if b.Landmarks != nil {
		side := b.World.Col(0).Vec3().Mul(b.State.Size.X() / 2)
		return []mesh.Vec{b.Landmarks.Crown, b.Landmarks.Feet, b.Landmarks.Chest.Add(side), b.Landmarks.Chest.Sub(side)}
	}
	for _, member := range b.Subtree() {
		corners := mesh.Cube.Bounds.Corners(member.World.Mul4(mgl64.Scale3D(member.State.Size.Elem())))
		points = append(points, corners[:]...)
	}
	return points
}

// FocusPoint is where one looks to look at it.
func (b *Node) FocusPoint() mesh.Vec {
	if b.Landmarks != nil {
		return b.Landmarks.Head
	}
	return mesh.BoundsOf(b.BoundingPoints()...).Centre()
}

// IsFurniture reports whether it is a thing in its own right: not a wall, a floor or a piece of something else.
func (b *Node) IsFurniture() bool {
	const underfoot = 0.02
	return b.parent == nil && b.Kind != scenes.Wall && b.FocusPoint().Y() > underfoot
}

// HiddenFrom reports whether it is taken away for a camera at a point: it is a wild wall seen from behind, or is carried by one.
func (b *Node) HiddenFrom(eye mesh.Vec) bool {
	if b.Wild && eye.Sub(b.Origin()).Dot(b.Front()) < b.State.Size.Z()/2+scenes.NearPlane {
		return true
	}
	return b.parent != nil && b.parent.HiddenFrom(eye)
}
