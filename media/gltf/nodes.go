package gltf

import (
	"cmp"

	"github.com/go-gl/mathgl/mgl64"

	"caskfilm/media/mesh"
)

var errTriangles = errLimit("it has over %d triangles, which is the limit; simplify it in a 3D program", MaxTriangles)

// addNodes adds the mesh of every node in the model's scene.
func (r *reader) addNodes() error {
	order, matrices, err := r.walk()
	if err != nil {
		return err
	}
	r.Bounds = mesh.BoundsOf()
	for _, index := range order {
		n, world := r.Nodes[index], matrices[index]
		if n.Mesh != nil && n.Skin != nil {
			world, err = r.bindPose(*n.Skin, matrices)
		}
		if n.Mesh != nil && err == nil {
			err = r.addMesh(*n.Mesh, world)
		}
		if err != nil {
			return err
		}
	}
	const maxCoordinate = 1e9
	switch size := r.Bounds.Size().Len(); {
	case r.Triangles == 0:
		return errMalformed("it has no triangles to show")
	case !(size > 0 && r.Bounds.Min.Len() < maxCoordinate && size < maxCoordinate):
		return errMalformed("its points are all in one place, or are not usable numbers")
	}
	return nil
}

// roots returns the nodes at the top of the model's scene. With no scene, they are all that have no parent.
func (r *reader) roots() (roots []integer, err error) {
	if len(r.Scenes) > 0 {
		scene, err := lookup(r.Scenes, "scene", r.Scene)
		return scene.Nodes, err
	}
	children := map[integer]bool{}
	for _, n := range r.Nodes {
		for _, child := range n.Children {
			children[child] = true
		}
	}
	for index := range integer(len(r.Nodes)) {
		if !children[index] {
			roots = append(roots, index)
		}
	}
	return roots, nil
}

// walk returns the scene's nodes, parents first, and each one's world matrix.
func (r *reader) walk() (order []integer, matrices map[integer]mgl64.Mat4, err error) {
	matrices = map[integer]mgl64.Mat4{}
	visit := func(nodes []integer, from mgl64.Mat4) error {
		for _, index := range nodes {
			n, err := lookup(r.Nodes, "node", index)
			if err != nil {
				return err
			}
			if _, again := matrices[index]; again {
				return errMalformed("node %d has two parents, or is its own ancestor", index)
			}
			order = append(order, index)
			matrices[index] = from.Mul4(n.transform())
		}
		return nil
	}
	roots, err := r.roots()
	if err != nil {
		return nil, nil, err
	}
	err = visit(roots, mgl64.Ident4())
	for i := 0; i < len(order) && err == nil; i++ {
		err = visit(r.Nodes[order[i]].Children, matrices[order[i]])
	}
	return order, matrices, err
}

func (n node) transform() mgl64.Mat4 {
	if n.Matrix != nil {
		return affine(*n.Matrix)
	}
	move := cmp.Or(n.Translation, &[3]float64{})
	turn := cmp.Or(n.Rotation, &[4]float64{3: 1})
	scale := cmp.Or(n.Scale, &[3]float64{1, 1, 1})
	rotation := mgl64.Quat{V: mgl64.Vec3(turn[:3]), W: turn[3]}.Normalize()
	return mgl64.Translate3D(move[0], move[1], move[2]).Mul4(rotation.Mat4()).Mul4(mgl64.Scale3D(scale[0], scale[1], scale[2]))
}

// affine gives a matrix the last row that the format requires.
func affine(m mgl64.Mat4) mgl64.Mat4 {
	m.SetRow(3, mgl64.Vec4{3: 1})
	return m
}

// bindPose places a skinned mesh, which goes by its joints and not its node. At rest all joints agree, so the first will do.
func (r *reader) bindPose(index integer, places map[integer]mgl64.Mat4) (mgl64.Mat4, error) {
	r.note("its skeleton is not used, so it has the pose that it was modelled in")
	s, err := lookup(r.Skins, "skin", index)
	if err != nil {
		return mgl64.Mat4{}, err
	}
	if len(s.Joints) == 0 {
		return mgl64.Mat4{}, errMalformed("skin %d has no joints", index)
	}
	joint := cmp.Or(places[s.Joints[0]], mgl64.Ident4())
	if s.InverseBindMatrices == nil {
		return joint, nil
	}
	matrices, err := r.openAccessor(*s.InverseBindMatrices, "MAT4")
	if err != nil {
		return joint, err
	}
	var inverse mgl64.Mat4
	for i := range inverse {
		inverse[i] = matrices.number(0, i)
	}
	return joint.Mul4(affine(inverse)), nil
}

func (r *reader) addMesh(index integer, world mgl64.Mat4) error {
	if world.Det() == 0 { // a scale of nothing is how a node is hidden
		return nil
	}
	parts, err := r.mesh(index)
	for _, part := range mesh.Transformed(parts, world) {
		r.Parts = append(r.Parts, part)
		r.Triangles += len(part.Mesh.Triangles)
		if r.Triangles > MaxTriangles {
			return errTriangles
		}
		if len(r.Parts) > MaxParts {
			return errLimit("it has over %d parts, which is the limit; join its meshes in a 3D program", MaxParts)
		}
		for _, vertex := range part.Mesh.Vertices {
			r.Bounds = r.Bounds.Including(mgl64.TransformCoordinate(vertex, world))
		}
	}
	return err
}
