package mesh

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// Box is an axis-aligned bounding box.
type Box struct{ Min, Max Vec }

// BoundsOf returns the least box that holds some points. With none, it holds nothing.
func BoundsOf(points ...Vec) Box {
	far := math.Inf(1)
	return Box{Vec{far, far, far}, Vec{-far, -far, -far}}.Including(points...)
}

// Including returns the box grown to hold some points.
func (b Box) Including(points ...Vec) Box {
	for _, point := range points {
		for axis, value := range point {
			b.Min[axis], b.Max[axis] = min(b.Min[axis], value), max(b.Max[axis], value)
		}
	}
	return b
}

// Size is the width, the height and the depth.
func (b Box) Size() Vec { return b.Max.Sub(b.Min) }

// Centre is the middle.
func (b Box) Centre() Vec { return b.Min.Add(b.Max).Mul(0.5) }

// Base is the middle of the underside.
func (b Box) Base() Vec { return Vec{b.Centre().X(), b.Min.Y(), b.Centre().Z()} }

// Contains reports whether a point is in the box or on it.
func (b Box) Contains(point Vec) bool { return b.Including(point) == b }

// Corners returns all eight, after a transformation.
func (b Box) Corners(by mgl64.Mat4) (corners [8]Vec) {
	ends := [2]Vec{b.Min, b.Max}
	for i := range corners {
		corners[i] = mgl64.TransformCoordinate(Vec{ends[i&1].X(), ends[i>>1&1].Y(), ends[i>>2].Z()}, by)
	}
	return corners
}

// Transformed returns the box that holds this one after a transformation.
func (b Box) Transformed(by mgl64.Mat4) Box {
	corners := b.Corners(by)
	return BoundsOf(corners[:]...)
}
