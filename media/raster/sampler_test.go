package raster

import (
	"image"
	"math"
	"testing"

	"caskfilm/media/colourspace"
	"caskfilm/media/raster/kernel"
)

func TestATurnedEnlargementFollowsItsPlane(t *testing.T) {
	const side, tileWidth, rows = 40, 16, 7
	wave := func(at Point) float64 { return kernel.One * (0.5 + 0.4*math.Sin(at.X/6)*math.Cos(at.Y/5)) }
	plane := NewWorkspace(colourspace.Rec709).Plane(side, side)
	for i := range side * side {
		plane.Row(i / side)[i%side] = int16(wave(Point{X: float64(i%side) + 0.5, Y: float64(i/side) + 0.5}))
	}
	for _, step := range []float64{0.6, 0.24, 0.15, 0.02} {
		source := Affine{XX: 0.8 * step, XY: -0.6 * step, X: 20, YX: 0.6 * step, YY: 0.8 * step, Y: 5}
		sampler := NewSampler(source, image.Pt(side, side), image.Rect(0, 1, tileWidth, 1+4*rows), tileWidth)
		for top := 1; top < 4*rows; top += rows {
			out := make([]int16, rows*tileWidth)
			sampler.Sample(out, image.Pt(0, top), &plane, new(SamplerScratch))
			for i, got := range out {
				at := Point{X: float64(i%tileWidth) + 0.5, Y: float64(top+i/tileWidth) + 0.5}
				if want := wave(source.Apply(at)); math.Abs(float64(got)-want) > kernel.One/255 {
					t.Fatalf("with a step of %v, %v is %d, want %.0f", step, at, got, want)
				}
			}
		}
	}
}
