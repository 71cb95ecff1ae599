package drawing

import (
	"cmp"
	"math"

	"caskfilm/flow/evaluate"
	"caskfilm/flow/property"
	"caskfilm/media/display"
	"caskfilm/media/vector"
)

func (s *sample) path(n *evaluate.Node) *display.Item {
	if n.Path.Empty() {
		return nil
	}
	p := n.Properties
	line := p.Stroke
	var inside *display.Item
	if !evaluate.IsLine(p) {
		inside = filled(outlineOf(n), p.Fill.In(n.Box))
	} else if line.None() {
		line = p.Fill
	}
	if line.None() {
		return stack(inside, sketch(n, n.Path, n.Box, 0.75*p.StrokeWidth))
	}
	paint := line.In(n.Box.Outset(p.StrokeWidth / 2))
	if p.PathShape == property.Arrow {
		return arrow(n, paint)
	}
	return stack(inside, trimmedStroke(n.Path, p, penOf(p), paint))
}

// sketch lets a shape with no stroke draw on all the same, in a thin line of its fill that fades as it closes.
func sketch(n *evaluate.Node, path *vector.Path, box vector.Rect, width float64) *display.Item {
	p := n.Properties
	if drawnShare(p) == 1 {
		return nil
	}
	const fadeOver = 0.15
	pen := vector.Stroke{Width: width, Cap: vector.RoundCap, Join: vector.RoundJoin}
	return faded(trimmedStroke(path, p, pen, n.Resting().Fill.In(box)), (1-drawnShare(p))/fadeOver)
}

// arrow has its head at the end of what its trim leaves.
func arrow(n *evaluate.Node, paint display.Paint) *display.Item {
	p, measure := n.Properties, n.Path.Measure()
	if drawnShare(p) == 0 {
		return nil
	}
	end := max(p.TrimStart, p.TrimEnd) + p.TrimOffset
	tip, direction := measure.At((end - math.Ceil(end) + 1) * measure.Length())
	side := min(cmp.Or(p.HeadSize, 10+3*p.StrokeWidth), drawnShare(p)*measure.Length())
	const sin, cos = 0.6, 0.8
	back, out := direction.Times(-side*cos), vector.Pt(direction.Y, -direction.X).Times(side*sin)
	head := vector.Polyline([]vector.Point{tip.Add(back).Add(out), tip, tip.Add(back).Sub(out)}, false)
	pen := penOf(p)
	if len(pen.Dashes) == 0 { // as one shape, the two do not darken where they overlap
		return stroked(along(vector.Concat(measure.Trim(p.TrimStart, p.TrimEnd, p.TrimOffset), head)), pen, paint)
	}
	shaft := trimmedStroke(n.Path, p, pen, paint)
	pen.Dashes = nil
	return stack(shaft, stroked(along(head), pen, paint))
}
