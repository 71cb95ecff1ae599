package raster_test

import (
	"bytes"
	"image"
	"math/rand/v2"
	"slices"
	"testing"

	"caskfilm/media/colourspace"
	"caskfilm/media/raster"
	"caskfilm/media/raster/rastertest"
)

var (
	size = image.Pt(70, 38)
	hlg  = colourspace.Space{Matrix: colourspace.BT2020, Transfer: colourspace.HLG, Gamut: colourspace.Gamut2020}
	pq   = colourspace.Space{Matrix: colourspace.BT2020, Transfer: colourspace.PQ, Gamut: colourspace.Gamut2020}
	p3   = colourspace.Space{Matrix: colourspace.BT601, Transfer: colourspace.SDR, Gamut: colourspace.GamutP3}

	white, red = colourspace.RGB{1, 1, 1}, colourspace.RGB{1, 0, 0}
)

func flat(levels [3]int) rastertest.Levels {
	return rastertest.Generate(size, func(int, int) [3]int { return levels })
}

func TestUntouchedPixelsComeOutAsTheyWentIn(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for _, depth := range []int{8, 10} {
		for _, full := range []bool{false, true} {
			raw := raster.RawFormat{Size: image.Pt(598, 460), Depth: depth, Space: hlg}
			raw.Space.FullRange = full
			data, work := make([]byte, raw.Bytes()), raster.NewWorkspace(raw.Space)
			for i := range data {
				data[i] = byte(random.Uint32())
				if depth == 10 && i%2 == 1 {
					data[i] &= 3
				}
			}
			frame, err := work.Read(bytes.NewReader(data), raw)
			if err != nil {
				t.Fatal(err)
			}
			var out bytes.Buffer
			if err := frame.Composite(raster.FullLayer(work.Transparent(size))).Write(&out, raw); err != nil {
				t.Fatal(err)
			}
			if !bytes.Equal(out.Bytes(), data) {
				t.Errorf("%+v changed", raw)
			}
			if _, err := work.Read(bytes.NewReader(data[1:]), raw); err == nil {
				t.Errorf("%+v was read from too few bytes", raw)
			}
		}
	}
}

func TestFullRangeAndAlphaAreRead(t *testing.T) {
	raw := raster.RawFormat{Size: image.Pt(4, 2), Depth: 8, Alpha: true, Space: colourspace.Rec709}
	raw.Space.FullRange = true
	hidden := bytes.Repeat([]byte{128, 0, 128, 128}, 4) // a colour that only the clear pixels have
	data := slices.Concat(bytes.Repeat([]byte{255, 255, 255, 0}, 2), hidden, bytes.Repeat([]byte{255, 0, 51, 255}, 2))
	got := rastertest.LevelsOf(raster.NewWorkspace(colourspace.Rec709).Unpack(data, raw))
	for x, luma := range []int{940, 64, 239, 64} {
		if want := [3]int{luma, 512, 512}; got.At(x, 0) != want {
			t.Errorf("pixel %d is %v, not %v", x, got.At(x, 0), want)
		}
	}
}

func TestOnlyKeptFramesOutliveAReset(t *testing.T) {
	work, levels := raster.NewWorkspace(colourspace.Rec709), rastertest.NoisyPicture(image.Pt(320, 180), 1)
	kept := levels.Frame(work, colourspace.Rec709).Retained()
	lent := levels.Frame(work, colourspace.Rec709)
	work.Reset()
	rastertest.NoisyPicture(levels.Size, 2).Frame(work, colourspace.Rec709)
	if rastertest.LevelsOf(kept).MaxDifference(levels) != 0 {
		t.Error("a kept frame was overwritten")
	}
	if rastertest.LevelsOf(lent).MaxDifference(levels) == 0 {
		t.Error("the memory of a frame was not used again")
	}
}

func TestADrawingIsConvertedWithItsAlpha(t *testing.T) {
	drawing := image.NewRGBA(image.Rectangle{Max: size})
	for i := 0; i < len(drawing.Pix); i += 4 {
		drawing.Pix[i], drawing.Pix[i+3] = 102, 102
	}
	work := raster.NewWorkspace(colourspace.Rec709)
	got := rastertest.LevelsOf(work.Solid(size, white).Composite(raster.FullLayer(work.FromImage(drawing))))
	if off := got.MaxDifference(flat(rastertest.YUV(colourspace.RGB{1, 0.6, 0.6}, colourspace.Rec709))); off > 0 {
		t.Errorf("thin red over white is %d levels off", off)
	}
}

func TestRecyclingAFrameSavesMemoryAndLeavesOtherRetainedOnesAlone(t *testing.T) {
	raw, work := raster.RawFormat{Size: size, Depth: 8, Space: colourspace.Rec709}, raster.NewWorkspace(colourspace.Rec709)
	grey, white := bytes.Repeat([]byte{128}, raw.Bytes()), bytes.Repeat([]byte{235}, raw.Bytes())
	kept := work.Unpack(grey, raw).Retained()
	allocations := func(done func(*raster.Frame)) float64 {
		return testing.AllocsPerRun(5, func() {
			frame := work.Unpack(white, raw).Retained()
			work.Reset()
			done(frame)
		})
	}
	if recycled, dropped := allocations((*raster.Frame).Recycle), allocations(func(*raster.Frame) {}); recycled >= dropped {
		t.Errorf("a frame takes %v allocations when it is recycled, and %v when it is dropped", recycled, dropped)
	}
	got := make([]byte, raw.Bytes())
	kept.Pack(got, raw)
	if !bytes.Equal(got, grey) {
		t.Error("the frame that was kept has changed")
	}
}
