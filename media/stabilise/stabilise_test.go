package stabilise

import (
	"math"
	"math/cmplx"
	"math/rand/v2"
	"testing"

	"caskfilm/media/mediatime"
	"caskfilm/media/raster"
)

var rate = mediatime.PerSecond(30)

// handHeld is a camera that shakes by up to 1% each way, and swings through a whole picture in the seventh second.
func handHeld(frames int) (steps []Step) {
	random, last := rand.New(rand.NewPCG(1, 2)), complex128(0)
	for n := range frames {
		at := complex(random.Float64()-0.5, random.Float64()-0.5)/50 + complex(min(max(float64(n-180)/30, 0), 1), 0)
		steps, last = append(steps, Step{Time: rate.Time(int64(n)), Shift: at - last, Turn: complex(0, (random.Float64()-0.5)/500)}), at
	}
	return steps
}

func TestNoViewShowsAnEdgeAndTheZoomIsTheLeast(t *testing.T) {
	for _, c := range []struct {
		seconds         mediatime.Ticks
		locked, limited bool
	}{{3, false, false}, {3, true, false}, {10, false, false}, {10, true, true}} {
		span := mediatime.Range{End: c.seconds * mediatime.Second}
		options := Options{Span: span, Locked: c.locked, Smoothing: mediatime.Second / 2, MaxZoom: 1.2, Shape: raster.Point{X: 16, Y: 9}}
		path, nearest := Solve(handHeld(300), options), math.Inf(-1)
		for _, view := range path.Views {
			shown := view.Warp.Bounds(raster.Unit)
			past := max(-shown.Min.MinSide(), shown.Max.MaxSide()-1)
			if past > 1e-9 {
				t.Fatalf("%+v: the frame at %v shows %v", c, view.Time, shown)
			}
			if span.Contains(view.Time) {
				nearest = max(nearest, past)
			}
		}
		if nearest < -1e-3 || path.Limited != c.limited || path.Zoom > options.MaxZoom {
			t.Errorf("%+v: the zoom of %v leaves %v to spare, and limited is %v", c, path.Zoom, -nearest, path.Limited)
		}
	}
}

func TestPackingDoesNotDrift(t *testing.T) {
	steps := handHeld(3000)
	steps[7].Cut = true
	unpacked, err := Pack(steps).Unpack()
	if err != nil || len(unpacked) != len(steps) {
		t.Fatalf("%d steps, %v", len(unpacked), err)
	}
	var drift complex128
	for n, step := range unpacked {
		drift += step.Shift - steps[n].Shift
		if cmplx.Abs(drift) > millionth || step.Time != steps[n].Time || step.Cut != steps[n].Cut {
			t.Fatalf("step %d is %+v, not %+v", n, step, steps[n])
		}
	}
}

func FuzzPacked(f *testing.F) {
	f.Add(string(Pack(handHeld(20))), true)
	f.Fuzz(func(t *testing.T, text string, locked bool) {
		steps, err := Packed(text).Unpack()
		if err != nil || len(steps) == 0 {
			return
		}
		span := mediatime.Range{End: mediatime.Second}
		path := Solve(steps, Options{Span: span, Locked: locked, Smoothing: mediatime.Second, MaxZoom: 2, Shape: raster.Point{X: 4, Y: 3}})
		for _, view := range path.Views {
			if shown := view.Warp.Bounds(raster.Unit); !(max(-shown.Min.MinSide(), shown.Max.MaxSide()-1) < 1e-6) {
				t.Fatalf("the frame at %v shows %v", view.Time, shown)
			}
		}
	})
}
