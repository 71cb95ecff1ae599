package scenegraph

import (
	"github.com/go-gl/mathgl/mgl64"

	"caskfilm/media/mesh"
	"caskfilm/scenes"
	"caskfilm/scenes/figure"
)

// Body is a prop at a moment.
type Body struct {
	*scenes.Prop
	Stance scenes.Stance
	// Place takes its own space to the world.
	Place mgl64.Mat4
	// Marks are a figure's, in the world. Other props have none.
	Marks *figure.Marks

	// room holds all of it, with some to spare.
	room     mesh.Box
	actor    *actor
	parent   *Body
	children []*Body
	skeleton figure.Skeleton
	shape    []mesh.Part
	parts    []mesh.Part
}

func (b *Body) roomNeeded() mesh.Box {
	const trim = 0.1
	size := b.Stance.Size.Add(mesh.Vec{trim, trim, trim})
	if b.Kind == scenes.Figure { // for its stride, and its knees when it sits
		size = mesh.Vec{2 * size.X(), size.Y(), 4 * size.Z()}
	}
	return mesh.Cube.Bounds.Moved(b.Place.Mul4(mesh.Fitting(size, mesh.Vec{0, -trim / 2, 0})))
}

// Moves reports whether it is ever other than it is now.
func (b *Body) Moves() bool { return b.actor.moves }

// Origin is the middle of its base, in the world.
func (b *Body) Origin() mesh.Vec { return b.Place.Col(3).Vec3() }

// Steady is a point that goes wherever it does, and sinks when a figure sits, but does not bob with a walk.
func (b *Body) Steady() mesh.Vec {
	return mgl64.TransformCoordinate(mesh.Vec{0, -figure.SeatedDrop * b.Stance.Seated, 0}, b.figurePlace())
}

// Front is the way that it faces.
func (b *Body) Front() mesh.Vec { return b.Place.Col(2).Vec3() }

// Family lists it and all that it carries.
func (b *Body) Family() []*Body {
	family := []*Body{b}
	for _, child := range b.children {
		family = append(family, child.Family()...)
	}
	return family
}

// Root is the body that carries it and is carried by none, which may be itself.
func (b *Body) Root() *Body {
	if b.parent == nil {
		return b
	}
	return b.parent.Root()
}

// Extent returns points that hold a figure, or any other prop with what it carries.
func (b *Body) Extent() (points []mesh.Vec) {
	if b.Marks != nil {
		side := b.Place.Col(0).Vec3().Mul(b.Stance.Size.X() / 2)
		return []mesh.Vec{b.Marks.Crown, b.Marks.Feet, b.Marks.Chest.Add(side), b.Marks.Chest.Sub(side)}
	}
	for _, member := range b.Family() {
		corners := mesh.Cube.Bounds.Corners(member.Place.Mul4(mgl64.Scale3D(member.Stance.Size.Elem())))
		points = append(points, corners[:]...)
	}
	return points
}

// Focus is where one looks to look at it.
func (b *Body) Focus() mesh.Vec {
	if b.Marks != nil {
		return b.Marks.Head
	}
	return mesh.Around(b.Extent()...).Centre()
}

// Furnishes reports whether it is a thing in its own right: not a wall, a floor or a piece of something else.
func (b *Body) Furnishes() bool {
	const underfoot = 0.02
	return b.parent == nil && b.Kind != scenes.Wall && b.Focus().Y() > underfoot
}

// Flown reports whether it is taken away for a camera at a point: it is a wild wall seen from behind, or is carried by one.
func (b *Body) Flown(eye mesh.Vec) bool {
	if b.Wild && eye.Sub(b.Origin()).Dot(b.Front()) < b.Stance.Size.Z()/2+scenes.Near {
		return true
	}
	return b.parent != nil && b.parent.Flown(eye)
}
