package raster

import (
	"slices"

	"caskfilm/media/raster/kernel"
)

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
