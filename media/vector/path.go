// Package vector is the geometry of paths: reading, measuring, trimming, dashing, stroking and morphing them. It touches no pixel.
package vector

import (
	"crypto/sha256"
	"encoding/binary"
	"iter"
	"math"
	"slices"
	"sync"
	"sync/atomic"

	"caskfilm/media/raster"
)

type (
	// Point is a place or a size.
	Point = raster.Point
	// Rect is an upright rectangle.
	Rect = raster.Rect
	// Affine moves, scales, turns and skews.
	Affine = raster.Affine
)

// Identity is the map that changes nothing.
var Identity = Affine{XX: 1, YY: 1}

// Verb is one step of a path.
type Verb uint8

// MoveTo and LineTo take one point, CubicTo three, and Close none.
const (
	MoveTo Verb = iota
	LineTo
	CubicTo
	Close
)

// Path is lines and cubic curves. It never changes once it is built, so it is shared by pointer. A nil path is empty.
type Path struct {
	// Every subpath is a MoveTo and at least one more verb.
	verbs  []Verb
	points []Point

	bounds    lazy[Rect]
	digest    lazy[Digest]
	measure   lazy[*Measure]
	lastMorph atomic.Pointer[morph]
}

// lazy is a value that is worked out when it is first needed.
type lazy[T any] struct {
	once  sync.Once
	value T
}

func (l *lazy[T]) get(compute func() T) T {
	l.once.Do(func() { l.value = compute() })
	return l.value
}

// Empty reports whether the path has no segments.
func (p *Path) Empty() bool { return p == nil || len(p.verbs) == 0 }

// Segments yields the path's steps in order.
func (p *Path) Segments() iter.Seq[Segment] {
	return func(yield func(Segment) bool) {
		if p == nil {
			return
		}
		var start, at Point
		points := p.points
		for _, verb := range p.verbs {
			s := Segment{Verb: verb, From: at}
			switch verb {
			case MoveTo:
				start = points[0]
				s.From, s.To, points = start, start, points[1:]
			case LineTo:
				s.To, points = points[0], points[1:]
			case CubicTo:
				s.Control1, s.Control2, s.To, points = points[0], points[1], points[2], points[3:]
			case Close:
				s.To = start
			}
			if !yield(s) {
				return
			}
			at = s.To
		}
	}
}

// Bounds returns the least upright rectangle that holds the path itself, whatever its control points do.
func (p *Path) Bounds() Rect {
	if p.Empty() {
		return Rect{}
	}
	return p.bounds.get(func() Rect {
		box := raster.BoundingBox(p.points[0])
		for s := range p.Segments() {
			box = extend(box, s.To)
			if s.Verb == CubicTo {
				box = s.cubic().extendByExtremes(box)
			}
		}
		return box
	})
}

// Digest names a path by its content.
type Digest [sha256.Size]byte

// Digest is the same for paths with the same verbs and points. An empty path's is zero.
func (p *Path) Digest() Digest {
	if p.Empty() {
		return Digest{}
	}
	return p.digest.get(func() Digest {
		data := make([]byte, 0, 8+len(p.verbs)+16*len(p.points))
		data = binary.LittleEndian.AppendUint64(data, uint64(len(p.verbs)))
		for _, verb := range p.verbs {
			data = append(data, byte(verb))
		}
		for _, point := range p.points {
			data = binary.LittleEndian.AppendUint64(data, math.Float64bits(point.X))
			data = binary.LittleEndian.AppendUint64(data, math.Float64bits(point.Y))
		}
		return sha256.Sum256(data)
	})
}

// Transformed returns the path under a map.
func (p *Path) Transformed(m Affine) *Path {
	if p.Empty() || m == Identity {
		return p
	}
	points := make([]Point, len(p.points))
	for i, point := range p.points {
		points[i] = m.Apply(point)
	}
	return &Path{verbs: p.verbs, points: points}
}

// Reversed returns the path as it is drawn from its end to its start. A closed subpath keeps its starting point.
func (p *Path) Reversed() *Path {
	var b Builder
	inside, closed := false, false
	for _, s := range slices.Backward(slices.Collect(p.Segments())) {
		if !inside {
			b.MoveTo(s.To)
			inside, closed = true, s.Verb == Close
		}
		switch {
		case s.Verb == MoveTo:
			if closed {
				b.Close()
			}
			inside = false
		case s.Verb == CubicTo:
			b.CubicTo(s.Control2, s.Control1, s.From)
		case s.Verb == LineTo || s.From != s.To:
			b.LineTo(s.From)
		}
	}
	return b.Path()
}

// Concat joins paths into one that has the subpaths of them all.
func Concat(paths ...*Path) *Path {
	var b Builder
	for _, p := range paths {
		b.Append(p, Identity)
	}
	return b.Path()
}
