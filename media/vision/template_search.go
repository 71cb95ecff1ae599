package vision

import (
	"image"

	"caskfilm/media/raster"
)

// candidate is a place where a thing may be.
type candidate struct {
	box      raster.Rect
	likeness float64
	// hidden is the part of the thing that was left out of the likeness.
	hidden float64
}

// Ways to move a box's two corners, in fractions of it.
var (
	rightwards = raster.Rect{Min: raster.Point{X: 1}, Max: raster.Point{X: 1}}
	downwards  = raster.Rect{Min: raster.Point{Y: 1}, Max: raster.Point{Y: 1}}
	larger     = raster.Rect{Min: raster.Point{X: -0.5, Y: -0.5}, Max: raster.Point{X: 0.5, Y: 0.5}}
	wider      = raster.Rect{Min: raster.Point{X: -0.25, Y: 0.25}, Max: raster.Point{X: 0.25, Y: -0.25}}
)

// align nudges a box's place, and its size if that is free, for as long as that makes it more like the template.
// Its shape changes only a little at a time, or a thing that goes behind another would be taken to be getting thinner.
func (t *template) align(frame Pyramid, box raster.Rect, freeSize bool) candidate {
	const maxMoves, coarsest, finest = 3, 1.0 / 32, 1.0 / 128
	// A change of size must earn this much, or noise would slowly wring the box.
	const resizeCost = 0.001
	best := candidate{box: box, likeness: t.likeness(frame, box)}
	climb := func(move raster.Rect, step, cost float64, moves int) {
		for _, way := range [2]float64{step, -step} {
			start := best
			for range moves {
				tried := best.box.SubRect(raster.Rect{Min: move.Min.Times(way), Max: onePixel.Add(move.Max.Times(way))})
				likeness := t.likeness(frame, tried)
				if likeness <= best.likeness+cost {
					break
				}
				best = candidate{box: tried, likeness: likeness}
			}
			if best != start {
				return
			}
		}
	}
	for step := coarsest; step >= finest; step /= 2 {
		climb(rightwards, step, 0, maxMoves)
		climb(downwards, step, 0, maxMoves)
		if freeSize {
			climb(larger, step, resizeCost, maxMoves)
		}
		if freeSize && t.plain() && step == coarsest { // a box that has settled in one corner of it must grow from there
			for _, corner := range [...]raster.Point{{}, {X: 1}, {Y: 1}, {X: 1, Y: 1}} {
				climb(raster.Rect{Min: corner.Times(-1), Max: onePixel.Sub(corner)}, 2*step, resizeCost, maxMoves)
			}
		}
	}
	if freeSize {
		climb(wider, finest, resizeCost, 1)
	}
	return best
}

// search slides a box over the frame, a cell at a time and up to a distance each way, and returns where it is most like the template.
// Places whose middle is in an area are passed over.
func (t *template) search(frame Pyramid, box raster.Rect, distance float64, except raster.Rect) candidate {
	spacing, half := t.spacing(box), box.Size().Times(0.5)
	centres := raster.Rect{Min: box.Centre(), Max: box.Centre()}.Outset(distance).Intersect(frame.Bounds())
	if centres.Size().MinSide() < 0 {
		return candidate{box: box}
	}
	places := image.Pt(int(centres.Size().X/spacing.X)+1, int(centres.Size().Y/spacing.Y)+1)
	first, size := raster.RectAt(centres.Min.Sub(half), box.Size()), places.Add(t.grid)
	field := make([]float32, size.X*size.Y)
	sampleSpaced(field, frame, t.centreOf(image.Point{}, first), spacing, size.X)
	var own correlation
	for i, value := range t.values {
		own.add(value, 0, t.weights[i])
	}
	best := candidate{box: box}
	for y := range places.Y {
		for x := range places.X {
			likeness := t.compareAt(own, field[y*size.X+x:], size.X)
			if likeness <= best.likeness {
				continue
			}
			if centre := centres.Min.Add(raster.PointOf(image.Pt(x, y)).Mul(spacing)); except.Distance(centre, 0) >= 0 {
				best = candidate{box: centredOn(centre, box.Size()), likeness: likeness}
			}
		}
	}
	return best
}

// compareAt is compare for a window on a wider field. It is given the template's own sums, which are the same everywhere.
func (t *template) compareAt(own correlation, field []float32, stride int) float64 {
	var b, bb, ab float32
	for y := range t.grid.Y {
		seen := field[y*stride:][:t.grid.X]
		values, weights := t.values[y*t.grid.X:][:len(seen)], t.weights[y*t.grid.X:][:len(seen)]
		for x, value := range seen {
			weighted := weights[x] * value
			b, bb, ab = b+weighted, bb+weighted*value, ab+weighted*values[x]
		}
	}
	own.b, own.bb, own.ab = float64(b), float64(bb), float64(ab)
	return own.coefficient()
}
