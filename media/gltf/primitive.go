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
	modeTriangles integer = 4 + iota
	modeStrip
	modeFan
)

// mesh returns a part for each of a mesh's primitives that can be seen.
func (r *reader) mesh(index integer) ([]mesh.Part, error) {
	if parts, read := r.meshes[index]; read {
		return parts, nil
	}
	described, err := lookup(r.Meshes, "mesh", index)
	if err != nil {
		return nil, err
	}
	var parts []mesh.Part
	room := MaxTriangles - r.Triangles
	for _, p := range described.Primitives {
		part, err := r.primitive(p, room)
		if err != nil {
			return nil, wrapAt("mesh", index, err)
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
	mode := *cmp.Or(p.Mode, new(modeTriangles))
	if mode > modeFan {
		return part, errMalformed("%d is not a mode of drawing", mode)
	} else if mode < modeTriangles || !placed {
		r.note("its points and lines are left out")
		return part, nil
	} else if len(p.Targets) > 0 {
		r.note("its morph targets are not applied")
	}
	paint, err := r.material(p.Material)
	if err != nil || paint.invisible {
		return part, err
	}
	points, err := r.openAccessor(position, "VEC3")
	if err != nil {
		return part, err
	}
	m := &mesh.Mesh{}
	used, err := r.buildTriangles(m, p.Indices, mode, points.count, room)
	if err != nil || len(used) == 0 {
		return part, err
	}
	gather := func(name string, types ...string) (values []mesh.Vec) {
		if index, given := p.Attributes[name]; given && err == nil {
			values, err = r.readAttribute(index, used, points.count, types)
		}
		return values
	}
	m.Vertices, m.Normals, m.VertexColours = gather("POSITION", "VEC3"), gather("NORMAL", "VEC3"), gather("COLOR_0", "VEC3", "VEC4")
	if paint.Texture != nil {
		for _, uv := range gather(fmt.Sprint("TEXCOORD_", paint.uvSet), "VEC2") {
			m.UVs = append(m.UVs, paint.uvTransform.Mul3x1(uv.Vec2().Vec3(1)).Vec2())
		}
		if m.UVs == nil {
			r.note("a texture is left out, since its mesh does not say how to lay it on")
			paint.Texture, paint.AlphaCutoff = nil, 0
		}
	}
	if err != nil {
		return part, err
	}
	m.ComputeBounds()
	return mesh.Part{Mesh: m, Material: paint.Material, Transform: mgl64.Ident4()}, nil
}

// buildTriangles gives a mesh its triangles, and returns which of the file's points each of its own is.
func (r *reader) buildTriangles(m *mesh.Mesh, accessor *integer, mode integer, points, room int) (used []int, err error) {
	count, pointAt := points, func(i int) float64 { return float64(i) }
	if accessor != nil {
		indices, err := r.openAccessor(*accessor, "SCALAR")
		if err != nil {
			return nil, err
		}
		count, pointAt = indices.count, func(i int) float64 { return indices.number(i, 0) }
	}
	if mode == modeTriangles {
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
		for corner, i := range triangleIndices(n, mode) {
			point := pointAt(i)
			if !(point >= 0 && point < float64(points)) {
				return nil, errMalformed("a triangle uses point %v, and there are only %d", point, points)
			}
			number, known := own[int(point)]
			if !known {
				number, used = int32(len(used)), append(used, int(point))
				own[int(point)] = number
			}
			m.Triangles[n].Indices[corner] = number
		}
	}
	return used, nil
}

// triangleIndices returns the places in the list of indices that make a triangle.
func triangleIndices(n int, mode integer) [3]int {
	switch mode {
	case modeStrip:
		return [3]int{n, n + 1 + n%2, n + 2 - n%2}
	case modeFan:
		return [3]int{n + 1, n + 2, 0}
	}
	return [3]int{3 * n, 3*n + 1, 3*n + 2}
}

// readAttribute reads an attribute of the points that are used, out of so many.
func (r *reader) readAttribute(accessor integer, used []int, points int, types []string) ([]mesh.Vec, error) {
	attribute, err := r.openAccessor(accessor, types...)
	if err != nil {
		return nil, err
	} else if attribute.count < points {
		return nil, errMalformed("accessor %d has %d elements for %d points", accessor, attribute.count, points)
	}
	values := make([]mesh.Vec, len(used))
	for i, point := range used {
		if values[i] = attribute.vec(point); !(values[i].LenSqr() < math.MaxFloat64) {
			return nil, errMalformed("accessor %d has a value that is not a number", accessor)
		}
	}
	return values, nil
}
