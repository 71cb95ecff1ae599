package raster

import (
	"math/rand/v2"
	"slices"
	"sync"

	"caskfilm/media/raster/kernel"
)

// mapLuma returns the frame with other luma. A function makes each row of it, and what it adds is then multiplied by the alpha.
func (f *Frame) mapLuma(change func(y int, out, in []int16)) *Frame {
	out := f.with(slices.Clone(f.planes)...)
	out.planes[Y] = f.planes[Y].blank()
	for y := range f.planes[Y].H {
		row, was := out.planes[Y].Row(y), f.planes[Y].Row(y)
		change(y, row, was)
		if !f.Opaque() {
			kernel.Lerp(row, was, row, f.planes[A].Row(y))
		}
	}
	return out
}

// Sharpened is an unsharp mask on luma.
func (f *Frame) Sharpened(sigma, amount float64) *Frame {
	f = f.Resolved()
	soft := f.planes[Y].blurred(sigma)
	sum := kernel.Linear(0, kernel.Term{Weight: 1 + amount}, kernel.Term{Weight: -amount})
	sum.Weights[1] = int16(1<<sum.Shift - int32(sum.Weights[0])) // so that a flat area stays as it is
	return f.mapLuma(func(y int, out, in []int16) { sum.Apply(out, in, soft.Row(y)) })
}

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

// Pixelated averages squares with an even side.
func (f *Frame) Pixelated(side int) *Frame {
	return f.Resolved().mapped(func(i int, plane Plane) Plane { return plane.pixelated(side / subsampling[i]) })
}

func (p Plane) pixelated(side int) Plane {
	if side == 1 {
		return p
	}
	out := p.blank()
	rows := make([][]int16, side)
	equal := slices.Repeat([]float64{1}, side)
	weights := make([]int16, side)
	for top := 0; top < p.H; top += side {
		height, line := min(side, p.H-top), out.Row(top)
		for k := range height {
			rows[k] = p.Row(top + k)
		}
		quantiseWeights(weights[:height], equal[:height])
		kernel.Filter(weights[:height]).Apply(line, rows...)
		for left := 0; left < p.W; left += side {
			run, sum := line[left:min(left+side, p.W)], uint32(0)
			for _, value := range run {
				sum += uint32(value)
			}
			mean := int16((sum + uint32(len(run))/2) / uint32(len(run)))
			for x := range run {
				run[x] = mean
			}
		}
		for y := 1; y < height; y++ {
			out.shareRowAbove(top + y)
		}
	}
	return out
}
