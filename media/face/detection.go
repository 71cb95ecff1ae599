package face

import (
	"cmp"
	"slices"

	"caskfilm/media/raster"
)

// Detection is a face in a picture: a square from the brows to the chin, in pixels.
type Detection struct {
	Centre raster.Point
	Size   float64
	// Roll is how far the head is tilted clockwise, in degrees.
	Roll float64
	// Score is from 0 to 1.
	Score float64
}

// Box is the upright square.
func (d Detection) Box() raster.Rect {
	return raster.Rect{Min: d.Centre, Max: d.Centre}.Outset(d.Size / 2)
}

// Same reports whether two detections overlap so far that they are of one face. The measure is MediaPipe's.
func (d Detection) Same(other Detection) bool {
	const leastOverlap = 0.3
	shared := d.Box().Intersect(other.Box())
	if shared.Empty() {
		return false
	}
	area := shared.Size().X * shared.Size().Y
	return area >= leastOverlap*(d.Size*d.Size+other.Size*other.Size-area)
}

func sortByScore(detections []Detection) {
	slices.SortStableFunc(detections, func(a, b Detection) int { return cmp.Compare(b.Score, a.Score) })
}

// merge makes one detection of each face's, with the best one's score and the mean of their places by score. The best come first.
func merge(detections []Detection) (merged []Detection) {
	sortByScore(detections)
	for len(detections) > 0 {
		best := detections[0]
		mean, weight := best, best.Score
		detections = slices.DeleteFunc(detections[1:], func(other Detection) bool {
			if !best.Same(other) {
				return false
			}
			weight += other.Score
			mean.Centre = mean.Centre.Add(other.Centre.Sub(mean.Centre).Times(other.Score / weight))
			mean.Size += (other.Size - mean.Size) * other.Score / weight
			return true
		})
		merged = append(merged, mean)
	}
	return merged
}
