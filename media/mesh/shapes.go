package mesh

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// The simple shapes are a metre each way, and stand on the origin.
var (
	Cube     = cube()
	Sphere   = Lathe(48, Arc(0.5, 0.5, -90, 90, 24))
	Cylinder = Lathe(40, Profile{{0, 0}, {0.5, 0}}, Profile{{0.5, 0}, {0.5, 1}}, Profile{{0.5, 1}, {0, 1}})
	// Quad has no depth, and a texture lies upright on its front.
	Quad = &Mesh{
		Vertices:  []Vec{{-0.5, 0, 0}, {0.5, 0, 0}, {0.5, 1, 0}, {-0.5, 1, 0}},
		UVs:       []mgl64.Vec2{{0, 1}, {1, 1}, {1, 0}, {0, 0}},
		Triangles: []Triangle{{Indices: [3]int32{0, 1, 2}}, {Indices: [3]int32{0, 2, 3}}},
		Bounds:    Box{Vec{-0.5, 0, 0}, Vec{0.5, 1, 0}},
	}
)

func cube() *Mesh {
	m := &Mesh{Solid: true, Bounds: Box{Vec{-0.5, 0, -0.5}, Vec{0.5, 1, 0.5}}}
	corners := m.Bounds.Corners(mgl64.Ident4())
	m.Vertices = corners[:]
	for _, side := range [][4]int32{{4, 5, 7, 6}, {1, 0, 2, 3}, {5, 1, 3, 7}, {0, 4, 6, 2}, {6, 7, 3, 2}, {0, 1, 5, 4}} {
		patch := int32(len(m.Triangles))
		m.Triangles = append(m.Triangles,
			Triangle{Indices: [3]int32{side[0], side[1], side[2]}, Patch: patch},
			Triangle{Indices: [3]int32{side[0], side[2], side[3]}, Patch: patch})
	}
	return m
}

// Profile is a smooth outline from the bottom up. Each point is a radius and a height.
type Profile []mgl64.Vec2

// Arc returns part of a circle whose centre is on the axis at a height, between two latitudes in degrees.
func Arc(radius, height, from, to float64, steps int) (arc Profile) {
	for i := range steps + 1 {
		sin, cos := math.Sincos(mgl64.DegToRad(from + (to-from)*float64(i)/float64(steps)))
		arc = append(arc, mgl64.Vec2{mgl64.Round(radius*cos, 9), height + radius*sin})
	}
	return arc
}

// normal points out of the profile at one of its points.
func (p Profile) normal(i int) mgl64.Vec2 {
	var along mgl64.Vec2
	for _, from := range []int{i - 1, i} {
		if from >= 0 && from+1 < len(p) {
			along = along.Add(p[from+1].Sub(p[from]).Normalize())
		}
	}
	if p[i].X() == 0 { // a pole
		along[1] = 0
	}
	return mgl64.Vec2{along.Y(), -along.X()}.Normalize()
}

// Lathe turns some profiles about the Y axis. Each makes one patch, with a crease between it and the next.
func Lathe(sides int32, profiles ...Profile) *Mesh {
	m := &Mesh{Solid: true}
	for _, profile := range profiles {
		patch := int32(len(m.Triangles))
		for i, point := range profile {
			ring, normal := int32(len(m.Vertices)), profile.normal(i)
			for side := range sides {
				sin, cos := math.Sincos(2 * math.Pi * float64(side) / float64(sides))
				m.Vertices = append(m.Vertices, Vec{point.X() * sin, point.Y(), point.X() * cos})
				m.Normals = append(m.Normals, Vec{normal.X() * sin, normal.Y(), normal.X() * cos})
				here, next := ring+side, ring+(side+1)%sides
				if i > 0 && profile[i-1].X() > 0 {
					m.Triangles = append(m.Triangles, Triangle{[3]int32{here - sides, next - sides, next}, patch})
				}
				if i > 0 && point.X() > 0 {
					m.Triangles = append(m.Triangles, Triangle{[3]int32{here - sides, next, here}, patch})
				}
			}
		}
	}
	m.ComputeBounds()
	if sides >= 12 {
		m.LowerLOD, m.LODError = Lathe(sides/2, profiles...), (1-math.Cos(2*math.Pi/float64(sides)))/2
	}
	return m
}
