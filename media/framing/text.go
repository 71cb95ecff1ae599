package framing

import (
	"math"

	"caskfilm/media/raster"
)

// Overlap returns how much of the smaller of two rectangles lies within the other.
func Overlap(a, b raster.Rect) float64 {
	both := a.Intersect(b)
	if both.Empty() {
		return 0
	}
	return Area(both) / min(Area(a), Area(b))
}

// Area is a rectangle's width times its height.
func Area(r raster.Rect) float64 { return max(r.Size().X, 0) * max(r.Size().Y, 0) }

// Obstacles are what text should keep off, in fractions of the frame.
type Obstacles struct {
	// Faces has those that are in view at each of some moments.
	Faces [][]Face
	// Text is where other titles and captions stand.
	Text []raster.Rect
}

// Covered returns how much of a face an area covers, on average over the moments that have any.
func (o Obstacles) Covered(area raster.Rect) float64 {
	return o.mean(func(face Face) float64 { return Overlap(face.Box, area) })
}

func (o Obstacles) mean(measure func(Face) float64) float64 {
	var sum, moments float64
	for _, faces := range o.Faces {
		worst := 0.0
		for _, face := range faces {
			worst = max(worst, measure(face))
		}
		sum += worst
		moments += min(float64(len(faces)), 1)
	}
	return sum / max(moments, 1)
}

// Cost says how poor a place for text an area is. Covering all of a face costs as much as moving it by twenty frames.
func (o Obstacles) Cost(area raster.Rect) float64 {
	const face, head, text, clearance = 20, 3, 20, 0.015
	area = area.Outset(clearance)
	cost := face*o.Covered(area) + head*o.mean(func(face Face) float64 { return Overlap(face.Head, area) })
	for _, other := range o.Text {
		cost += text * Overlap(other, area)
	}
	return cost
}

// BestShift returns how far down to move an area, within some bounds, and the cost of that place. Under a face is better than over it.
func (o Obstacles) BestShift(area, within raster.Rect) (shift, cost float64) {
	const step, upwards = 0.005, 2
	cost = o.Cost(area)
	for n := math.Ceil((within.Min.Y - area.Min.Y) / step); n*step <= within.Max.Y-area.Max.Y; n++ {
		down := n * step
		moved := raster.Translation(raster.Point{Y: down}).Bounds(area)
		if tried := o.Cost(moved) + max(down, -upwards*down); tried < cost {
			shift, cost = down, tried
		}
	}
	return shift, cost
}
