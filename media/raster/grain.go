package raster

import (
	"math/rand/v2"
	"sync"

	"caskfilm/media/raster/kernel"
)

// noise is a long strip of grain about Grey. Each row of grain is cut from a random place in it, which is much quicker than making one.
var noise = sync.OnceValue(func() []int16 {
	strip, random := make([]int16, 1<<18), rand.NewPCG(0, 0)
	for i := range strip {
		bits := random.Uint64()
		strip[i] = int16(bits%Grey + bits>>32%Grey + 1)
	}
	return strip
})

// WithGrain adds noise to luma, most of all in the middle tones. Its grains have a size in pixels, and the seed decides them.
func (f *Frame) WithGrain(size, strength float64, seed uint64) *Frame {
	f = f.Resolved()
	w, coarse := f.Workspace(), PointOf(f.Size()).Times(1/size).Even()
	grains := w.Plane(coarse.X, coarse.Y)
	strip := noise()
	random := rand.New(rand.NewPCG(seed, 0))
	for y := range grains.H {
		copy(grains.Row(y), strip[random.IntN(len(strip)-grains.W):])
	}
	grains = grains.stretched(Rect{Max: PointOf(coarse)}, f.Size())
	nothing, grey, middling := w.filled(grains.W, 0), w.filled(grains.W, Grey), w.line(grains.W)
	add := kernel.Linear(0, kernel.Term{Weight: 1}, kernel.Term{Weight: 4 * strength, Zero: Grey})
	return f.mapLuma(func(y int, out, in []int16) {
		kernel.Lerp(middling, in, nothing, in) // tone × (1 − tone), which is at most a quarter
		kernel.Lerp(out, grey, grains.Row(y), middling)
		add.Apply(out, in, out)
	})
}
