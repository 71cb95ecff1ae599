package vision

import (
	"image"
	"math"

	"caskfilm/media/raster"
)

// roughShift returns how far the picture as a whole has moved between two frames, to the nearest pixel of their thumbnails.
func roughShift(from, to Pyramid) raster.Point {
	last := len(from) - 1
	return raster.PointOf(bestShift(from[last], to[last])).Times(scaleOf(last))
}

func bestShift(a, b *image.Gray) (best image.Point) {
	const reach, stride = 7, 3
	inner, least := a.Rect.Inset(reach), math.MaxInt
	for dy := -reach; dy <= reach; dy++ {
		for dx := -reach; dx <= reach; dx++ {
			sum := dx*dx + dy*dy // so that a flat picture stays put
			for y := inner.Min.Y; y < inner.Max.Y && sum < least; y += stride {
				before, after := a.Pix[y*a.Stride+inner.Min.X:][:inner.Dx()], b.Pix[(y+dy)*b.Stride+inner.Min.X+dx:][:inner.Dx()]
				for x := 0; x < len(before); x += 2 {
					difference := int(before[x]) - int(after[x])
					sum += max(difference, -difference)
				}
			}
			if sum < least {
				best, least = image.Pt(dx, dy), sum
			}
		}
	}
	return best
}

// isCut reports whether two frames show different pictures, which no shift or change of exposure makes alike.
func isCut(from, to Pyramid) bool {
	const maxLikeness, minDifference = 0.6, 6
	a, b := from[len(from)-1], to[len(to)-1]
	differs := func(shift image.Point) bool {
		var alike correlation
		difference, shared := 0.0, a.Rect.Intersect(a.Rect.Sub(shift))
		for y := shared.Min.Y; y < shared.Max.Y; y++ {
			for x := shared.Min.X; x < shared.Max.X; x++ {
				before, after := float32(a.GrayAt(x, y).Y), float32(b.GrayAt(x+shift.X, y+shift.Y).Y)
				alike.add(before, after, 1)
				difference += math.Abs(float64(before - after))
			}
		}
		return alike.coefficient() < maxLikeness && difference > minDifference*alike.weight
	}
	return differs(image.Point{}) && differs(bestShift(a, b))
}
