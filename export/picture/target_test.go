package picture_test

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"image"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"caskfilm/e2e/testmedia"
	"caskfilm/export/picture"
	"caskfilm/internal/cache"
	"caskfilm/library"
	"caskfilm/library/decode"
	"caskfilm/library/probe"
	"caskfilm/media/draw"
	"caskfilm/media/ffmpeg"
	"caskfilm/media/mediatime"
)

var (
	rate = mediatime.PerSecond(30)
	hlg  = library.Colour{Matrix: library.BT2020, Transfer: library.HLG, Gamut: library.Gamut2020}
	pq   = library.Colour{Matrix: library.BT2020, Transfer: library.PQ, Gamut: library.Gamut2020}
	full = library.Colour{Matrix: library.BT709, FullRange: true, Transfer: library.SDR, Gamut: library.Gamut709}

	clockwise = library.Orientation{Transposed: true, FlipX: true}
)

// makeSource makes two frames of a filter graph, stored without loss in a target's form.
func makeSource(t *testing.T, graph string, form picture.Target) *decode.Source {
	t.Helper()
	dir := t.TempDir()
	path := filepath.Join(dir, "shot.mov")
	options := form.EncoderOptions().With(ffmpeg.Options{"c:v": "libx264", "qp": "0", "preset": "ultrafast", "frames:v": "2"})
	tags := fmt.Sprintf(",setparams=range=%s:colorspace=%s", options["color_range"], options["colorspace"])
	if _, err := testmedia.FFmpeg(append(append([]string{"-f", "lavfi", "-i", graph + tags}, options.Args()...), path)...); err != nil {
		t.Fatal(err)
	}
	kept := cache.New(filepath.Join(dir, "cache"), 1<<30)
	source, err := probe.NewProber(kept).Probe(t.Context(), path, library.Interpretation{})
	if err != nil {
		t.Fatal(err)
	}
	source.Media.Picture.Orientation = form.Orientation
	return source
}

// whole shows all of a source, at its own size.
func whole(source *decode.Source) picture.Picture {
	size := image.Pt(source.Media.Picture.DisplaySize())
	return picture.Picture{Footage: &picture.Footage{
		Source: source.ID, Clock: mediatime.Clock{Step: rate.Frame()}, Whole: size, Kept: image.Rectangle{Max: size}, Size: size,
	}}
}

// over lays a picture on a colour, with its corner at a point. On any colour but black it is composited.
func over(ground draw.Colour, size image.Point, shown picture.Picture, at image.Point) picture.Picture {
	layer := picture.FullLayer(shown)
	layer.Cell = layer.Cell.Add(at)
	return picture.Picture{Stack: &picture.Stack{Size: size, Background: ground, Layers: []picture.Layer{layer}}}
}

// render returns the bytes of a picture's two frames as an encoder would get them.
func render(t *testing.T, shown picture.Picture, size image.Point, target picture.Target, sources ...*decode.Source) []byte {
	t.Helper()
	catalog := picture.NewCatalog()
	for _, source := range sources {
		catalog.Sources[source.ID] = source
	}
	return renderFrom(t, catalog, shown, size, target)
}

func renderFrom(t *testing.T, catalog picture.Catalog, shown picture.Picture, size image.Point, target picture.Target) []byte {
	t.Helper()
	runs := []picture.Recipe{{Format: mediatime.Format{Width: size.X, Height: size.Y, Rate: rate}, Frames: 2, Picture: shown}}
	path := filepath.Join(t.TempDir(), "frames")
	options := target.EncoderOptions().With(ffmpeg.Options{"f": "rawvideo", "fps_mode": "passthrough"})
	err := picture.Options{Catalog: catalog, Target: target, Threads: 1}.Run(runs, func(c *picture.Command) error {
		return c.Render(t.Context(), ffmpeg.Command{}, runs, picture.RenumberFilters(rate), ffmpeg.FileURL(path), options)
	})
	if err != nil {
		t.Fatal(err)
	}
	frames, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return frames
}

// luma returns a sample of the first frame.
func luma(frames []byte, target picture.Target, upright image.Point, x, y int) int {
	i := y*target.StoredSize(upright).X + x
	if target.PixelFormat.Deep() {
		return int(binary.LittleEndian.Uint16(frames[2*i:]))
	}
	return int(frames[i])
}

func near(t *testing.T, what string, got, want, within int) {
	t.Helper()
	if got < want-within || got > want+within {
		t.Errorf("%s is %d, want %d", what, got, want)
	}
}

func TestFootageInTheTargetsFormIsUntouched(t *testing.T) {
	for _, target := range []picture.Target{
		{PixelFormat: picture.YUV420Deep, Colour: hlg, Orientation: clockwise},
		{PixelFormat: picture.YUV420, Colour: full, Orientation: library.Orientation{FlipX: true, FlipY: true}},
		{PixelFormat: picture.YUV422Deep, Colour: library.DeliveryColour, Orientation: clockwise},
	} {
		source := makeSource(t, "testsrc2=s=96x64:r=30,format="+string(target.PixelFormat), target)
		want, err := testmedia.FFmpeg("-i", source.Path, "-f", "rawvideo", "-")
		if err != nil {
			t.Fatal(err)
		}
		if got := render(t, whole(source), image.Pt(source.Media.Picture.DisplaySize()), target, source); !bytes.Equal(got, want) {
			t.Errorf("%+v: the frames were changed", target)
		}
	}
}

func TestATurnedTargetGetsFramesWithTheTurnUndone(t *testing.T) {
	source := makeSource(t, "color=white:s=16x8:r=30", picture.Delivery)
	size, blue := image.Pt(64, 32), draw.Colour{B: 255, A: 255}
	for _, target := range []picture.Target{
		{PixelFormat: picture.YUV420, Colour: full, Orientation: clockwise},
		{PixelFormat: picture.YUV422Deep, Colour: library.DeliveryColour, Orientation: clockwise},
	} {
		black, white, ground := 0, 255, 18
		if target.PixelFormat.Deep() {
			black, white, ground = 64, 940, 127
		}
		for colour, want := range map[draw.Colour]int{draw.Black: black, blue: ground} {
			// A clockwise turn takes the stored picture's bottom left to the top left.
			frames := render(t, over(colour, size, whole(source), image.Point{}), size, target, source)
			what := strings.Join([]string{string(target.PixelFormat), fmt.Sprint(colour)}, " over ")
			near(t, what+": the corner", luma(frames, target, size, 3, 50), white, 2)
			near(t, what+": beside it", luma(frames, target, size, 12, 50), want, 2)
			near(t, what+": the far end", luma(frames, target, size, 3, 3), want, 2)
		}
	}
}

func TestSDRWhiteIsReferenceWhiteInHDR(t *testing.T) {
	source := makeSource(t, "color=white:s=32x32:r=30", picture.Delivery)
	size := image.Pt(64, 32)
	// ITU-R BT.2408 puts it at 75% in HLG and 58% in PQ.
	for colour, white := range map[library.Colour]int{hlg: 721, pq: 573} {
		target := picture.Target{PixelFormat: picture.YUV420Deep, Colour: colour}
		direct := render(t, over(draw.Black, size, whole(source), image.Point{}), size, target, source)
		near(t, "a clip's white", luma(direct, target, size, 8, 8), white, 3)
		near(t, "black", luma(direct, target, size, 56, 8), 64, 0)
		composited := render(t, over(draw.White, size, whole(source), image.Point{}), size, target, source)
		near(t, "a composited clip's white", luma(composited, target, size, 8, 8), white, 3)
		near(t, "a white ground", luma(composited, target, size, 56, 8), white, 3)
	}
}

func TestFullRangeIsNarrowedToTheNearestLevel(t *testing.T) {
	form := picture.Target{PixelFormat: picture.YUV420, Colour: full}
	source := makeSource(t, "nullsrc=s=256x16:r=30,format=yuv420p,geq=X:2*X:255-2*X", form)
	frames := render(t, whole(source), image.Pt(256, 16), picture.Delivery, source)
	for x := range 256 {
		near(t, fmt.Sprint("luma ", x), int(frames[x]), int(16.5+float64(x)*219/255), 0)
		near(t, fmt.Sprint("blue ", x&^1), int(frames[256*16+x/2]), int(128.5+float64(x&^1-128)*224/255), 0)
	}
}

func TestADeepRampKeepsItsLevelsWhenComposited(t *testing.T) {
	size, white := image.Pt(880, 32), draw.White
	for _, target := range []picture.Target{
		{PixelFormat: picture.YUV420Deep, Colour: hlg},
		{PixelFormat: picture.YUV422Deep, Colour: library.DeliveryColour},
	} {
		source := makeSource(t, "nullsrc=s=880x16:r=30,format=yuv420p10le,geq=64+X:512:512", target)
		frames := render(t, over(white, size, whole(source), image.Point{}), size, target, source)
		for x := range size.X {
			near(t, fmt.Sprint(target.PixelFormat, " level ", x), luma(frames, target, size, x, 8), 64+x, 0)
		}
	}
}

func TestATitleIsAtReferenceWhiteOverHDRFootage(t *testing.T) {
	size := image.Pt(64, 32)
	for colour, white := range map[library.Colour]int{hlg: 721, pq: 573} {
		target := picture.Target{PixelFormat: picture.YUV420Deep, Colour: colour}
		source := makeSource(t, "nullsrc=s=64x32:r=30,format=yuv420p10le,geq=900:512:512", target)
		catalog := picture.NewCatalog()
		catalog.Sources[source.ID] = source
		catalog.DisplayLists["title"] = draw.DisplayList{{Path: draw.Box(draw.Rect{Max: draw.Point{X: 32, Y: 32}}, 0), Colour: draw.White}}
		title := picture.Picture{Drawing: &picture.Drawing{DisplayList: "title", Area: image.Rect(0, 0, 32, 32), Size: image.Pt(32, 32)}}
		layers := []picture.Layer{picture.FullLayer(whole(source)), picture.FullLayer(title)}
		stack := &picture.Stack{Size: size, Background: draw.Black, Layers: layers}
		frames := renderFrom(t, catalog, picture.Picture{Stack: stack}, size, target)
		near(t, "the title", luma(frames, target, size, 16, 16), white, 3)
		near(t, "a highlight beside it", luma(frames, target, size, 48, 16), 900, 0)
	}
}
