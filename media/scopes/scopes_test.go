package scopes

import (
	"image"
	"image/color"
	"math"
	"slices"
	"testing"

	"caskfilm/media/draw"
)

// ramp goes from black on the left to a colour on the right, between black bars of some height.
func ramp(r, g, b float64, bar int) *image.RGBA {
	picture := image.NewRGBA(image.Rect(0, 0, 256, 40+2*bar))
	for y := bar; y < bar+40; y++ {
		for x := range 256 {
			level := func(gain float64) uint8 { return uint8(min(float64(x)*gain+0.5, 255)) }
			picture.SetRGBA(x, y, color.RGBA{R: level(r), G: level(g), B: level(b), A: 255})
		}
	}
	return picture
}

func TestAReadingHasTheKnownNumbersAndIgnoresBars(t *testing.T) {
	grey := Read(ramp(2, 2, 2, 30))
	if grey.Exposure.Median < 253 || math.Abs(grey.Clipping.Highlights-50) > 1 || grey.Clipping.Shadows > 1 || grey.Saturation != 0 {
		t.Errorf("a grey ramp that is half blown reads %+v", grey)
	}
	warm := Read(ramp(0.8*math.Exp2(0.125), 0.8, 0.8*math.Exp2(-0.125), 0))
	if warm.Cast.Distance(Cast{Temperature: 0.5}) > 0.03 || warm.Cast.Confidence != 1 || !slices.Equal(warm.MeanRGB, []int{111, 102, 94}) {
		t.Errorf("a ramp at a temperature of 0.5 reads %+v", warm)
	}
}

func TestAWaveformTracesEachChannelAtItsLevel(t *testing.T) {
	canvas := WithWaveform(&draw.Fonts{}, ramp(1, 0.6, 0.1, 0))
	const column, top, height = 220, 48, 86
	for channel, level := range []float64{220, 132, 22} {
		var trace []uint8
		for y := range height {
			trace = append(trace, canvas.Pix[canvas.PixOffset(column, top+y)+channel])
		}
		if got := 255 * (1 - float64(slices.Index(trace, slices.Max(trace)))/(height-1)); math.Abs(got-level) > 4 {
			t.Errorf("channel %d is traced at %.0f, not %.0f", channel, got, level)
		}
	}
}

func TestAGridOverACloseUpKeepsTheWholeFramesFractions(t *testing.T) {
	got := gridLines(500, 750, 1000, 100, 15)
	if want := []gridLine{{20, "0.55"}, {40, "0.6"}, {60, "0.65"}, {80, "0.7"}}; !slices.Equal(got, want) {
		t.Errorf("the lines are %v, not %v", got, want)
	}
}
