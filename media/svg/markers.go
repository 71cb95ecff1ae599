package svg

import (
	"math"

	"caskfilm/media/raster"
	"caskfilm/media/svg/dom"
	"caskfilm/media/svg/scene"
	"caskfilm/media/svg/syntax"
	"caskfilm/media/vector"
)

// vertex is where a marker goes, with the directions in which the path comes and leaves. Either may be zero.
type vertex struct{ at, in, out vector.Point }

// markers returns nil for a shape with none.
func (r reader) markers(outline scene.Outline, s *style) *scene.Node {
	if s.markerStart == "" && s.markerMid == "" && s.markerEnd == "" || outline.Form != scene.FreeForm {
		return nil
	}
	start, mid, end := r.findNamed(s.markerStart, "marker"), r.findNamed(s.markerMid, "marker"), r.findNamed(s.markerEnd, "marker")
	vertices := verticesOf(outline.Path)
	nodes := []*scene.Node{r.marker(start, s, vertices[0], true)}
	for _, v := range vertices[1:max(len(vertices)-1, 1)] {
		nodes = append(nodes, r.marker(mid, s, v, false))
	}
	return scene.Group(append(nodes, r.marker(end, s, vertices[len(vertices)-1], false))...)
}

func verticesOf(path *vector.Path) (vertices []vertex) {
	first := 0
	for segment := range path.Segments() {
		if segment.Verb == vector.MoveTo {
			first = len(vertices)
			vertices = append(vertices, vertex{at: segment.To})
			continue
		}
		last := &vertices[len(vertices)-1]
		next := vertex{at: segment.To, in: segment.To.Sub(last.at)}
		last.out = next.in
		if segment.Verb == vector.CubicTo {
			last.out = firstNonZero(segment.Control1.Sub(last.at), segment.Control2.Sub(last.at), next.in)
			next.in = firstNonZero(segment.To.Sub(segment.Control2), segment.To.Sub(segment.Control1), next.in)
		}
		if segment.Verb == vector.Close {
			vertices[first].in, next.out = next.in, vertices[first].out
		}
		vertices = append(vertices, next)
	}
	return vertices
}

func firstNonZero(directions ...vector.Point) vector.Point {
	for _, direction := range directions {
		if direction.Length() > 0 {
			return direction
		}
	}
	return vector.Point{}
}

// degrees returns the direction midway between the two.
func (v vertex) degrees() float64 {
	in, out := degreesOf(firstNonZero(v.in, v.out)), degreesOf(firstNonZero(v.out, v.in))
	return in + math.Remainder(out-in, 360)/2
}

func degreesOf(direction vector.Point) float64 {
	return math.Atan2(direction.Y, direction.X) * 180 / math.Pi
}

func (r reader) marker(e *dom.Element, on *style, v vertex, isStart bool) *scene.Node {
	if e == nil || !r.enter(e) {
		return nil
	}
	defer r.leave(e)
	const usualSide = 3
	s, attributes := r.styleFor(e, on), e.Attributes
	port := vector.Rect{Max: vector.Pt(
		s.lengthOr(attributes["markerWidth"], s.viewport.X, usualSide), s.lengthOr(attributes["markerHeight"], s.viewport.Y, usualSide),
	)}
	reference := s.point(attributes, "refX", "refY")
	if view, ok := syntax.ParseViewBox(attributes["viewBox"]); ok {
		reference = syntax.FitView(view, port, attributes["preserveAspectRatio"]).Apply(reference)
	}
	degrees, _ := syntax.ParseDegrees(attributes["orient"])
	if orient := attributes["orient"]; orient == "auto-start-reverse" && isStart {
		degrees = v.degrees() + 180
	} else if orient == "auto" || orient == "auto-start-reverse" {
		degrees = v.degrees()
	}
	scale := on.pen.Width
	if attributes["markerUnits"] == "userSpaceOnUse" {
		scale = 1
	}
	m := raster.ScaleRotate(reference, vector.Pt(scale, scale), degrees).Then(raster.Translation(v.at.Sub(reference)))
	return scene.Transformed(m, r.viewport(e, s, port))
}
