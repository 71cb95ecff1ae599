package svg

import (
	"math"

	"caskfilm/media/display"
	"caskfilm/media/raster"
	"caskfilm/media/svg/dom"
	"caskfilm/media/svg/scene"
	"caskfilm/media/svg/syntax"
	"caskfilm/media/vector"
)

// maxPatternNodes is the most nodes in all the tiles that fill one shape.
const maxPatternNodes = 200_000

// pattern returns the tiles that cover an area.
func (r reader) pattern(e *dom.Element, user *style, box, area vector.Rect) *scene.Node {
	if !r.enter(e) {
		return nil
	}
	defer r.leave(e)
	attributes, content := r.template(e)
	tile := spaceOf(attributes["patternUnits"], user, box).region(attributes, vector.Rect{})
	toUser, _ := user.parseTransform(attributes["patternTransform"])
	if tile.Empty() || !display.Drawable(toUser) {
		return nil
	}
	cell := vector.Rect{Max: tile.Size()}
	toCell := contentToUser(attributes["patternContentUnits"], vector.Rect{Max: box.Size()})
	if view, ok := syntax.ParseViewBox(attributes["viewBox"]); ok {
		toCell = syntax.FitView(view, cell, attributes["preserveAspectRatio"])
	}
	inCell := scene.Tidy(scene.Transformed(toCell, r.children(content, r.styleFor(content, user))))
	one := scene.Tidy(scene.Clipped(inCell, scene.RectangleOutline(cell)))
	if one == nil {
		return nil
	}

	const slack = 1e-4 // a tile that only touches the area is not needed
	needed := toUser.Inverse().Then(raster.RectToRect(tile, raster.Unit)).Bounds(area).Outset(-slack)
	first := vector.Pt(math.Floor(needed.Min.X), math.Floor(needed.Min.Y))
	columns, rows := math.Ceil(needed.Max.X)-first.X, math.Ceil(needed.Max.Y)-first.Y
	nodes := max(columns, 1) * max(rows, 1) * float64(one.Count())
	if !(nodes <= maxPatternNodes) {
		r.omit(Undrawn, "%s, whose tiles have more than %d shapes in all", e, maxPatternNodes)
		return nil
	}
	if !r.spend(int(nodes)) {
		return nil
	}
	var offsets []vector.Point
	for row := range int(rows) {
		for column := range int(columns) {
			offsets = append(offsets, tile.At(first.Add(vector.Pt(float64(column), float64(row)))))
		}
	}
	tiles := scene.Transformed(toUser, r.tiles(inCell, cell, offsets))
	tiles.Tiled = len(offsets) > 1
	return tiles
}

// tiles repeats what a cell shows of some content.
func (r reader) tiles(content *scene.Node, cell vector.Rect, offsets []vector.Point) *scene.Node {
	const segmentsPerElement = 4
	if len(offsets) > 1 {
		if joined, ok := scene.JoinedTiles(content, cell, offsets); ok && r.spend(joined.Segments()/segmentsPerElement) {
			return joined
		}
	}
	return scene.AddedTiles(scene.Tidy(scene.Clipped(content, scene.RectangleOutline(cell))), offsets)
}
