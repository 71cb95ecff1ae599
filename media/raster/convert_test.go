package raster_test

import (
	"image"
	"math/rand/v2"
	"testing"

	"caskfilm/media/colourspace"
	"caskfilm/media/raster"
	"caskfilm/media/raster/rastertest"
	"caskfilm/media/tonemap"
)

// gain multiplies each channel. With 1 it changes nothing.
type gain float32

func (g gain) Function() func(colourspace.Colour) colourspace.Colour {
	return func(c colourspace.Colour) colourspace.Colour { return colourspace.Colour{}.Lerp(c, float32(g)) }
}

// encoded gives a signal's levels by a matrix's shares of red and blue.
func encoded(c colourspace.RGB, redShare, blueShare float32) [3]int {
	luma := redShare*c[0] + (1-redShare-blueShare)*c[1] + blueShare*c[2]
	return [3]int{int(64.5 + 876*luma), int(512.5 + 448*(c[2]-luma)/(1-blueShare)), int(512.5 + 448*(c[0]-luma)/(1-redShare))}
}

// swatches returns squares of random colours in BT.2020's matrix, whose channels are within some spread of each other.
func swatches(spread float32) (rastertest.Levels, []colourspace.RGB) {
	random, colours := rand.New(rand.NewPCG(2, 2)), make([]colourspace.RGB, 2000)
	for i := range colours {
		least := random.Float32() * (1 - spread)
		colours[i] = colourspace.RGB{least + spread*random.Float32(), least + spread*random.Float32(), least + spread*random.Float32()}
	}
	return rastertest.Generate(image.Pt(2*len(colours), 2), func(x, _ int) [3]int { return encoded(colours[x/2], 0.2627, 0.0593) }), colours
}

func greyRamp() rastertest.Levels {
	return rastertest.Generate(image.Pt(878, 2), func(x, _ int) [3]int { return [3]int{min(64+x, 940), 512, 512} })
}

func TestPaintedColoursLandAtReferenceWhite(t *testing.T) {
	// White is 75% of HLG and 58% of PQ in ITU-R BT.2408. BT.709's red is 0.6274, 0.0691, 0.0164 of BT.2020's light.
	cases := []struct {
		space  colourspace.Space
		colour colourspace.RGB
		want   [3]int
	}{
		{hlg, white, [3]int{721, 512, 512}},
		{pq, white, [3]int{573, 512, 512}},
		{pq, red, encoded(colourspace.RGB{0.5325, 0.3270, 0.2201}, 0.2627, 0.0593)},
		{p3, white, [3]int{940, 512, 512}},
		{colourspace.Rec709, red, [3]int{250, 409, 960}},
	}
	for _, c := range cases {
		work := raster.NewWorkspace(c.space)
		clip := flat(rastertest.YUV(c.colour, colourspace.Rec709)).Frame(work, colourspace.Rec709)
		for name, frame := range map[string]*raster.Frame{"paint": work.Solid(size, c.colour), "an SDR clip": clip} {
			if got := rastertest.LevelsOf(frame).At(5, 5); !rastertest.Near(got, c.want, 4) {
				t.Errorf("%s of %v in %v is %v, not %v", name, c.colour, c.space, got, c.want)
			}
		}
	}
}

// inGamut reports whether a colour is clear of the edge of BT.709's gamut, where the way to it is infinitely steep.
func inGamut(colour colourspace.RGB, space colourspace.Space) bool {
	sdr := tonemap.Convert(colour, space, colourspace.Rec709)
	return min(sdr[0], sdr[1], sdr[2]) > max(sdr[0], sdr[1], sdr[2])/2
}

func TestTheToneMapsTableIsWithinAboutALevelOfItsMaths(t *testing.T) {
	levels, colours := swatches(0.15)
	for _, space := range []colourspace.Space{hlg, pq} {
		got, beyondALevel := rastertest.LevelsOf(levels.Frame(raster.NewWorkspace(colourspace.Rec709), space)), 0
		for i, colour := range colours {
			want := encoded(tonemap.Convert(colour, space, colourspace.Rec709), 0.2126, 0.0722)
			if !inGamut(colour, space) || rastertest.Near(got.At(2*i, 0), want, 4) {
				continue
			}
			// The tone map has a ridge wherever two channels of a highlight are equal, and the table rounds it off.
			beyondALevel++
			if !rastertest.Near(got.At(2*i, 0), want, 20) {
				t.Errorf("%v of %v is %v, not %v", colour, space.Transfer, got.At(2*i, 0), want)
			}
		}
		if beyondALevel > len(colours)/15 {
			t.Errorf("%d colours of %v are more than an 8-bit level off", beyondALevel, space.Transfer)
		}
	}
}

func TestAGreyRampStaysGreyAndSmooth(t *testing.T) {
	for _, from := range []colourspace.Space{colourspace.Rec709, hlg, pq, p3} {
		for _, to := range []colourspace.Space{colourspace.Rec709, hlg, pq} {
			got := rastertest.LevelsOf(greyRamp().Frame(raster.NewWorkspace(to), from).Graded(gain(0.9)))
			for x := 1; x < got.Size.X; x++ {
				now, rise := got.At(x, 0), got.At(x, 0)[0]-got.At(x-1, 0)[0]
				if now[1] != 512 || now[2] != 512 || rise < 0 || rise > 4 && x > 8 {
					t.Errorf("from %v to %v, %v follows %v", from, to, now, got.At(x-1, 0))
					break
				}
			}
		}
	}
}

func TestAGradeThatChangesNothingKeepsHighlightsAndWideColours(t *testing.T) {
	wide, _ := swatches(0.6)
	for _, space := range []colourspace.Space{colourspace.Rec709, hlg, pq} {
		work := raster.NewWorkspace(space)
		if off := rastertest.LevelsOf(greyRamp().Frame(work, space).Graded(gain(1))).MaxDifference(greyRamp()); off > 0 {
			t.Errorf("greys of %v moved by %d levels", space.Transfer, off)
		}
		if off := rastertest.LevelsOf(wide.Frame(work, space).Graded(gain(1))).MaxDifference(wide); off > 4 && space.HDR() {
			t.Errorf("colours of %v moved by %d levels", space.Transfer, off)
		}
	}
}

func TestAGradeInHDRLooksAsItDoesInSDR(t *testing.T) {
	levels, colours := swatches(0.15)
	for _, by := range []gain{0.6, 1.3} {
		sdr, film := raster.NewWorkspace(colourspace.Rec709), rastertest.LevelsOf(levels.Frame(raster.NewWorkspace(hlg), hlg).Graded(by))
		got, look := rastertest.LevelsOf(film.Frame(sdr, hlg)), rastertest.LevelsOf(levels.Frame(sdr, hlg).Graded(by))
		for i, colour := range colours {
			if inGamut(colour, hlg) && !rastertest.Near(got.At(2*i, 0), look.At(2*i, 0), 14) {
				t.Errorf("with a gain of %v, %v is %v in the tone-mapped film and %v in the look", by, colour, got.At(2*i, 0), look.At(2*i, 0))
			}
		}
	}
}

func TestBlendsMatchTheirFormulas(t *testing.T) {
	formulas := map[raster.Blend]func(under, over float32) float32{
		"add":        func(under, over float32) float32 { return min(under+over, 1) },
		"darken":     func(under, over float32) float32 { return min(under, over) },
		"difference": func(under, over float32) float32 { return max(under-over, over-under) },
		"lighten":    func(under, over float32) float32 { return max(under, over) },
		"multiply":   func(under, over float32) float32 { return under * over },
		"screen":     func(under, over float32) float32 { return under + over - under*over },
		"soft_light": func(under, over float32) float32 { return under * (under + 2*over*(1-under)) },
		"overlay": func(under, over float32) float32 {
			if under < 0.5 {
				return 2 * under * over
			}
			return 1 - 2*(1-under)*(1-over)
		},
	}
	under, over := colourspace.RGB{0.2, 0.55, 0.9}, colourspace.RGB{0.7, 0.3, 0.6}
	for _, space := range []colourspace.Space{colourspace.Rec709, hlg} {
		work := raster.NewWorkspace(space)
		for _, blend := range raster.Blends {
			layer, formula := raster.FullLayer(work.Solid(size, over)), formulas[blend]
			layer.Blend = blend
			blended := colourspace.RGB{formula(under[0], over[0]), formula(under[1], over[1]), formula(under[2], over[2])}
			want := rastertest.YUV(blended, space)
			if off := rastertest.LevelsOf(work.Solid(size, under).Composite(layer)).MaxDifference(flat(want)); off > 4 {
				t.Errorf("%s in %v is %d levels off", blend, space.Transfer, off)
			}
		}
	}
}
