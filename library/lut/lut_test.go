package lut

import (
	"math"
	"slices"
	"testing"

	"caskfilm/media/colourspace"
)

const (
	// swap exchanges red and blue, and halve is a curve that ends at a half.
	swap  = "0 0 0\n0 0 1\n0 1 0\n0 1 1\n1 0 0\n1 0 1\n1 1 0\n1 1 1\n"
	halve = "0 0 0\n0.5 0.5 0.5\n"
)

var luts = map[string]colourspace.RGB{
	"LUT_3D_SIZE 2\n" + swap:                        {0.2, 0.4, 1},
	"LUT_1D_SIZE 2\n" + halve:                       {0.5, 0.2, 0.1},
	"LUT_3D_SIZE 2\nLUT_1D_SIZE 2\n" + halve + swap: {0.1, 0.2, 0.5},
	"LUT_1D_SIZE 2\nLUT_1D_INPUT_RANGE 0 2\nLUT_3D_SIZE 2\nLUT_3D_INPUT_RANGE 0 0.25\n" + halve + swap: {0.2, 0.4, 1},

	"LUT_3D_SIZE 2\nDOMAIN_MAX 2 4 1\n" + swap:                        {0.2, 0.1, 0.5},
	"LUT_3D_SIZE 2\nLUT_IN_VIDEO_RANGE\nLUT_OUT_VIDEO_RANGE\n" + swap: {0.2, 0.4, 1},
	"LUT_3D_SIZE 2\nLUT_IN_VIDEO_RANGE\n" + swap:                      {239.2 / 1023, 414.4 / 1023, 940.0 / 1023},
	"LUT_1D_SIZE 2\nLUT_OUT_VIDEO_RANGE\n" + halve:                    {447.5 / 876, 140.6 / 876, 38.3 / 876},
}

func TestShapersDomainsAndRangeFlagsAreApplied(t *testing.T) {
	for text, want := range luts {
		table, err := parse(text)
		if err != nil {
			t.Fatalf("%q: %v", text, err)
		}
		got := table.Lookup(colourspace.Colour{R: 1, G: 0.4, B: 0.2}).RGB()
		if !slices.EqualFunc(got[:], want[:], func(a, b float32) bool { return math.Abs(float64(a-b)) < 1e-4 }) {
			t.Errorf("%q gives %v, want %v", text, got, want)
		}
	}
}

func FuzzLUT(f *testing.F) {
	for text := range luts {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if table, err := parse(text); err == nil {
			if got := table.Lookup(colourspace.Colour{R: 1, G: 0.4}); math.IsNaN(float64(got.R + got.G + got.B)) {
				t.Errorf("it gives %v", got)
			}
		}
	})
}
