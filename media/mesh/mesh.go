// Package mesh is surfaces made of triangles: the simple shapes, what they are painted with, and where a ray meets them.
// Lengths are metres, Y is up, and a thing's front faces +Z.
package mesh

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"caskfilm/media/colourspace"
)

// Vec is a point or a direction.
type Vec = mgl64.Vec3

// Mesh is a surface. It may be shared, so nothing changes one that it did not make.
type Mesh struct {
	Vertices []Vec
	// Normals, UVs and VertexColours are each for every vertex or for none. Without normals, each triangle is flat.
	Normals []Vec
	UVs     []mgl64.Vec2
	// VertexColours multiply the material's colour, in linear light.
	VertexColours []Vec
	Triangles     []Triangle
	Bounds        Box
	// Solid means that it is closed and nearly fills its bounds, or would but for round edges.
	Solid bool
	// LowerLOD, if there is one, is a lower level of detail. It strays from this mesh by LODError times its width.
	LowerLOD *Mesh
	LODError float64
	// clusters has the bounds of each run of clusterSize triangles, if they have been measured. A ray misses most of them.
	clusters []Box
}

const clusterSize = 256

// ComputeBounds works out the bounds of a new mesh.
func (m *Mesh) ComputeBounds() {
	m.Bounds = BoundsOf(m.Vertices...)
	for cluster := range slices.Chunk(m.Triangles, clusterSize) {
		box := BoundsOf()
		for _, t := range cluster {
			box = box.Including(m.Vertices[t.Indices[0]], m.Vertices[t.Indices[1]], m.Vertices[t.Indices[2]])
		}
		m.clusters = append(m.clusters, box)
	}
}

// Triangle is seen from the side where its corners run anticlockwise.
type Triangle struct {
	Indices [3]int32
	// Patch is the first triangle of a run that has no crease and does not hide itself, such as a side of a box.
	// Light changes gently over a patch, so it need not be worked out at every pixel.
	Patch int32
}

// Material is what a surface is painted with.
type Material struct {
	// Colour multiplies the texture, if there is one.
	Colour  colourspace.RGB
	Texture *Texture
	// TwoSided surfaces are seen from behind too.
	TwoSided bool
	// Unlit means that it shows its own colour whatever the light, and casts no shadow.
	Unlit bool
	// AlphaCutoff, if it is over 0, leaves holes where the texture is less opaque than that.
	AlphaCutoff float32
}

// Part is a mesh with a material, in a place.
type Part struct {
	Mesh *Mesh
	Material
	Transform mgl64.Mat4
}

// Bounds holds all of the part.
func (p Part) Bounds() Box { return p.Mesh.Bounds.Transformed(p.Transform) }

// Transformed returns some parts after a transformation.
func Transformed(parts []Part, by mgl64.Mat4) []Part {
	moved := make([]Part, len(parts))
	for i, part := range parts {
		part.Transform = by.Mul4(part.Transform)
		moved[i] = part
	}
	return moved
}

// ScaleTranslate returns the matrix that scales a unit shape to a size, and moves it to a point.
func ScaleTranslate(size, at Vec) mgl64.Mat4 {
	return mgl64.Translate3D(at.Elem()).Mul4(mgl64.Scale3D(size.Elem()))
}

// LinearToSRGB turns an amount of light into the sRGB level that shows it.
func LinearToSRGB(linear float64) float32 {
	if linear <= 0.0031308 {
		return float32(12.92 * max(linear, 0))
	}
	return float32(1.055*math.Pow(min(linear, 1), 1/2.4) - 0.055)
}
