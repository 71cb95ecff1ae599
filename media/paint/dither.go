package paint

import (
	"math/rand/v2"
	"sync"
)

// noise is a pattern of some tiles, fixed to the frame. Its samples lie between minus and plus a half.
type noise [noiseTiles][noiseTiles]plane

const noiseTiles = 4

// videoNoiseLevels is how many levels of video a whole [noise] spans.
const videoNoiseLevels = 2

var stillNoise = sync.OnceValue(func() *noise {
	const reach = one/2 - 256
	random, n := rand.New(rand.NewPCG(1, 1)), new(noise)
	for i := range noiseTiles * noiseTiles {
		n[i/noiseTiles][i%noiseTiles] = *planeOf(func(int, int) int16 { return int16(random.IntN(2*reach+1) - reach) })
	}
	return n
})

var videoNoise = stillNoise

// dither returns the noise that the worker's tile needs, in its first spare plane, or nil if it needs none.
func (w *worker) dither(t *tile, n *noise) []int16 {
	if w.channels <= grain {
		return nil
	}
	multiply(w.spare[0][:], n[w.at.Y%noiseTiles][w.at.X%noiseTiles][:], t[grain][:])
	return w.spare[0][:]
}
