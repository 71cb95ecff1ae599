package transition

import (
	"image"
	"testing"

	"caskfilm/media/colourspace"
	"caskfilm/media/draw"
	"caskfilm/media/raster"
	"caskfilm/media/raster/rastertest"
)

var (
	size = image.Pt(64, 36)
	hlg  = colourspace.Space{Matrix: colourspace.BT2020, Transfer: colourspace.HLG, Gamut: colourspace.Gamut2020}
)

func everyStyle() (styles []Style) {
	for _, kind := range Kinds {
		if kind.Takes != direction {
			styles = append(styles, Style{Kind: kind.Kind})
			continue
		}
		for _, way := range Directions {
			styles = append(styles, Style{Kind: kind.Kind, Direction: way})
		}
	}
	return styles
}

func TestEachStartsAndEndsOnItsPicturesExactly(t *testing.T) {
	work, from, to := raster.NewWorkspace(hlg), rastertest.NoisyPicture(size, 1), rastertest.NoisyPicture(size, 2)
	for _, style := range everyStyle() {
		for part, want := range []rastertest.Levels{from, to} {
			work.Reset()
			got := style.Paint(from.Frame(work, hlg), to.Frame(work, hlg), float64(part))
			if off := rastertest.LevelsOf(got).MaxDifference(want); off > 0 {
				t.Errorf("%v is %d levels off at %d", style, off, part)
			}
		}
	}
}

func TestNoneLeavesAGapBetweenItsPictures(t *testing.T) {
	work := raster.NewWorkspace(colourspace.Rec709)
	white := work.Solid(size, draw.White.RGB()).Retained()
	for _, style := range everyStyle() {
		style.Colour = &draw.White
		for part := 0.0; part < 1; part += 0.07 {
			work.Reset()
			got := style.Paint(white, white, part)
			if !got.Opaque() || rastertest.LevelsOf(got).MaxDifference(rastertest.LevelsOf(white)) > 0 {
				t.Errorf("%v from white to white is not white at %.2f", style, part)
			}
		}
	}
}

func TestADipToWhiteInHDRIsAtReferenceWhite(t *testing.T) {
	frame := rastertest.NoisyPicture(size, 1).Frame(raster.NewWorkspace(hlg), hlg)
	got := rastertest.LevelsOf(Style{Kind: "dip", Colour: &draw.White}.Paint(frame, frame, 0.5)).At(9, 9)
	if want := [3]int{721, 512, 512}; got != want { // 75% of HLG
		t.Errorf("got %v, not %v", got, want)
	}
}

func BenchmarkTransitions(b *testing.B) {
	cases := map[string]func(from, to *raster.Frame) rastertest.Paint{}
	for _, style := range everyStyle() {
		cases[string(style.Kind)+"_"+string(style.Direction)] = func(from, to *raster.Frame) rastertest.Paint {
			return func(step int) *raster.Frame { return style.Paint(from, to, (float64(step)+0.5)/rastertest.Steps) }
		}
	}
	rastertest.Bench(b, colourspace.Rec709, cases)
}
