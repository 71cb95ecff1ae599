package drawing

import (
	"slices"

	"caskfilm/flow/evaluate"
	"caskfilm/flow/property"
	"caskfilm/media/display"
	"caskfilm/media/vector"
)

func penOf(p *property.Set) vector.Stroke {
	return vector.Stroke{
		Width: p.StrokeWidth, Cap: p.StrokeCap, Join: p.StrokeJoin, MiterLimit: p.MiterLimit, Dashes: p.Dash, DashOffset: p.DashOffset,
	}
}

func hasStroke(p *property.Set) bool { return !p.Stroke.None() && p.StrokeWidth > 0 }

// drawnShare is how much of a stroke its trim leaves.
func drawnShare(p *property.Set) float64 {
	return min(max(p.TrimEnd-p.TrimStart, p.TrimStart-p.TrimEnd), 1)
}

// trimmedStroke strokes the part of a path that a node's trim leaves. Dashes stay where they would be on the whole path.
func trimmedStroke(path *vector.Path, p *property.Set, pen vector.Stroke, paint display.Paint) *display.Item {
	switch drawnShare(p) {
	case 0:
		return nil
	case 1:
		return stroked(along(path), pen, paint)
	}
	measure, start, end := path.Measure(), min(p.TrimStart, p.TrimEnd), max(p.TrimStart, p.TrimEnd)
	part := display.Shape{Outline: along(measure.Trim(p.TrimStart, p.TrimEnd, p.TrimOffset)), Stroke: &pen, Paint: paint}
	if len(pen.Dashes) > 0 {
		pen.DashOffset += (start + p.TrimOffset) * measure.Length()
	} else if start >= 0 && end <= 1 {
		part.Trim = &display.Trim{Whole: path, Start: start, End: end, Offset: p.TrimOffset}
	}
	return shape(part)
}

// border is a stroke inside a box or an ellipse.
func border(n *evaluate.Node, edge display.Outline) *display.Item {
	p := n.Properties
	if !hasStroke(p) {
		return nil
	}
	pen, paint, box := penOf(p), p.Stroke.In(n.Box), edge.Bounds()
	pen.Width = min(pen.Width, box.Size().MinSide()/2)
	middle := inset(edge.Box, pen.Width/2)
	if edge.Path != nil {
		middle = ellipse(box.Outset(-pen.Width / 2))
	}
	switch tight := func(radius float64) bool { return radius > 0 && radius <= pen.Width/2 }; {
	case drawnShare(p) < 1 || len(pen.Dashes) > 0:
		if p.Shape == property.Ellipse {
			middle = along(vector.Ellipse(middle.Bounds())) // so that a ring draws on from the top
		}
		return trimmedStroke(pathOf(middle), p, pen, paint)
	case slices.ContainsFunc(edge.Box.Radii[:], tight): // no pen of that width turns so sharply
		ring := vector.Concat(pathOf(edge), pathOf(inset(edge.Box, pen.Width)))
		return filled(display.Outline{Path: ring, Rule: vector.EvenOdd}, paint)
	}
	return stroked(middle, pen, paint)
}
