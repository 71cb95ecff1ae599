package paint

import (
	"bytes"
	"image"
	"math/rand/v2"
	"testing"

	"caskfilm/e2e/testkit"
	"caskfilm/media/display"
	"caskfilm/media/vector"
)

// inventor makes trees at random. A node is made from its own seed, and now and then from the time too.
type inventor struct {
	*rand.Rand
	time float64
	// extremes, if there are any, take the place of some numbers.
	extremes []float64
}

func (r inventor) between(low, high float64) float64 { return low + r.Float64()*(high-low) }

func (r inventor) sometimes() bool { return r.IntN(6) == 0 }

// changing returns a number that may depend on the time.
func (r inventor) changing(low, high float64) float64 {
	if len(r.extremes) > 0 && r.IntN(25) == 0 {
		return r.extremes[r.IntN(len(r.extremes))]
	}
	from, to := r.between(low, high), r.between(low, high)
	if r.IntN(25) == 0 {
		return from + (to-from)*r.time
	}
	return from
}

func (r inventor) rect() vector.Rect {
	return rect(r.changing(-60, 150), r.changing(-40, 80), r.changing(1, 220), r.changing(1, 130))
}

func (r inventor) colour() display.Colour {
	return display.Colour{R: float32(r.changing(0, 1)), G: r.Float32(), B: r.Float32(), A: min(float32(r.changing(0, 3)), 1)}
}

func (r inventor) outline() display.Outline {
	if r.IntN(2) == 0 {
		return rounded(r.rect(), max(r.changing(-20, 30), 0))
	}
	return display.Outline{Path: vector.Star(r.rect(), 3+r.IntN(5), r.changing(0.2, 1), 4)}
}

func (r inventor) paint() display.Paint {
	if r.IntN(3) > 0 {
		return display.Paint{Colour: r.colour()}
	}
	kind := []display.GradientKind{display.Linear, display.Radial, display.Conic}[r.IntN(3)]
	paint := blend(kind, r.rect().Min, r.changing(5, 200), r.changing(0, 360), "000000", "000000", "000000")
	paint.Gradient.Spread, paint.Gradient.Focus.X = []display.Spread{"", "", display.Reflect}[r.IntN(3)], r.changing(0, 1)
	for i := range paint.Gradient.Stops {
		paint.Gradient.Stops[i].Colour = r.colour()
	}
	return paint
}

func (r inventor) item(depth int) *item {
	it := group(moved(r.changing(-20, 20), r.changing(-20, 20)))
	if r.sometimes() {
		it.Transform = turned(vector.Pt(100, 50), r.changing(0.3, 3), r.changing(0, 360))
	}
	if r.IntN(4) > 0 {
		it.Shape = &display.Shape{Outline: r.outline(), Paint: r.paint()}
		if r.sometimes() {
			it.Shape.Stroke = &vector.Stroke{Width: r.changing(0.5, 20)}
		}
	}
	for range r.IntN(2*depth + 1) {
		it.Children = append(it.Children, r.item(depth-1))
	}
	for _, effect := range []func(){
		func() { it.Image = &display.Image{ID: "waves", Frame: int(r.changing(0, 4)) & 3, Rect: r.rect()} },
		func() { it.Opacity = r.changing(-0.2, 1) },
		func() { it.Clip = new(r.outline()) },
		func() { it.Blend = display.BlendModes[r.IntN(len(display.BlendModes))] },
		func() { it.Blur = max(r.changing(-8, 12), 0) },
		func() { it.Backdrop = &display.Backdrop{Outline: r.outline(), Blur: r.changing(0, 20)} },
		func() { it.Mask = &display.Mask{Item: r.item(0), Luma: r.sometimes(), Inverted: r.IntN(2) == 0} },
		func() {
			shadow := display.Shadow{Colour: r.colour(), Offset: vector.Pt(r.changing(-9, 9), 4), Blur: max(r.changing(-2, 14), 0)}
			if r.IntN(2) == 0 {
				shadow.Box, shadow.Spread = &display.Box{Rect: r.rect()}, r.changing(-5, 5)
			}
			it.Shadows = append(it.Shadows, shadow)
		},
	} {
		if r.IntN(9) == 0 {
			effect()
		}
	}
	return it
}

func TestAFrameIsTheSameWhateverCameBeforeAndOnAnyCores(t *testing.T) {
	images := waves(image.Pt(90, 70))
	deep, video := New(images, 3), New(images, 2)
	seeds := testkit.Stress(8, 400)
	for seed := range uint64(seeds) {
		for _, time := range []float64{0, 0.01, 0.01, 0.6, 0} {
			frame := display.Frame{Size: image.Pt(330, 170)}
			for sample := range 1 + seed%4/3*2 {
				r := inventor{Rand: rand.New(rand.NewPCG(seed, 1)), time: time + float64(sample)/50}
				frame.Samples = append(frame.Samples, group(turned(vector.Point{}, 1.5, 0), r.item(0), r.item(2), r.item(2)))
			}
			got, want := testkit.Must(deep.NRGBA64(t.Context(), frame))(t), testkit.Must(New(images, 1).NRGBA64(t.Context(), frame))(t)
			if !bytes.Equal(got.Pix, want.Pix) {
				t.Fatalf("seed %d at %v differs from a fresh painting", seed, time)
			}
			if !bytes.Equal(paintVideo(t, video, frame), paintVideo(t, New(images, 1), frame)) {
				t.Fatalf("seed %d at %v differs from a fresh painting as video", seed, time)
			}
		}
	}
}
