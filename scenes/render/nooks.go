package render

import (
	"math"

	"caskfilm/media/mesh"
)

// nooks keeps some of the ambient light out of corners and from under things, which is what makes them look as if they touch.
// It looks a little way off a surface, and asks whether any solid is nearer to that point than the surface is.
type nooks struct {
	solids []solid
	// cells list the solids near each square metre of ground around the focus.
	cells [nookSide * nookSide][]int32
	focus vec
}

const (
	// nookDepth is how far off the surface it looks.
	nookDepth = 0.4
	// nookSide is the metres each way over which nooks are shaded. They fade out towards that.
	nookSide = 64
	// faintest is how near a solid must be, as a part of that, for its shade to be seen.
	faintest = 0.12
	darkest  = 0.5
)

// solid is a box with rounded edges.
type solid struct {
	// least and most hold every point that is near enough to be shaded by it. The surface that it lies under is not.
	least, most vec
	centre      vec
	axes        [3]vec
	// core is its half size without the rounding.
	core     vec
	rounding float64
	// weight is less for what is too slender to keep out much light.
	weight float64
}

func solidOf(piece *Piece) (s solid) {
	var half mesh.Vec
	for axis, size := range piece.Mesh.Bounds.Size() {
		along := vecOf(piece.Place.Col(axis).Vec3())
		s.axes[axis], half[axis] = along.unit(), math.Sqrt(along.dot(along))*size/2
	}
	thinnest, longest := min(half[0], half[1], half[2]), max(half[0], half[1], half[2])
	if piece.Mesh.Normals != nil {
		s.rounding = thinnest
	}
	middling := half[0] + half[1] + half[2] - thinnest - longest
	s.core, s.weight = vecOf(half).minus(vec{1, 1, 1}.times(s.rounding)), darkest*min(3*middling/nookDepth, 1)
	centre := projected(&piece.Place, vecOf(piece.Mesh.Bounds.Centre()))
	s.centre = vec{centre.x, centre.y, centre.z}
	reach := vec{1, 1, 1}.times((1-faintest)*nookDepth + s.rounding).plus(s.axes[0].abs().times(s.core.x)).plus(s.axes[1].abs().times(s.core.y)).plus(s.axes[2].abs().times(s.core.z))
	s.least, s.most = s.centre.minus(reach), s.centre.plus(reach)
	return s
}

// distance is that from a point to the solid, or nothing or less from inside it.
func (s *solid) distance(from vec) float64 {
	off := from.minus(s.centre)
	x, y, z := math.Abs(off.dot(s.axes[0]))-s.core.x, math.Abs(off.dot(s.axes[1]))-s.core.y, math.Abs(off.dot(s.axes[2]))-s.core.z
	x, y, z = x+math.Abs(x), y+math.Abs(y), z+math.Abs(z) // twice what is outside the core
	return math.Sqrt(x*x+y*y+z*z)/2 - s.rounding
}

// cell returns the column and the row that a point is over, or the nearest.
func (n *nooks) cell(at vec) (column, row int) {
	return int(between(at.x-n.focus.x+nookSide/2, 0, nookSide-1)), int(between(at.z-n.focus.z+nookSide/2, 0, nookSide-1))
}

func (n *nooks) gather(view View) {
	const slightest = 0.2
	n.solids, n.focus = n.solids[:0], vecOf(focusOf(view.Camera))
	for i := range n.cells {
		n.cells[i] = n.cells[i][:0]
	}
	for i := range view.Pieces {
		if piece := &view.Pieces[i]; piece.Mesh.Solid && !piece.Glows {
			if s := solidOf(piece); s.weight >= slightest {
				n.add(s)
			}
		}
	}
}

func (n *nooks) add(s solid) {
	left, back := n.cell(s.least)
	right, front := n.cell(s.most)
	for row := back; row <= front; row++ {
		for cell := row*nookSide + left; cell <= row*nookSide+right; cell++ {
			n.cells[cell] = append(n.cells[cell], int32(len(n.solids)))
		}
	}
	n.solids = append(n.solids, s)
}

// openness is the share of ambient light that reaches a surface.
func (n *nooks) openness(at, normal vec) float64 {
	probe := at.plus(normal.times(nookDepth))
	column, row := n.cell(probe)
	sum := 0.0
	for _, i := range n.cells[row*nookSide+column] {
		s := &n.solids[i]
		if (probe.minus(s.least).signs() | s.most.minus(probe).signs()) < 0 {
			continue
		}
		if near := 1 - s.distance(probe)*(1/nookDepth); near > faintest {
			// A solid that stands clear of the surface lets light in behind it.
			shade := between(near*near, 0, 1) * between(1-s.distance(at)*(0.8/nookDepth), 0, 1) * s.weight
			sum += shade * shade * shade * shade
		}
	}
	if sum == 0 {
		return 1
	}
	off := probe.minus(n.focus)
	fade := between(4-math.Sqrt(off.dot(off))*(8.0/nookSide), 0, 1)
	// Shades add by their fourth powers: two walls darken a corner further, but the seam between two blocks of one hardly shows.
	return 1 - fade*between(math.Sqrt(math.Sqrt(sum)), 0, 0.8)
}
