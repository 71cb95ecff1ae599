package mesh

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// Blocks reports whether the part stands between an eye and a point.
func (p Part) Blocks(eye, point Vec) bool {
	_, blocked := p.local(eye, point.Sub(eye)).first(p, 1, p.TwoSided)
	return blocked
}

// Encloses reports whether a point is inside the part: whichever way one looks from there, one sees the back of its surface.
func (p Part) Encloses(point Vec) bool {
	if !p.Mesh.Bounds.Holds(p.local(point, Vec{}).from) {
		return false
	}
	// These are askew, so as not to run along the edges of boxes.
	for _, way := range []Vec{{1, 0.9, 0.7}, {-0.9, -1, 0.7}, {-0.7, 0.9, -1}, {1, -0.7, -0.9}} {
		if back, met := p.local(point, way).first(p, math.Inf(1), true); !met || !back {
			return false
		}
	}
	return true
}

// Meets reports whether any of the line between two points is in the box.
func (b Box) Meets(from, to Vec) bool { return ray{from, to.Sub(from)}.reaches(b, 1) }

// ray is in a mesh's own space. Distances on it are in lengths of along.
type ray struct{ from, along Vec }

func (p Part) local(from, along Vec) ray {
	inverse := p.Place.Inv()
	return ray{mgl64.TransformCoordinate(from, inverse), mgl64.TransformNormal(along, inverse)}
}

func (r ray) reaches(box Box, within float64) bool {
	enters, leaves := 0.0, within
	for axis, speed := range r.along {
		if speed != 0 {
			a, b := (box.Min[axis]-r.from[axis])/speed, (box.Max[axis]-r.from[axis])/speed
			enters, leaves = max(enters, min(a, b)), min(leaves, max(a, b))
		} else if r.from[axis] < box.Min[axis] || r.from[axis] > box.Max[axis] {
			return false
		}
	}
	return enters <= leaves
}

// first finds the nearest triangle within a distance, by the method of Möller and Trumbore, and says whether its back was met.
func (r ray) first(p Part, within float64, backsToo bool) (back, met bool) {
	m := p.Mesh
	if !r.reaches(m.Bounds, within) {
		return false, false
	}
	for i := 0; i < len(m.Triangles); i++ {
		if i%clusterSize == 0 && m.clusters != nil && !r.reaches(m.clusters[i/clusterSize], within) {
			i += clusterSize - 1
			continue
		}
		a, b, c := m.Triangles[i].Corners[0], m.Triangles[i].Corners[1], m.Triangles[i].Corners[2]
		toB, toC, offset := m.Points[b].Sub(m.Points[a]), m.Points[c].Sub(m.Points[a]), r.from.Sub(m.Points[a])
		across := r.along.Cross(toC)
		facing := toB.Dot(across)
		if facing == 0 || facing < 0 && !backsToo {
			continue
		}
		up := offset.Cross(toB)
		u, v, distance := offset.Dot(across)/facing, r.along.Dot(up)/facing, toC.Dot(up)/facing
		if u < 0 || v < 0 || u+v > 1 || distance <= 0 || distance >= within {
			continue
		}
		if p.Cutoff > 0 {
			if uv := m.UVs[a].Mul(1 - u - v).Add(m.UVs[b].Mul(u)).Add(m.UVs[c].Mul(v)); p.Texture.At(uv.X(), uv.Y(), 0).A < p.Cutoff {
				continue
			}
		}
		within, back, met = distance, facing < 0, true
	}
	return back, met
}
