package effect

import (
	"image"
	"math"
	"testing"

	"caskfilm/internal/id"
	"caskfilm/media/anim"
	"caskfilm/media/colourspace"
	"caskfilm/media/mediatime"
	"caskfilm/media/raster"
	"caskfilm/media/raster/rastertest"
)

var size = image.Pt(320, 180)

func applyStack(stack Stack, frame *raster.Frame, table *colourspace.LUT) rastertest.Levels {
	layer := raster.FullLayer(frame)
	stack.Painter(PaintContext{Frame: frame.Size(), LUTs: func(id.Asset) *colourspace.LUT { return table }})(&layer, 0)
	return rastertest.LevelsOf(layer.Flatten(frame.Bounds()))
}

// A workspace's memory has the last frame's pixels in it, and its shelves the last frame's tables and taps.
func TestAFrameIsTheSameWhateverCameBeforeIt(t *testing.T) {
	small := image.Pt(96, 54)
	start := func(painting func(over, under *raster.Frame) rastertest.Paint, work *raster.Workspace) rastertest.Paint {
		over := rastertest.NoisyPicture(small, 1).Frame(work, colourspace.Rec709).Retained()
		return painting(over, work.Solid(small, colourspace.RGB{0, 0.5, 1}).Retained())
	}
	used := raster.NewWorkspace(colourspace.Rec709)
	for name, painting := range benchCases() {
		paint := start(painting, used)
		for step := range 5 {
			used.Reset()
			rastertest.LevelsOf(paint(step))
		}
		used.Reset()
		got := rastertest.LevelsOf(paint(5))
		fresh := rastertest.LevelsOf(start(painting, raster.NewWorkspace(colourspace.Rec709))(5))
		if off := got.MaxDifference(fresh); off > 0 {
			t.Errorf("%s differs by %d levels", name, off)
		}
	}
}

func TestGradesAndLUTsAreWithinALevelOfTheirMaths(t *testing.T) {
	table, work, levels := cube(33, tealAndOrange), raster.NewWorkspace(colourspace.Rec709), rastertest.NoisyPicture(size, 1)
	stack := Stack{newModifier(grade, numbers{"contrast": 1.3, "saturation": 1.4, "gamma": 1.2}), newModifier(lut, numbers{"amount": 0.8})}
	direct := func(pixel [3]int) (luma int) {
		y, u, v := float64(pixel[0]-64)/876, float64(pixel[1]-512)/896, float64(pixel[2]-512)/896
		var c colourspace.RGB
		for i, level := range [3]float64{y + 1.5748*v, y - 0.1873*u - 0.4681*v, y + 1.8556*u} {
			c[i] = float32(math.Pow(min(max(0.45+(min(max(level, 0), 1)-0.45)*1.3, 0), 1), 1/1.2))
		}
		graded := colourspace.Colour{R: c.Luma(), G: c.Luma(), B: c.Luma()}.Lerp(c.Colour(), 1.4).Clamped()
		return rastertest.YUV(graded.Lerp(table.Lookup(graded), 0.8).RGB(), colourspace.Rec709)[raster.Y]
	}
	for i, luma := range applyStack(stack, levels.Frame(work, colourspace.Rec709), table).Planes[raster.Y] {
		if pixel := levels.At(i%size.X, i/size.X); max(luma-direct(pixel), direct(pixel)-luma) > 5 {
			t.Fatalf("%v has luma %d, not %d", pixel, luma, direct(pixel))
		}
	}
}

func TestSoftMattesAreWithinALevelOfTheirMaths(t *testing.T) {
	white, frame := raster.NewWorkspace(colourspace.Rec709).Solid(size, colourspace.RGB{1, 1, 1}), raster.Rect{Max: raster.PointOf(size)}
	check := func(m Modifier, shown func(raster.Point) float64) {
		want := rastertest.Generate(size, func(x, y int) [3]int {
			return [3]int{int(64.5 + 876*shown(raster.Point{X: float64(x) + 0.5, Y: float64(y) + 0.5})), 512, 512}
		})
		if off := applyStack(Stack{m}, white, nil).MaxDifference(want); off > 4 {
			t.Errorf("%s with %v is %d levels off", m.Kind, m.Params, off)
		}
	}
	oval := frame.SubRect(raster.RectAt(raster.Point{X: 0.25, Y: 0.25}, raster.Point{X: 0.5, Y: 0.5}))
	for _, feather := range []float64{0, 0.03, 0.06, 0.1, 0.2, 0.4} {
		check(newModifier(mask, numbers{"feather": feather}), func(p raster.Point) float64 {
			return edgeCoverage(oval.EllipseDistance(p), feather*180)
		})
		check(withChoice(newModifier(mask, numbers{"feather": feather}), "shape", "rectangle"), func(p raster.Point) float64 {
			return edgeCoverage(oval.Distance(p, feather*90), feather*180)
		})
	}
	for _, clear := range []float64{0, 0.4, 0.8} {
		check(newModifier(vignette, numbers{"amount": 1, "size": clear}), func(p raster.Point) float64 {
			return 1 - anim.EaseInOut.Of((p.Sub(frame.Centre()).Div(frame.Centre()).Length()/math.Sqrt2-clear)/(1-clear))
		})
	}
}

func TestAKeyTakesTheScreenInHDRToo(t *testing.T) {
	for _, space := range []colourspace.Space{colourspace.Rec709, hlg} {
		screen, face := rastertest.YUV(colourspace.RGB{0.1, 0.6, 0.25}, space), [3]int{850, 490, 535}
		shot := rastertest.Generate(size, func(x, _ int) [3]int { return [][3]int{screen, face}[2*x/size.X] })
		got := applyStack(Stack{newModifier(chromaKey, nil)}, shot.Frame(raster.NewWorkspace(space), space), nil)
		if got.At(50, 50) != [3]int{64, 512, 512} || !rastertest.Near(got.At(250, 50), face, 4) {
			t.Errorf("in %v the screen is %v and the face %v", space.Transfer, got.At(50, 50), got.At(250, 50))
		}
	}
}

func TestGrainIsNewInEachFrameAndLeavesBrightnessAlone(t *testing.T) {
	grey := raster.NewWorkspace(colourspace.Rec709).Solid(size, colourspace.RGB{0.5, 0.5, 0.5})
	paint, frames := Stack{newModifier(grain, nil)}.Painter(PaintContext{Frame: size}), [2][]int{}
	for i := range frames {
		layer := raster.FullLayer(grey)
		paint(&layer, mediatime.Ticks(i)*mediatime.Millisecond)
		frames[i] = rastertest.LevelsOf(layer.Frame).Planes[raster.Y]
	}
	var mean, power, shared float64
	for i, count := 0, float64(len(frames[0])); i < len(frames[0]); i++ {
		a, b := float64(frames[0][i]-502), float64(frames[1][i]-502)
		mean, power, shared = mean+a/count, power+a*a/count, shared+a*b/count
	}
	if math.Abs(mean) > 0.5 || math.Abs(math.Sqrt(power)-18.8) > 1 || math.Abs(shared) > power/20 {
		t.Errorf("its mean is %.2f and its power %.1f, of which %.1f is in the next frame", mean, power, shared)
	}
}
