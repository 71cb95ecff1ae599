package scene

import (
	"slices"

	"caskfilm/media/display"
	"caskfilm/media/raster"
	"caskfilm/media/vector"
)

// Tiles that are drawn one over another leave seams, where each covers a part of a pixel. There are two ways round that.

// maxJoinedSegments is the most segments in all the paths of [JoinedTiles].
const maxJoinedSegments = 500_000

// JoinedTiles repeats what a cell shows of some content, with one path for all the copies of each shape.
// It returns false if the content has more than flat colours, or the paths would be too long.
func JoinedTiles(content *Node, cell vector.Rect, offsets []vector.Point) (*Node, bool) {
	if !content.isFlat() {
		return nil, false
	}
	tile := content.cutTo(cell, vector.Identity)
	if tile.Segments()*len(offsets) > maxJoinedSegments {
		return nil, false
	}
	for outline := range tile.outlines {
		var copies vector.Builder
		for _, offset := range offsets {
			copies.Append(outline.Path, raster.Translation(offset))
		}
		outline.Path = copies.Path()
	}
	return Group(tile), true
}

// AddedTiles repeats any tile. The copies are added to one another, so that two halves of a pixel make a whole.
func AddedTiles(tile *Node, offsets []vector.Point) *Node {
	tiles := Group()
	tiles.Isolated = true
	for _, offset := range offsets {
		placed := Transformed(raster.Translation(offset), tile)
		if len(offsets) > 1 {
			placed.Blend = display.PlusLighter
		}
		tiles.Children = append(tiles.Children, placed)
	}
	return tiles
}

func (n *Node) isFlat() bool {
	if n.Image != nil || n.Mask != nil || n.Blur > 0 || n.Shadow != nil {
		return false
	}
	if n.Shape != nil {
		return n.Shape.Fill.Gradient == nil && n.Shape.Stroke.Gradient == nil
	}
	return !slices.ContainsFunc(n.Children, func(child *Node) bool { return !child.isFlat() })
}

// cutTo returns a flat node as fills that have no transform, and stop at a cell's edges.
func (n *Node) cutTo(cell vector.Rect, parentToCell vector.Affine) *Node {
	m, tolerance := n.Transform.Then(parentToCell), cell.Size().MaxSide()/4000
	cutFill := func(path *vector.Path, rule vector.FillRule) Outline {
		if bounds := m.Bounds(path.Bounds()); bounds.Intersect(cell) == bounds { // it keeps its curves
			return Outline{Path: path.Transformed(m), Rule: rule}
		}
		var polygons vector.Polygons
		path.Flatten(&polygons, m, tolerance)
		return Outline{Path: cutPolygons(&polygons, cell), Rule: rule}
	}
	cut := &Node{Name: n.Name, Transform: vector.Identity, Opacity: n.Opacity, Blend: n.Blend, Isolated: n.Isolated}
	if n.Clip != nil {
		cut.Clip = new(cutFill(n.Clip.Path, n.Clip.Rule))
	}
	for _, layer := range n.Shape.layers() {
		shape := Shape{Fill: layer.Paint}
		if layer.Stroke == nil {
			shape.Outline = cutFill(layer.Path, layer.Rule)
		} else {
			var polygons vector.Polygons
			new(vector.Stroker).Outline(&polygons, layer.Path, *layer.Stroke, m, tolerance)
			shape.Path = cutPolygons(&polygons, cell)
		}
		cut.Children = append(cut.Children, NewShape(shape))
	}
	for _, child := range n.Children {
		cut.Children = append(cut.Children, child.cutTo(cell, m))
	}
	return cut
}

// cutPolygons is Sutherland and Hodgman's clipping.
func cutPolygons(polygons *vector.Polygons, cell vector.Rect) *vector.Path {
	var cut vector.Builder
	for points := range polygons.All() {
		points = keepInside(points, func(p vector.Point) float64 { return p.X - cell.Min.X })
		points = keepInside(points, func(p vector.Point) float64 { return cell.Max.X - p.X })
		points = keepInside(points, func(p vector.Point) float64 { return p.Y - cell.Min.Y })
		points = keepInside(points, func(p vector.Point) float64 { return cell.Max.Y - p.Y })
		if len(points) > 2 {
			cut.Append(vector.Polyline(points, true), vector.Identity)
		}
	}
	return cut.Path()
}

// keepInside returns the part of a polygon that is on one side of a line, given how far inside that a point is.
func keepInside(points []vector.Point, depth func(vector.Point) float64) (kept []vector.Point) {
	for i, from := range points {
		to := points[(i+1)%len(points)]
		before, after := depth(from), depth(to)
		if before >= 0 {
			kept = append(kept, from)
		}
		if before*after < 0 {
			kept = append(kept, from.Add(to.Sub(from).Times(before/(before-after))))
		}
	}
	return kept
}

// outlines yields those of its shapes and its clips.
func (n *Node) outlines(yield func(*Outline) bool) {
	if n.Shape != nil && !yield(&n.Shape.Outline) || n.Clip != nil && !yield(n.Clip) {
		return
	}
	for _, child := range n.Children {
		for outline := range child.outlines {
			if !yield(outline) {
				return
			}
		}
	}
}

// Segments returns how many its shapes and its clips have in all.
func (n *Node) Segments() (count int) {
	for outline := range n.outlines {
		for range outline.Path.Segments() {
			count++
		}
	}
	return count
}
