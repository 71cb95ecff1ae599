package gltf

import (
	"cmp"
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"caskfilm/media/mesh"
)

// The modes that make triangles. Those before them are points and lines.
const (
	triangles integer = 4 + iota
	strip
	fan
)

// mesh returns a part for each of a mesh's primitives that can be seen.
func (r *reader) mesh(index integer) ([]mesh.Part, error) {
	if parts, read := r.meshes[index]; read {
		return parts, nil
	}
	described, err := item(r.Meshes, "mesh", index)
	if err != nil {
		return nil, err
	}
	var parts []mesh.Part
	room := MaxTriangles - r.Triangles
	for _, p := range described.Primitives {
		part, err := r.primitive(p, room)
		if err != nil {
			return nil, inside("mesh", index, err)
		} else if part.Mesh != nil {
			parts, room = append(parts, part), room-len(part.Mesh.Triangles)
		}
	}
	r.meshes[index] = parts
	return parts, nil
}

// primitive makes a part of up to so many triangles. It has no mesh if there is nothing to see.
func (r *reader) primitive(p primitive, room int) (part mesh.Part, err error) {
	position, placed := p.Attributes["POSITION"]
	mode := *cmp.Or(p.Mode, new(triangles))
	if mode > fan {
		return part, broken("%d is not a mode of drawing", mode)
	} else if mode < triangles || !placed {
		r.note("its points and lines are left out")
		return part, nil
	} else if len(p.Targets) > 0 {
		r.note("its morph targets are not applied")
	}
	paint, err := r.paint(p.Material)
	if err != nil || paint.clear {
		return part, err
	}
	points, err := r.elements(position, "VEC3")
	if err != nil {
		return part, err
	}
	m := &mesh.Mesh{}
	used, err := r.join(m, p.Indices, mode, points.count, room)
	if err != nil || len(used) == 0 {
		return part, err
	}
	gather := func(name string, types ...string) (values []mesh.Vec) {
		if index, given := p.Attributes[name]; given && err == nil {
			values, err = r.gather(index, used, points.count, types)
		}
		return values
	}
	m.Points, m.Normals, m.Tints = gather("POSITION", "VEC3"), gather("NORMAL", "VEC3"), gather("COLOR_0", "VEC3", "VEC4")
	if paint.Texture != nil {
		for _, uv := range gather(fmt.Sprint("TEXCOORD_", paint.set), "VEC2") {
			m.UVs = append(m.UVs, paint.transform.Mul3x1(uv.Vec2().Vec3(1)).Vec2())
		}
		if m.UVs == nil {
			r.note("a texture is left out, since its mesh does not say how to lay it on")
			paint.Texture, paint.Cutoff = nil, 0
		}
	}
	if err != nil {
		return part, err
	}
	m.Measure()
	return mesh.Part{Mesh: m, Material: paint.Material, Place: mgl64.Ident4()}, nil
}

// join gives a mesh its triangles, and returns which of the file's points each of its own is.
func (r *reader) join(m *mesh.Mesh, accessor *integer, mode integer, points, room int) (used []int, err error) {
	count, pointAt := points, func(i int) float64 { return float64(i) }
	if accessor != nil {
		indices, err := r.elements(*accessor, "SCALAR")
		if err != nil {
			return nil, err
		}
		count, pointAt = indices.count, func(i int) float64 { return indices.number(i, 0) }
	}
	if mode == triangles {
		count /= 3
	} else {
		count = max(count-2, 0)
	}
	if count > room {
		return nil, errTriangles
	}
	own := make(map[int]int32, min(points, count))
	m.Triangles = make([]mesh.Triangle, count)
	for n := range m.Triangles {
		m.Triangles[n].Patch = int32(n)
		for corner, i := range cornersOf(n, mode) {
			point := pointAt(i)
			if !(point >= 0 && point < float64(points)) {
				return nil, broken("a triangle uses point %v, and there are only %d", point, points)
			}
			number, known := own[int(point)]
			if !known {
				number, used = int32(len(used)), append(used, int(point))
				own[int(point)] = number
			}
			m.Triangles[n].Corners[corner] = number
		}
	}
	return used, nil
}

// cornersOf returns the places in the list of indices that make a triangle.
func cornersOf(n int, mode integer) [3]int {
	switch mode {
	case strip:
		return [3]int{n, n + 1 + n%2, n + 2 - n%2}
	case fan:
		return [3]int{n + 1, n + 2, 0}
	}
	return [3]int{3 * n, 3*n + 1, 3*n + 2}
}

// gather reads an attribute of the points that are used, out of so many.
func (r *reader) gather(accessor integer, used []int, points int, types []string) ([]mesh.Vec, error) {
	attribute, err := r.elements(accessor, types...)
	if err != nil {
		return nil, err
	} else if attribute.count < points {
		return nil, broken("accessor %d has %d elements for %d points", accessor, attribute.count, points)
	}
	values := make([]mesh.Vec, len(used))
	for i, point := range used {
		if values[i] = attribute.vec(point); !(values[i].LenSqr() < math.MaxFloat64) {
			return nil, broken("accessor %d has a value that is not a number", accessor)
		}
	}
	return values, nil
}
