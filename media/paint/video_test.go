package paint

import (
	"bytes"
	"image"
	"math"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"caskfilm/e2e/testkit"
	"caskfilm/media/colourspace"
	"caskfilm/media/display"
	"caskfilm/media/raster"
	"caskfilm/media/vector"
)

func TestFlatColoursAreExactBesideGradients(t *testing.T) {
	for colour, want := range map[string][3]byte{"ffffff": {235, 128, 128}, "ff0000": {63, 102, 240}, "0b0b14": {26, 132, 128}} {
		glow := box(smallScreen, 0, blend(display.Radial, vector.Pt(20, 20), 20, 0, "7c3aed", colour))
		ground := box(smallScreen, 0, blend(display.Linear, vector.Point{}, 160, 0, "102030", "405060"))
		card := group(vector.Identity, ground, box(rect(43, 9, 99, 70), 0, flat(colour)))
		for _, scene := range []*item{glow, card} {
			frame := frameOf(small, scene)
			pixels, video := paintRGBA(t, nil, frame), paintVideo(t, New(nil, 1), frame)
			for i := range 90 * 60 {
				x, y, area := 44+i%90, 10+i/90, small.X*small.Y
				chroma := area + y/2*small.X/2 + x/2
				got := [3]byte{video[y*small.X+x], video[chroma], video[chroma+area/4]}
				if got != want || pixels.RGBAAt(x, y) != colourOf(colour) {
					t.Fatalf("%s is %v and %v at %d, %d", colour, got, pixels.RGBAAt(x, y), x, y)
				}
			}
		}
	}
}

func TestVideoWithAlphaCompositesAsItIsPainted(t *testing.T) {
	over := group(turned(vector.Pt(80, 45), 1, 20), box(rect(30, 20, 90, 50), 12, flat("f59e0b90")))
	painter, work := New(nil, 1), raster.NewWorkspace(colourspace.Rec709)
	overlay := testkit.Must(painter.Video(t.Context(), frameOf(small, over), Video{Workspace: work, Alpha: true}))(t).Retained()
	// Painting again must leave a frame alone once it is retained.
	testkit.Must(painter.Video(t.Context(), frameOf(small), Video{Workspace: work, Alpha: true}))(t)

	want := paintVideo(t, New(nil, 1), frameOf(small, box(smallScreen, 0, flat("0000ff")), over))
	got := make([]byte, len(want))
	layer := raster.NewLayer(overlay, smallScreen, small)
	blue := work.Solid(small, colourspace.RGB{0, 0, 1})
	blue.Composite(layer).Pack(got, raster.RawFormat{Size: small, Depth: 8, Space: colourspace.Rec709})
	for i := range got {
		if max(got[i], want[i])-min(got[i], want[i]) > 1 {
			t.Fatalf("sample %d is %d, want %d", i, got[i], want[i])
		}
	}
}

func TestStraightColoursKeepTheirDepth(t *testing.T) {
	frame := frameOf(small, box(smallScreen, 0, flat("ff804020")))
	got := testkit.Must(New(nil, 1).NRGBA(t.Context(), frame))(t).NRGBAAt(9, 9)
	if [4]uint8{got.R, got.G, got.B, got.A} != [4]uint8{255, 128, 64, 32} {
		t.Errorf("got %v", got)
	}
	frame = frameOf(small, box(smallScreen, 0, blend(display.Linear, vector.Point{}, 160, 0, "101010", "141414")))
	deep := testkit.Must(New(nil, 1).NRGBA64(t.Context(), frame))(t)
	for x := range small.X {
		if got, want := float64(deep.NRGBA64At(x, 9).G), 257*(16+4*(float64(x)+0.5)/160); math.Abs(got-want) > 8 {
			t.Fatalf("%d is %v, want %v", x, got, want)
		}
	}
}

// Without dither, the mean of a band is up to half a level from the truth.
func TestADarkGradientHasNoBandsAfterEncoding(t *testing.T) {
	const frames, strip = 8, 8
	size := image.Pt(512, 128)
	ground := box(rect(0, 0, 512, 128), 0, blend(display.Linear, vector.Point{}, 1920, 0, "0b0b14", "1a1a2e"))
	film := filepath.Join(t.TempDir(), "film.mp4")
	input := strings.Fields("-v error -f rawvideo -pix_fmt yuv420p -s 512x128 -i - -c:v libx264 -preset veryfast -crf 20")
	encode := exec.Command("ffmpeg", append(input, film)...)
	encode.Stdin = bytes.NewReader(slices.Repeat(paintVideo(t, New(nil, 1), frameOf(size, ground)), frames))
	testkit.Must(encode.Output())(t)
	decoded := testkit.Must(exec.Command("ffmpeg", "-v", "error", "-i", film, "-f", "rawvideo", "-").Output())(t)
	luma := decoded[len(decoded)/frames*(frames-1):]
	from, to := colourspace.RGB{11, 11, 20}.Luma(), colourspace.RGB{26, 26, 46}.Luma()
	for x := 0; x < size.X; x += strip {
		mean := 0.0
		for i := range strip * size.Y {
			mean += float64(luma[i/strip*size.X+x+i%strip]) / float64(strip*size.Y)
		}
		if want := 16 + float64(from+(to-from)*float32(x+strip/2)/1920)*219/255; math.Abs(mean-want) > 0.17 {
			t.Errorf("the strip at %d is %.2f, want %.2f", x, mean, want)
		}
	}
}

func TestPackedVideoHasTheSameBytes(t *testing.T) {
	painter := New(nil, 1)
	for _, x := range []float64{30, 90} {
		ground := box(smallScreen, 0, blend(display.Linear, vector.Point{}, 160, 0, "102030", "405060"))
		frame := frameOf(small, ground, box(rect(x, 20, 40, 50), 12, flat("f59e0b90")))
		if !bytes.Equal(testkit.Must(painter.YUV420(t.Context(), frame))(t), paintVideo(t, New(nil, 1), frame)) {
			t.Errorf("they differ with the box at %v", x)
		}
	}
}
