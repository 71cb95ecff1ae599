package paint

import (
	"image"
	"math"
	"math/rand/v2"
	"sync"
)

// Dither spans one level, is fixed to the frame, and has no clumps.
//
// It is made of squares of four samples, which H.264's smallest blocks code in one number. x264 wipes out finer noise
// unless it is four times as strong, and then the file is twice the size. A PNG of finer noise is twice the size too.
const ditherCell = 4

// noise is a pattern of tiles, which repeats.
type noise struct {
	tiles  image.Point
	planes [][]int16
}

// newNoise returns tiles of a size, which span some samples about 0.
func newNoise(size image.Point, span float64) *noise {
	n := &noise{tiles: image.Pt(max(ditherCell*thresholdSide/size.X, 1), max(ditherCell*thresholdSide/size.Y, 1))}
	all := thresholds()
	for i := range n.tiles.X * n.tiles.Y {
		samples := make([]int16, size.X*size.Y)
		for at := range samples {
			x, y := i%n.tiles.X*size.X+at%size.X, i/n.tiles.X*size.Y+at/size.X
			samples[at] = int16(math.Round(span * all[y/ditherCell%thresholdSide][x/ditherCell%thresholdSide]))
		}
		n.planes = append(n.planes, samples)
	}
	return n
}

func (n *noise) of(tile image.Point) []int16 {
	return n.planes[tile.Y%n.tiles.Y*n.tiles.X+tile.X%n.tiles.X]
}

// stillNoise falls a little short of a level, so that it never changes a colour that has 8 bits.
var stillNoise = sync.OnceValue(func() *noise { return newNoise(image.Pt(tileWidth, tileHeight), 0.97*one) })

const thresholdSide = 32

// thresholds is blue noise from minus to plus a half: each next value goes in the emptiest place that is left.
var thresholds = sync.OnceValue(func() *[thresholdSide][thresholdSide]float64 {
	const side, count = thresholdSide, thresholdSide * thresholdSide
	// Whole numbers give the same pattern on every machine.
	var crowding [count]int64
	var nearness [side]int64
	for i := range nearness {
		distance := float64(min(i, side-i))
		nearness[i] = int64(math.Exp(-distance*distance/4.5) * (1 << 20))
	}
	random, values := rand.NewPCG(1, 1), new([side][side]float64)
	for i := range crowding {
		crowding[i] = int64(random.Uint64() >> 34)
	}
	for rank, emptiest := 0, 0; rank < count; rank++ {
		x, y := emptiest%side, emptiest/side
		values[y][x], crowding[emptiest] = (float64(rank)+0.5)/count-0.5, math.MaxInt64/2
		least := int64(math.MaxInt64)
		for i := range crowding {
			crowding[i] += nearness[(i-x)&(side-1)] * nearness[(i/side-y)&(side-1)]
			if crowding[i] < least {
				least, emptiest = crowding[i], i
			}
		}
	}
	return values
})
