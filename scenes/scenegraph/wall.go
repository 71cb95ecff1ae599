package scenegraph

import (
	"cmp"
	"slices"

	"caskfilm/media/draw"
	"caskfilm/media/mesh"
	"caskfilm/media/raster"
	"caskfilm/scenes"
)

var trimColour = scenes.Hex(0xf0ede6)

// wallParts builds a wall of blocks around its openings, and frames them.
func wallParts(size mesh.Vec, openings []scenes.Opening, colour draw.Colour) (parts []mesh.Part) {
	block := func(face raster.Rect, depth float64, colour draw.Colour) {
		if !face.Empty() {
			transform := mesh.ScaleTranslate(mesh.Vec{face.Size().X, face.Size().Y, depth}, mesh.Vec{face.Centre().X, face.Min.Y, 0})
			parts = append(parts, mesh.Part{Mesh: mesh.Cube, Material: mesh.Material{Colour: colour.RGB()}, Transform: transform})
		}
	}
	var holes []raster.Rect
	for _, opening := range openings {
		holes = append(holes, opening.Hole())
	}
	for _, face := range subtractHoles(rect(-size.X()/2, 0, size.X()/2, size.Y()), holes) {
		block(face, size.Z(), colour)
	}
	const frame, bar, proud = 0.06, 0.035, 0.04
	for i, hole := range holes {
		inner := hole.Outset(-frame)
		block(rect(hole.Min.X, hole.Min.Y, inner.Min.X, inner.Max.Y), size.Z()+proud, trimColour)
		block(rect(inner.Max.X, hole.Min.Y, hole.Max.X, inner.Max.Y), size.Z()+proud, trimColour)
		block(rect(hole.Min.X, inner.Max.Y, hole.Max.X, hole.Max.Y), size.Z()+proud, trimColour)
		if middle := inner.At(raster.Point{X: 0.5, Y: 0.68}); openings[i].Kind == scenes.Window {
			block(rect(inner.Min.X, hole.Min.Y, inner.Max.X, inner.Min.Y), size.Z()+proud, trimColour)
			block(rect(middle.X-bar/2, inner.Min.Y, middle.X+bar/2, inner.Max.Y), bar, trimColour)
			block(rect(inner.Min.X, middle.Y-bar/2, inner.Max.X, middle.Y+bar/2), bar*0.8, trimColour)
		}
	}
	return parts
}

func rect(left, bottom, right, top float64) raster.Rect {
	return raster.Rect{Min: raster.Point{X: left, Y: bottom}, Max: raster.Point{X: right, Y: top}}
}

// subtractHoles divides what is left of a face around some holes into rectangles.
// Each is as wide as it can be, since the renderer goes by rows.
func subtractHoles(face raster.Rect, holes []raster.Rect) (blocks []raster.Rect) {
	levels := []float64{face.Min.Y, face.Max.Y}
	for _, hole := range holes {
		levels = append(levels, hole.Min.Y, hole.Max.Y)
	}
	slices.Sort(levels)
	holes = slices.SortedFunc(slices.Values(holes), func(a, b raster.Rect) int { return cmp.Compare(a.Min.X, b.Min.X) })
	// extend joins a block to the one under it, if that is as wide.
	extend := func(block raster.Rect) {
		under := func(b raster.Rect) bool { return b == rect(block.Min.X, b.Min.Y, block.Max.X, block.Min.Y) }
		if i := slices.IndexFunc(blocks, under); i >= 0 {
			blocks[i].Max = block.Max
		} else if !block.Empty() {
			blocks = append(blocks, block)
		}
	}
	for i, bottom := range levels[:len(levels)-1] {
		left, top := face.Min.X, levels[i+1]
		for _, hole := range holes {
			if hole.Min.Y < top && bottom < hole.Max.Y {
				extend(rect(left, bottom, hole.Min.X, top))
				left = hole.Max.X
			}
		}
		extend(rect(left, bottom, face.Max.X, top))
	}
	return blocks
}
