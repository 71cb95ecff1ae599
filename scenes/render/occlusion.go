package render

import (
	"math"

	"caskfilm/media/mesh"
)

// ambientOcclusion keeps some of the ambient light out of corners and from under things, which is what makes them look as if they touch.
// It looks a little way off a surface, and asks whether any solid is nearer to that point than the surface is.
type ambientOcclusion struct {
	occluders []occluder
	// cells list the solids near each square metre of ground around the focus.
	cells [occlusionGridSide * occlusionGridSide][]int32
	focus vec
}

const (
	// occlusionRadius is how far off the surface it looks.
	occlusionRadius = 0.4
	// occlusionGridSide is the metres each way over which nooks are shaded. They fade out towards that.
	occlusionGridSide = 64
	// minOcclusion is how near a solid must be, as a part of that, for its shade to be seen.
	minOcclusion      = 0.12
	maxOccluderWeight = 0.5
)

// occluder is a box with rounded edges.
type occluder struct {
	// boundsMin and most hold every point that is near enough to be shaded by it. The surface that it lies under is not.
	boundsMin, boundsMax vec
	centre               vec
	axes                 [3]vec
	// halfSize is its half size without the rounding.
	halfSize vec
	radius   float64
	// weight is less for what is too slender to keep out much light.
	weight float64
}

func newOccluder(piece *Object) (s occluder) {
	var half mesh.Vec
	for axis, size := range piece.Mesh.Bounds.Size() {
		along := vecOf(piece.Transform.Col(axis).Vec3())
		s.axes[axis], half[axis] = along.normalize(), math.Sqrt(along.dot(along))*size/2
	}
	thinnest, longest := min(half[0], half[1], half[2]), max(half[0], half[1], half[2])
	if piece.Mesh.Normals != nil {
		s.radius = thinnest
	}
	middling := half[0] + half[1] + half[2] - thinnest - longest
	s.halfSize, s.weight = vecOf(half).sub(vec{1, 1, 1}.scale(s.radius)), maxOccluderWeight*min(3*middling/occlusionRadius, 1)
	centre := transformPoint(&piece.Transform, vecOf(piece.Mesh.Bounds.Centre()))
	s.centre = vec{centre.x, centre.y, centre.z}
	reach := vec{1, 1, 1}.scale((1-minOcclusion)*occlusionRadius + s.radius).add(s.axes[0].abs().scale(s.halfSize.x)).add(s.axes[1].abs().scale(s.halfSize.y)).add(s.axes[2].abs().scale(s.halfSize.z))
	s.boundsMin, s.boundsMax = s.centre.sub(reach), s.centre.add(reach)
	return s
}

// distance is that from a point to the solid, or nothing or less from inside it.
func (s *occluder) distance(from vec) float64 {
	off := from.sub(s.centre)
	x, y, z := math.Abs(off.dot(s.axes[0]))-s.halfSize.x, math.Abs(off.dot(s.axes[1]))-s.halfSize.y, math.Abs(off.dot(s.axes[2]))-s.halfSize.z
	x, y, z = x+math.Abs(x), y+math.Abs(y), z+math.Abs(z) // twice what is outside the core
	return math.Sqrt(x*x+y*y+z*z)/2 - s.radius
}

// cell returns the column and the row that a point is over, or the nearest.
func (n *ambientOcclusion) cell(at vec) (column, row int) {
	return int(clamp(at.x-n.focus.x+occlusionGridSide/2, 0, occlusionGridSide-1)), int(clamp(at.z-n.focus.z+occlusionGridSide/2, 0, occlusionGridSide-1))
}

func (n *ambientOcclusion) collectOccluders(view View) {
	const slightest = 0.2
	n.occluders, n.focus = n.occluders[:0], vecOf(focusOf(view.Camera))
	for i := range n.cells {
		n.cells[i] = n.cells[i][:0]
	}
	for i := range view.Objects {
		if piece := &view.Objects[i]; piece.Mesh.Solid && !piece.Unlit {
			if s := newOccluder(piece); s.weight >= slightest {
				n.add(s)
			}
		}
	}
}

func (n *ambientOcclusion) add(s occluder) {
	left, back := n.cell(s.boundsMin)
	right, front := n.cell(s.boundsMax)
	for row := back; row <= front; row++ {
		for cell := row*occlusionGridSide + left; cell <= row*occlusionGridSide+right; cell++ {
			n.cells[cell] = append(n.cells[cell], int32(len(n.occluders)))
		}
	}
	n.occluders = append(n.occluders, s)
}

// visibility is the share of ambient light that reaches a surface.
func (n *ambientOcclusion) visibility(at, normal vec) float64 {
	probe := at.add(normal.scale(occlusionRadius))
	column, row := n.cell(probe)
	sum := 0.0
	for _, i := range n.cells[row*occlusionGridSide+column] {
		s := &n.occluders[i]
		if (probe.sub(s.boundsMin).signBits() | s.boundsMax.sub(probe).signBits()) < 0 {
			continue
		}
		if near := 1 - s.distance(probe)*(1/occlusionRadius); near > minOcclusion {
			// A solid that stands clear of the surface lets light in behind it.
			shade := clamp(near*near, 0, 1) * clamp(1-s.distance(at)*(0.8/occlusionRadius), 0, 1) * s.weight
			sum += shade * shade * shade * shade
		}
	}
	if sum == 0 {
		return 1
	}
	off := probe.sub(n.focus)
	fade := clamp(4-math.Sqrt(off.dot(off))*(8.0/occlusionGridSide), 0, 1)
	// Shades add by their fourth powers: two walls darken a corner further, but the seam between two blocks of one hardly shows.
	return 1 - fade*clamp(math.Sqrt(math.Sqrt(sum)), 0, 0.8)
}
