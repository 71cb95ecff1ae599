package recorder

import (
	"slices"

	"caskfilm/media/display"
	"caskfilm/media/lottie"
	"caskfilm/media/vector"
)

// topology has a letter for each vertex of a path, and one that ends each subpath. A path can be animated only to one with the same.
type topology string

const (
	vertexMark = 'v'
	openMark   = 'o'
	closedMark = 'c'
)

// outline is a path as Lottie has it. Each vertex is six numbers: its place, and its tangents in and out.
type outline struct {
	topology topology
	numbers  []float64
}

const vertexNumbers = 6

func pathOf(o display.Outline) *vector.Path {
	if o.Path != nil {
		return o.Path
	}
	return vector.Rectangle(o.Box.Rect, o.Box.Radii)
}

// outlineOf converts each path once.
func (r *Recorder) outlineOf(path *vector.Path) *outline {
	known := r.outlines[path.Digest()]
	if known == nil {
		known = newOutline(path)
		r.outlines[path.Digest()] = known
	}
	return known
}

func newOutline(path *vector.Path) *outline {
	type vertex struct{ at, in, out vector.Point }
	var marks []byte
	var numbers []float64
	var subpath []vertex
	end := func(mark byte) {
		if len(subpath) == 0 {
			return
		}
		for _, v := range subpath {
			marks = append(marks, vertexMark)
			numbers = append(numbers, v.at.X, v.at.Y, v.in.X, v.in.Y, v.out.X, v.out.Y)
		}
		marks, subpath = append(marks, mark), nil
	}
	for s := range path.Segments() {
		switch last := len(subpath) - 1; s.Verb {
		case vector.MoveTo:
			end(openMark)
			subpath = append(subpath, vertex{at: s.To})
		case vector.LineTo:
			subpath = append(subpath, vertex{at: s.To})
		case vector.CubicTo:
			subpath[last].out = s.Control1.Sub(s.From)
			subpath = append(subpath, vertex{at: s.To, in: s.Control2.Sub(s.To)})
		case vector.Close:
			if last > 0 && s.From.Sub(s.To).Length() < 1e-9 {
				subpath[0].in, subpath = subpath[last].in, subpath[:last]
			}
			end(closedMark)
		}
	}
	end(openMark)
	return &outline{topology: topology(marks), numbers: numbers}
}

// transformed returns the outline's numbers under a map.
func (o *outline) transformed(m vector.Affine) []float64 {
	numbers := make([]float64, 0, len(o.numbers))
	linear := m
	linear.X, linear.Y = 0, 0
	for v := range slices.Chunk(o.numbers, vertexNumbers) {
		at, in, out := m.Apply(vector.Pt(v[0], v[1])), linear.Apply(vector.Pt(v[2], v[3])), linear.Apply(vector.Pt(v[4], v[5]))
		numbers = append(numbers, at.X, at.Y, in.X, in.Y, out.X, out.Y)
	}
	return numbers
}

// fromFirstVertex moves an outline's numbers so that it starts at the origin.
func fromFirstVertex(numbers []float64) []float64 {
	moved := slices.Clone(numbers)
	for v := range slices.Chunk(moved, vertexNumbers) {
		v[0], v[1] = v[0]-numbers[0], v[1]-numbers[1]
	}
	return moved
}

// subpaths fits each subpath of a channel of outlines.
func subpaths(c channel, of topology, tolerance float64) (paths []lottie.Animated[lottie.Bezier]) {
	from, to := 0, 0
	for _, mark := range of {
		if mark == vertexMark {
			to += vertexNumbers
			continue
		}
		paths = append(paths, animated(c.slice(from, to), tolerance, func(numbers []float64) lottie.Bezier {
			path := lottie.Bezier{Closed: mark == closedMark}
			for v := range slices.Chunk(numbers, vertexNumbers) {
				path.Vertices = append(path.Vertices, [2]float64(v[0:2]))
				path.In = append(path.In, [2]float64(v[2:4]))
				path.Out = append(path.Out, [2]float64(v[4:6]))
			}
			return path
		}))
		from = to
	}
	return paths
}
