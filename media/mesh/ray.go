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
	for _, way := range []Vec{{1, 0.9, 0.7}, {-0.9, -1, 0.7}, {-0.7, 0.9, -1}, {1, -0.7, -0.9}} {
		if back, met := p.localRay(point, way).firstHit(p, math.Inf(1), true); !met || !back {
			return false
		}
	}
	return true
}

// IntersectsSegment reports whether any of the line between two points is in the box.
func (b Box) IntersectsSegment(from, to Vec) bool { return ray{from, to.Sub(from)}.hitsBox(b, 1) }

// ray is in a mesh's own space. Distances on it are in lengths of along.
type ray struct{ origin, direction Vec }

func (p Part) localRay(from, along Vec) ray {
	inverse := p.Transform.Inv()
	return ray{mgl64.TransformCoordinate(from, inverse), mgl64.TransformNormal(along, inverse)}
}

func (r ray) hitsBox(box Box, within float64) bool {
	enters, leaves := 0.0, within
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
func (r ray) firstHit(p Part, within float64, backsToo bool) (back, met bool) {
	m := p.Mesh
	if !r.hitsBox(m.Bounds, within) {
		return false, false
	}
	for i := 0; i < len(m.Triangles); i++ {
		if i%clusterSize == 0 && m.clusters != nil && !r.hitsBox(m.clusters[i/clusterSize], within) {
			i += clusterSize - 1
			continue
		}
		a, b, c := m.Triangles[i].Indices[0], m.Triangles[i].Indices[1], m.Triangles[i].Indices[2]
		toB, toC, offset := m.Vertices[b].Sub(m.Vertices[a]), m.Vertices[c].Sub(m.Vertices[a]), r.origin.Sub(m.Vertices[a])
		across := r.direction.Cross(toC)
		facing := toB.Dot(across)
		if facing == 0 || facing < 0 && !backsToo {
			continue
		}
		up := offset.Cross(toB)
		u, v, distance := offset.Dot(across)/facing, r.direction.Dot(up)/facing, toC.Dot(up)/facing
		if u < 0 || v < 0 || u+v > 1 || distance <= 0 || distance >= within {
			continue
		}
		if p.AlphaCutoff > 0 {
			if uv := m.UVs[a].Mul(1 - u - v).Add(m.UVs[b].Mul(u)).Add(m.UVs[c].Mul(v)); p.Texture.Sample(uv.X(), uv.Y(), 0).A < p.AlphaCutoff {
				continue
			}
		}
		within, back, met = distance, facing < 0, true
	}
	return back, met
}
