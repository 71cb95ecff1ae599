package raster_test

import (
	"image"
	"math"
	"math/rand/v2"
	"testing"

	"caskfilm/media/colourspace"
	"caskfilm/media/raster"
	"caskfilm/media/raster/rastertest"
)

// ink returns how many pixels' worth of white a picture has over black, and where the middle of it is.
func ink(levels rastertest.Levels) (area float64, centre raster.Point) {
	for i, luma := range levels.Planes[raster.Y] {
		weight := float64(luma-64) / 876
		area += weight
		centre = centre.Add(raster.Point{X: float64(i%levels.Size.X) + 0.5, Y: float64(i/levels.Size.X) + 0.5}.Times(weight))
	}
	return area, centre.Times(1 / area)
}

func TestALayerLiesWhereItIsPlacedToAFractionOfAPixel(t *testing.T) {
	random, work, within := rand.New(rand.NewPCG(3, 3)), raster.NewWorkspace(colourspace.Rec709), image.Pt(420, 400)
	for n := range 24 {
		work.Reset()
		layer, scale := raster.FullLayer(work.Solid(size, white)), 0.4+4*random.Float64()
		to := raster.Point{X: 200 + 9*random.Float64(), Y: 200 + 9*random.Float64()}
		turn := raster.ScaleRotate(to, raster.Point{X: scale, Y: scale}, float64(n%3*n*15))
		layer.Move(raster.Translation(to.Sub(layer.Crop.Centre())).Then(turn))
		area, centre := ink(rastertest.LevelsOf(work.Transparent(within).Composite(layer)))
		if want := float64(size.X*size.Y) * scale * scale; math.Abs(area-want) > 3 || centre.Sub(to).Length() > 0.02 {
			t.Errorf("placed by %+v, it covers %.1f about %v, not %.1f about %v", layer.Transform, area, centre, want, to)
		}
	}
}

func TestASlowPushInIsSmooth(t *testing.T) {
	work := raster.NewWorkspace(colourspace.Rec709)
	spot := rastertest.Generate(size, func(x, y int) [3]int {
		return [3]int{64 + int(800*math.Exp(-float64((x-50)*(x-50)+(y-12)*(y-12))/12)+0.5), 512, 512}
	}).Frame(work, colourspace.Rec709).Retained()
	for n := range 30 {
		work.Reset()
		layer, scale := raster.FullLayer(spot), 1+float64(n)/500
		layer.Move(raster.ScaleRotate(layer.Crop.Centre(), raster.Point{X: scale, Y: scale}, 0))
		_, centre := ink(rastertest.LevelsOf(layer.Flatten(spot.Bounds())))
		if want := layer.Transform.Apply(raster.Point{X: 50.5, Y: 12.5}); centre.Sub(want).Length() > 0.01 {
			t.Errorf("in frame %d the spot is at %v, not %v", n, centre, want)
		}
	}
}

func TestTurningMovesEveryPixel(t *testing.T) {
	work, levels := raster.NewWorkspace(colourspace.Rec709), rastertest.NoisyPicture(size, 1)
	for way := range 8 {
		transposed, flipX, flipY := way&1 > 0, way&2 > 0, way&4 > 0
		got := rastertest.LevelsOf(levels.Frame(work, colourspace.Rec709).Oriented(transposed, flipX, flipY))
		want := rastertest.Generate(got.Size, func(x, y int) [3]int {
			if flipX {
				x = got.Size.X - 1 - x
			}
			if flipY {
				y = got.Size.Y - 1 - y
			}
			if transposed {
				x, y = y, x
			}
			return levels.At(x, y)
		})
		if got.MaxDifference(want) != 0 {
			t.Errorf("turned by %v, %v, %v it is wrong", transposed, flipX, flipY)
		}
	}
}

func TestABlurIsGaussianAtAnyWidth(t *testing.T) {
	work, wide := raster.NewWorkspace(colourspace.Rec709), image.Pt(200, 160)
	corner := rastertest.Generate(wide, func(x, y int) [3]int { return [3]int{64 + 876*(x/100)*(y/80), 512, 512} })
	for _, sigma := range []float64{2, 3, 3.1, 5, 9, 24} {
		edge := func(past int) float64 { return (1 + math.Erf((float64(past)+0.5)/sigma/math.Sqrt2)) / 2 }
		want := rastertest.Generate(wide, func(x, y int) [3]int { return [3]int{int(64.5 + 876*edge(x-100)*edge(y-80)), 512, 512} })
		if off := rastertest.LevelsOf(corner.Frame(work, colourspace.Rec709).Blurred(sigma)).MaxDifference(want); off > 8 {
			t.Errorf("with a sigma of %v it is %d levels off", sigma, off)
		}
	}
}

func TestAWideBlurTurnsFineStripesIntoNoPattern(t *testing.T) {
	work, wide := raster.NewWorkspace(colourspace.Rec709), image.Pt(400, 4)
	for _, period := range []int{2, 4, 6} {
		stripes := rastertest.Generate(wide, func(x, _ int) [3]int { return [3]int{64 + 876*(2*x/period%2), 512, 512} })
		for sigma := 5.0; sigma < 14; sigma += 0.7 {
			got := rastertest.LevelsOf(stripes.Frame(work, colourspace.Rec709).Blurred(sigma).SubFrame(image.Rect(100, 0, 300, 4)))
			if off := got.MaxDifference(rastertest.Generate(got.Size, func(int, int) [3]int { return [3]int{502, 512, 512} })); off > 3 {
				t.Errorf("stripes of %d with a sigma of %.1f leave %d levels", period, sigma, off)
			}
		}
	}
}
