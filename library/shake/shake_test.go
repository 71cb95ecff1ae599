package shake

import (
	"image"
	"math"
	"math/rand/v2"
	"path/filepath"
	"testing"

	"caskfilm/e2e/testkit"
	"caskfilm/e2e/testmedia"
	"caskfilm/internal/cache"
	"caskfilm/library"
	"caskfilm/library/analysis"
	"caskfilm/library/probe"
	"caskfilm/media/effect"
	"caskfilm/media/mediatime"
	"caskfilm/media/raster"
	"caskfilm/media/stabilise"
)

// jolted is a camera that is thrown up to 20 pixels each way, and rolled up to a degree.
func jolted(n int) testmedia.Stage {
	random := rand.New(rand.NewPCG(uint64(n), 3))
	either := func(most float64) float64 { return most * (2*random.Float64() - 1) }
	sway := func(hertz float64) float64 { return 10*math.Sin(2*math.Pi*hertz*float64(n)/30) + either(10) }
	return testmedia.Stage{X: sway(1.7), Y: sway(2.9), Roll: either(math.Pi / 180)}
}

func TestShakeOfTwentyPixelsFallsUnderOne(t *testing.T) {
	testkit.Slow(t)
	const frames, cut = 60, 30
	size := image.Pt(640, 360)
	for _, c := range []struct {
		name   string
		locked bool
		// pan is in pixels a frame.
		pan    float64
		change func(n int, stage *testmedia.Stage)
	}{
		{name: "a subject crosses", change: func(n int, stage *testmedia.Stage) {
			stage.Things = []testmedia.Thing{{X: float64(18*n-400) - stage.X, Y: 20 - stage.Y, Width: 380, Height: 340, Texture: 1}}
		}},
		{name: "a subject creeps", locked: true, change: func(n int, stage *testmedia.Stage) {
			stage.Things = []testmedia.Thing{{X: 200 + float64(n)/2 - stage.X, Y: 60 - stage.Y, Width: 240, Height: 260, Texture: 1}}
		}},
		{name: "a pan", pan: 4, change: func(int, *testmedia.Stage) {}},
		{name: "a cut", locked: true, change: func(n int, stage *testmedia.Stage) { stage.Wall = n / cut }},
	} {
		t.Run(c.name, func(t *testing.T) {
			footage := testmedia.Staged{Size: size, Frames: frames, At: func(n int) testmedia.Stage {
				stage := jolted(n)
				c.change(n, &stage)
				stage.X += c.pan * float64(n)
				return stage
			}}
			path := solve(t, footage, c.locked)
			// Each corner of the steadied picture should go on showing one place on the wall, but for an even pan.
			picture, worst := raster.Rect{Max: raster.PointOf(size)}, 0.0
			for _, corner := range []raster.Point{{}, {X: 1}, {Y: 1}, {X: 1, Y: 1}} {
				onWall := func(n int) raster.Point {
					stage, in := footage.At(n), path.Views[n].Warp.Apply(corner)
					if raster.Unit.Distance(in, 0) > 1e-6 {
						t.Fatalf("frame %d shows %v, which is past its edge", n, in)
					}
					rolled := raster.ScaleRotate(picture.Centre(), raster.Point{X: 1, Y: 1}, stage.Roll*180/math.Pi).Apply(picture.At(in))
					return rolled.Add(raster.Point{X: stage.X, Y: stage.Y})
				}
				for n := range frames {
					first := 0
					if footage.At(n).Wall > 0 {
						first = cut
					}
					want := onWall(first)
					if c.pan != 0 {
						want = want.Add(onWall(frames - 1).Sub(want).Times(float64(n) / (frames - 1)))
					}
					worst = max(worst, onWall(n).Sub(want).Length())
				}
			}
			t.Logf("the worst corner strays %.2f px, at a zoom of %.3f", worst, path.Zoom)
			// Hiding 20 px and a degree takes at most this.
			if least := 1 + 2*(20+320*math.Pi/180)/(360-2*20); worst >= 1 || path.Zoom > least+0.02 {
				t.Errorf("a corner strays %.2f px, at a zoom of %.3f", worst, path.Zoom)
			}
		})
	}
}

// solve measures the footage in two stretches, as a later clip of it would.
func solve(t *testing.T, footage testmedia.Staged, locked bool) *stabilise.Path {
	file := filepath.Join(t.TempDir(), "shaken.mp4")
	if err := footage.Write(file); err != nil {
		t.Fatal(err)
	}
	run := analysis.Run{Cache: cache.New(t.TempDir(), 1<<24), Progress: func(float64) {}}
	source := testkit.Must(probe.NewProber(run.Cache).Probe(t.Context(), file, library.Interpretation{}))(t)
	whole := mediatime.Range{End: source.Media.Duration}
	var asset library.Asset
	early := testkit.Must(measureStretch(t.Context(), run, source, mediatime.Range{End: mediatime.Second}))(t)
	asset.Shake = &library.Shake{Of: pictureOf(source), Stretches: stabilise.Shake{early}}
	asset.Shake = testkit.Must(Measure(t.Context(), run, asset, source, whole))(t)
	modifier := effect.Modifier{Kind: effect.Stabilise, Params: effect.Values{"mode": effect.Text("smooth")}}
	if locked {
		modifier.Params["mode"] = effect.Text("locked")
	}
	return testkit.Must(Path(asset, source, modifier))(t)
}
