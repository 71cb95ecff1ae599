package mesh

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// Occludes reports whether the part stands between an eye and a point.
func (p Part) Occludes(eye, point Vec) bool {
	_, blocked := p.localRay(eye, point.Sub(eye)).firstHit(p, 1, p.TwoSided)
	return blocked
}

// Encloses reports whether a point is inside the part: whichever way one looks from there, one sees the back of its surface.
func (p Part) Encloses(point Vec) bool {
	if !p.Mesh.Bounds.Contains(p.localRay(point, Vec{}).origin) {
		return false
	}
	// These are askew, so as not to run along the edges of boxes.
	for _, direction := range []Vec{{1, 0.9, 0.7}, {-0.9, -1, 0.7}, {-0.7, 0.9, -1}, {1, -0.7, -0.9}} {
		if back, hit := p.localRay(point, direction).firstHit(p, math.Inf(1), true); !hit || !back {
			return false
		}
	}
	return true
}

// IntersectsSegment reports whether any of the line between two points is in the box.
func (b Box) IntersectsSegment(from, to Vec) bool { return ray{from, to.Sub(from)}.hitsBox(b, 1) }

// ray is in a mesh's own space. Distances on it are in lengths of its direction.
type ray struct{ origin, direction Vec }

func (p Part) localRay(from, along Vec) ray {
	inverse := p.Transform.Inv()
	return ray{mgl64.TransformCoordinate(from, inverse), mgl64.TransformNormal(along, inverse)}
}

func (r ray) hitsBox(box Box, maxDistance float64) bool {
	enters, leaves := 0.0, maxDistance
	for axis, speed := range r.direction {
		if speed != 0 {
			a, b := (box.Min[axis]-r.origin[axis])/speed, (box.Max[axis]-r.origin[axis])/speed
			enters, leaves = max(enters, min(a, b)), min(leaves, max(a, b))
		} else if r.origin[axis] < box.Min[axis] || r.origin[axis] > box.Max[axis] {
			return false
		}
	}
	return enters <= leaves
}

// firstHit finds the nearest triangle within a distance, by the method of Möller and Trumbore, and says whether its back was met.
func (r ray) firstHit(p Part, maxDistance float64, twoSided bool) (back, hit bool) {
	m := p.Mesh
	if !r.hitsBox(m.Bounds, maxDistance) {
		return false, false
	}
	for i := 0; i < len(m.Triangles); i++ {
		if i%clusterSize == 0 && m.clusters != nil && !r.hitsBox(m.clusters[i/clusterSize], maxDistance) {
			i += clusterSize - 1
			continue
		}
		a, b, c := m.Triangles[i].Indices[0], m.Triangles[i].Indices[1], m.Triangles[i].Indices[2]
		edge1 := m.Vertices[b].Sub(m.Vertices[a])
		edge2 := m.Vertices[c].Sub(m.Vertices[a])
		offset := r.origin.Sub(m.Vertices[a])
		across := r.direction.Cross(edge2)
		determinant := edge1.Dot(across)
		if determinant == 0 || determinant < 0 && !twoSided {
			continue
		}
		up := offset.Cross(edge1)
		u, v, distance := offset.Dot(across)/determinant, r.direction.Dot(up)/determinant, edge2.Dot(up)/determinant
		if u < 0 || v < 0 || u+v > 1 || distance <= 0 || distance >= maxDistance {
			continue
		}
		if p.AlphaCutoff > 0 {
			uv := m.UVs[a].Mul(1 - u - v).Add(m.UVs[b].Mul(u)).Add(m.UVs[c].Mul(v))
			if p.Texture.Sample(uv.X(), uv.Y(), 0).A < p.AlphaCutoff {
				continue
			}
		}
		maxDistance, back, hit = distance, determinant < 0, true
	}
	return back, hit
}
