package raster

// Luma returns the frame's brightness as it stands, before any change of space or grade.
func (f *Frame) Luma() Plane { return f.planes[Y] }

// Chroma returns the two planes of its colour likewise.
func (f *Frame) Chroma() (u, v Plane) { return f.planes[U], f.planes[V] }

// Combine returns a frame whose every plane a function fills from those of two frames of one size.
// Frames that are in the same space stay there. No rows of the planes share memory.
func Combine(from, to *Frame, fill func(out, from, to Plane)) *Frame {
	if from.space != to.space || len(from.grades)+len(to.grades) > 0 {
		from, to = from.Resolved(), to.Resolved()
	}
	if from.Opaque() != to.Opaque() {
		from, to = from.withAlpha(), to.withAlpha()
	}
	return from.mapped(func(i int, plane Plane) Plane {
		out := plane.blank()
		fill(out, plane.strided(), to.planes[i].strided())
		return out
	})
}
