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
	trianglesLeft := MaxTriangles - r.Triangles
	for _, p := range described.Primitives {
		part, err := r.primitive(p, trianglesLeft)
		if err != nil {
			return nil, wrapAt("mesh", index, err)
		}
		if part.Mesh != nil {
			parts = append(parts, part)
			trianglesLeft -= len(part.Mesh.Triangles)
		}
	}
	r.meshes[index] = parts
	return parts, nil
}

// primitive makes a part of up to so many triangles. It has no mesh if there is nothing to see.
func (r *reader) primitive(p primitive, trianglesLeft int) (part mesh.Part, err error) {
	position, hasPosition := p.Attributes["POSITION"]
	mode := *cmp.Or(p.Mode, new(modeTriangles))
	if mode > modeFan {
		return part, errMalformed("%d is not a mode of drawing", mode)
	}
	if mode < modeTriangles || !hasPosition {
		r.note("its points and lines are left out")
		return part, nil
	}
	if len(p.Targets) > 0 {
		r.note("its morph targets are not applied")
	}
	resolved, err := r.material(p.Material)
	if err != nil || resolved.invisible {
		return part, err
	}
	vertices, err := r.openAccessor(position, "VEC3")
	if err != nil {
		return part, err
	}
	m := &mesh.Mesh{}
	used, err := r.buildTriangles(m, p.Indices, mode, vertices.count, trianglesLeft)
	if err != nil || len(used) == 0 {
		return part, err
	}
	gather := func(name string, types ...string) (values []mesh.Vec) {
		if index, given := p.Attributes[name]; given && err == nil {
			values, err = r.readAttribute(index, used, vertices.count, types)
		}
		return values
	}
	m.Vertices = gather("POSITION", "VEC3")
	m.Normals = gather("NORMAL", "VEC3")
	m.VertexColours = gather("COLOR_0", "VEC3", "VEC4")
	if resolved.Texture != nil {
		for _, uv := range gather(fmt.Sprint("TEXCOORD_", resolved.uvSet), "VEC2") {
			m.UVs = append(m.UVs, resolved.uvTransform.Mul3x1(uv.Vec2().Vec3(1)).Vec2())
		}
		if m.UVs == nil {
			r.note("a texture is left out, since its mesh does not say how to lay it on")
			resolved.Texture, resolved.AlphaCutoff = nil, 0
		}
	}
	if err != nil {
		return part, err
	}
	m.ComputeBounds()
	return mesh.Part{Mesh: m, Material: resolved.Material, Transform: mgl64.Ident4()}, nil
}

// buildTriangles gives a mesh its triangles, and returns which of the file's vertices each of its own is.
func (r *reader) buildTriangles(m *mesh.Mesh, accessor *integer, mode integer, vertices, trianglesLeft int) (used []int, err error) {
	count, vertexAt := vertices, func(i int) float64 { return float64(i) }
	if accessor != nil {
		indices, err := r.openAccessor(*accessor, "SCALAR")
		if err != nil {
			return nil, err
		}
		count, vertexAt = indices.count, func(i int) float64 { return indices.number(i, 0) }
	}
	if mode == modeTriangles {
		count /= 3
	} else {
		count = max(count-2, 0)
	}
	if count > trianglesLeft {
		return nil, errTriangles
	}
	remapped := make(map[int]int32, min(vertices, count))
	m.Triangles = make([]mesh.Triangle, count)
	for n := range m.Triangles {
		m.Triangles[n].Patch = int32(n)
		for corner, i := range triangleIndices(n, mode) {
			vertex := vertexAt(i)
			if !(vertex >= 0 && vertex < float64(vertices)) {
				return nil, errMalformed("a triangle uses point %v, and there are only %d", vertex, vertices)
			}
			number, known := remapped[int(vertex)]
			if !known {
				number = int32(len(used))
				used = append(used, int(vertex))
				remapped[int(vertex)] = number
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

// readAttribute reads an attribute of the vertices that are used, out of so many.
func (r *reader) readAttribute(accessor integer, used []int, vertices int, types []string) ([]mesh.Vec, error) {
	attribute, err := r.openAccessor(accessor, types...)
	if err != nil {
		return nil, err
	}
	if attribute.count < vertices {
		return nil, errMalformed("accessor %d has %d elements for %d points", accessor, attribute.count, vertices)
	}
	values := make([]mesh.Vec, len(used))
	for i, vertex := range used {
		values[i] = attribute.vec(vertex)
		if !(values[i].LenSqr() < math.MaxFloat64) {
			return nil, errMalformed("accessor %d has a value that is not a number", accessor)
		}
	}
	return values, nil
}
