package render

import (
	"math"

	"caskfilm/media/mesh"
)

// ambientOcclusion finds a surface's ambient occlusion. That darkens corners and the ground under things, so that they seem to touch.
// It probes a little way off a surface, and asks whether any occluder is nearer to that point than the surface is.
type ambientOcclusion struct {
	occluders []occluder
	// cells list the occluders near each square metre of ground around the focus.
	cells [occlusionGridSide * occlusionGridSide][]int32
	focus vec
}

const (
	// occlusionRadius is how far off the surface the probe is, in metres.
	occlusionRadius = 0.4
	// occlusionGridSide is the metres each way that have occlusion. It fades out towards the edge.
	occlusionGridSide = 64
	// minOcclusion is how near an occluder must be, as a part of the radius, to have a visible effect.
	minOcclusion      = 0.12
	maxOccluderWeight = 0.5
)

// occluder is a box with rounded edges.
type occluder struct {
	// boundsMin and boundsMax hold every probe that it can affect.
	boundsMin, boundsMax vec
	centre               vec
	axes                 [3]vec
	// halfSize leaves out the radius of the edges.
	halfSize vec
	radius   float64
	// weight is less for what is too slender to keep out much light.
	weight float64
}

func newOccluder(object *Object) (o occluder) {
	var half mesh.Vec
	for axis, size := range object.Mesh.Bounds.Size() {
		along := vecOf(object.Transform.Col(axis).Vec3())
		o.axes[axis] = along.normalize()
		half[axis] = math.Sqrt(along.dot(along)) * size / 2
	}
	thinnest, longest := min(half[0], half[1], half[2]), max(half[0], half[1], half[2])
	if object.Mesh.Normals != nil {
		o.radius = thinnest
	}
	middling := half[0] + half[1] + half[2] - thinnest - longest
	o.halfSize = vecOf(half).sub(vec{1, 1, 1}.scale(o.radius))
	o.weight = maxOccluderWeight * min(3*middling/occlusionRadius, 1)
	centre := transformPoint(&object.Transform, vecOf(object.Mesh.Bounds.Centre()))
	o.centre = vec{centre.x, centre.y, centre.z}
	reach := vec{1, 1, 1}.scale((1-minOcclusion)*occlusionRadius + o.radius)
	reach = reach.add(o.axes[0].abs().scale(o.halfSize.x))
	reach = reach.add(o.axes[1].abs().scale(o.halfSize.y))
	reach = reach.add(o.axes[2].abs().scale(o.halfSize.z))
	o.boundsMin, o.boundsMax = o.centre.sub(reach), o.centre.add(reach)
	return o
}

// distance is that from a point to the occluder. Inside, it is 0 or less.
func (o *occluder) distance(from vec) float64 {
	off := from.sub(o.centre)
	x := math.Abs(off.dot(o.axes[0])) - o.halfSize.x
	y := math.Abs(off.dot(o.axes[1])) - o.halfSize.y
	z := math.Abs(off.dot(o.axes[2])) - o.halfSize.z
	x, y, z = x+math.Abs(x), y+math.Abs(y), z+math.Abs(z) // twice what is outside the inner box
	return math.Sqrt(x*x+y*y+z*z)/2 - o.radius
}

// cell returns the column and the row that a point is over, or the nearest.
func (ao *ambientOcclusion) cell(at vec) (column, row int) {
	column = int(clamp(at.x-ao.focus.x+occlusionGridSide/2, 0, occlusionGridSide-1))
	row = int(clamp(at.z-ao.focus.z+occlusionGridSide/2, 0, occlusionGridSide-1))
	return column, row
}

func (ao *ambientOcclusion) collectOccluders(view View) {
	const minWeight = 0.2
	ao.occluders, ao.focus = ao.occluders[:0], vecOf(focusOf(view.Camera))
	for i := range ao.cells {
		ao.cells[i] = ao.cells[i][:0]
	}
	for i := range view.Objects {
		if object := &view.Objects[i]; object.Mesh.Solid && !object.Unlit {
			if o := newOccluder(object); o.weight >= minWeight {
				ao.add(o)
			}
		}
	}
}

func (ao *ambientOcclusion) add(o occluder) {
	left, back := ao.cell(o.boundsMin)
	right, front := ao.cell(o.boundsMax)
	for row := back; row <= front; row++ {
		for cell := row*occlusionGridSide + left; cell <= row*occlusionGridSide+right; cell++ {
			ao.cells[cell] = append(ao.cells[cell], int32(len(ao.occluders)))
		}
	}
	ao.occluders = append(ao.occluders, o)
}

// visibility is the share of ambient light that reaches a surface.
func (ao *ambientOcclusion) visibility(at, normal vec) float64 {
	probe := at.add(normal.scale(occlusionRadius))
	column, row := ao.cell(probe)
	sum := 0.0
	for _, i := range ao.cells[row*occlusionGridSide+column] {
		o := &ao.occluders[i]
		if (probe.sub(o.boundsMin).signBits() | o.boundsMax.sub(probe).signBits()) < 0 {
			continue
		}
		if near := 1 - o.distance(probe)*(1/occlusionRadius); near > minOcclusion {
			// An occluder that stands clear of the surface lets light in behind it.
			shade := clamp(near*near, 0, 1) * clamp(1-o.distance(at)*(0.8/occlusionRadius), 0, 1) * o.weight
			sum += shade * shade * shade * shade
		}
	}
	if sum == 0 {
		return 1
	}
	off := probe.sub(ao.focus)
	fade := clamp(4-math.Sqrt(off.dot(off))*(8.0/occlusionGridSide), 0, 1)
	// Occluders add by their fourth powers: two walls darken a corner further, but the seam between two blocks of one hardly shows.
	return 1 - fade*clamp(math.Sqrt(math.Sqrt(sum)), 0, 0.8)
}
