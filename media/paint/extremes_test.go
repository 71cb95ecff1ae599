package paint

import (
	"image"
	"math"
	"math/rand/v2"
	"runtime"
	"testing"

	"caskfilm/e2e/testkit"
	"caskfilm/internal/fault"
	"caskfilm/media/display"
	"caskfilm/media/vector"
)

func TestExtremeNumbersTakeBoundedMemory(t *testing.T) {
	const mostBytes = 100 << 20
	extremes := []float64{0, 1e-300, 1e-7, 1e-3, 100, 1e4, 1e7, 1e30, 1e300, -1, -1e9, math.Inf(1), math.NaN()}
	images, seeds := waves(image.Pt(30, 20)), testkit.Stress(80, 5000)
	for seed := range uint64(seeds) {
		r := inventor{Rand: rand.New(rand.NewPCG(seed, 2)), extremes: extremes}
		frame := frameOf(image.Pt(96, 54), group(turned(vector.Pt(50, 30), []float64{0.5, 100}[seed%2], 0), r.item(2)))
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		if _, err := New(images, 1).RGBA(t.Context(), frame); err != nil {
			t.Fatalf("seed %d: %v\n%s", seed, err, fault.StackOf(err))
		}
		runtime.ReadMemStats(&after)
		if used := after.TotalAlloc - before.TotalAlloc; used > mostBytes {
			t.Errorf("seed %d took %d MB", seed, used>>20)
		}
	}
}

func TestDeeplyNestedEffectsAreQuick(t *testing.T) {
	it := left("ff0000")
	for range 24 {
		it = group(vector.Identity, it)
		it.Shadows = []display.Shadow{{Colour: hex("000000"), Blur: 4}}
	}
	if got := paintRGBA(t, nil, frameOf(small, it)).RGBAAt(82, 40); got != colourOf("000000") {
		t.Errorf("beside the shape is %v, want black", got)
	}
}
