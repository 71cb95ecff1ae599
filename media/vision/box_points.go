package vision

import (
	"image"
	"math"
	"math/cmplx"

	"caskfilm/media/raster"
)

// carry moves the box with the points in it that looked like the thing in the last frame. Support is the part of them all that agree.
func (t *BoxTracker) carry(frame Pyramid, guess raster.Point) (box raster.Rect, support float64) {
	const blocks, minLikeness, minCornerness, maxGrowth, enoughToScale = 5, 0.7, 0.2, 1.15, 0.3
	lately := t.lately.fine.without(t.covered)
	seen, inFrame := lately.sampled(t.last, t.box), lately.cellsInFrame(t.last, t.box)
	side := math.Sqrt(t.box.Size().X * t.box.Size().Y)
	finest := t.last.levelFor(side / (blocks * patchRadius))
	var matches []match
	var look patch
	points := 0
	for i := range blocks * blocks {
		place := raster.Point{X: float64(i%blocks) + 0.5, Y: float64(i/blocks) + 0.5}.Times(1.0 / blocks)
		from := t.box.At(place)
		if t.last.Bounds().Distance(from, 0) > 0 {
			continue
		}
		points++
		middle := place.Add(onePixel.Times(rim)).Times(1 / (1 + 2*rim)).Mul(raster.PointOf(lately.grid))
		block := cellsAround(image.Pt(int(middle.X), int(middle.Y)), 3)
		belongs := lately.compare(seen, block.Intersect(inFrame))
		look.cut(t.last[finest], from.Times(1/scaleOf(finest)))
		if belongs < plausible || look.cornerness() < minCornerness {
			continue
		}
		if to, likeness := followPoint(t.last, frame, from, from.Add(guess), finest+2, finest); likeness >= minLikeness {
			matches = append(matches, match{from: complexOf(from), to: complexOf(to), weight: belongs * belongs})
		}
	}
	if len(matches) < minCorners {
		return raster.RectAt(t.box.Min.Add(guess), t.box.Size()), 0
	}
	tolerance, stiffness := max(side/25, 1), side/12
	motion := consensus(matches, tolerance, stiffness).refit(matches, tolerance, stiffness)
	for _, m := range matches {
		support += biweight(squared(motion.miss(m)), tolerance) / float64(points)
	}
	size := t.box.Size()
	if support >= enoughToScale && (!t.keepsSize || t.covered.part < minHidden) {
		size = size.Times(min(max(cmplx.Abs(motion.Turn), 1/maxGrowth), maxGrowth))
	}
	return centredOn(motion.Apply(t.box.Centre()), size), support
}

func centredOn(centre, size raster.Point) raster.Rect {
	return raster.RectAt(centre.Sub(size.Times(0.5)), size)
}
