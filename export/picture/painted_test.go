package picture_test

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"caskfilm/e2e/testkit"
	"caskfilm/e2e/testmedia"
	"caskfilm/export/picture"
	"caskfilm/internal/cache"
	"caskfilm/internal/process"
	"caskfilm/library"
	"caskfilm/library/decode"
	"caskfilm/library/probe"
	"caskfilm/media/display"
	"caskfilm/media/draw"
	"caskfilm/media/ffmpeg"
	"caskfilm/media/mediatime"
	"caskfilm/media/raster"
	"caskfilm/media/vector"
)

func treeOf(size image.Point, item display.Item) display.Frame {
	item.Transform, item.Opacity = vector.Identity, 1
	return display.Frame{Size: size, Samples: []*display.Item{&item}}
}

func imageTree(source *decode.Source, frame int, size image.Point) display.Frame {
	shown := display.Image{ID: display.ImageID(source.ID), Frame: frame, Rect: vector.Rect{Max: raster.PointOf(size)}}
	return treeOf(size, display.Item{Image: &shown})
}

// painted puts some trees in a catalog, and counts how often any is asked for.
func painted(catalog picture.Catalog, asked *int, alpha bool, trees ...display.Frame) picture.Recipe {
	var digests []display.Digest
	for _, tree := range trees {
		entry := picture.Tree{Frame: func() display.Frame { *asked++; return tree }}
		if shown := tree.Samples[0].Image; shown != nil {
			entry.Images = []display.ImageID{shown.ID}
		}
		digests = append(digests, tree.Digest())
		catalog.Trees[tree.Digest()] = entry
	}
	size := trees[0].Size
	format := mediatime.Format{Width: size.X, Height: size.Y, Rate: rate}
	return picture.Recipe{Format: format, Frames: len(trees), Picture: picture.NewPainted(digests, size, alpha)}
}

func optionsWith(t *testing.T, path string) (picture.Options, *decode.Source) {
	prober := probe.NewProber(cache.New(t.TempDir(), 1<<30))
	source := testkit.Must(prober.Probe(t.Context(), path, library.Interpretation{}))(t)
	options := picture.Options{Catalog: picture.NewCatalog(), Target: picture.Delivery, ImageCache: picture.NewImageCache(), Threads: 1}
	options.Sources[source.ID] = source
	return options, source
}

func halfRed(x float64) display.Frame {
	box := display.Box{Rect: raster.RectAt(vector.Pt(x, 0), vector.Pt(16, 32))}
	fill := display.Paint{Colour: display.Colour{R: 1, A: 0.5}}
	return treeOf(image.Pt(64, 32), display.Item{Shape: &display.Shape{Outline: display.Outline{Box: box}, Paint: fill}})
}

func TestAPaintedPieceNamesOnlyItsOwnFrames(t *testing.T) {
	catalog := picture.NewCatalog()
	long := painted(catalog, new(int), false, halfRed(0), halfRed(1), halfRed(2), halfRed(2), halfRed(3))
	short := painted(catalog, new(int), false, halfRed(1), halfRed(2), halfRed(2))
	if !reflect.DeepEqual(long.Part(1, 4), short) {
		t.Errorf("the same frames have the recipes %+v and %+v", long.Part(1, 4).Picture.Painted, short.Picture.Painted)
	}
	if trees := catalog.For([]picture.Recipe{short}).Trees; len(trees) != 2 {
		t.Errorf("a task for two distinct frames has %d trees", len(trees))
	}
}

func TestPaintedFramesAreALayerWithAlpha(t *testing.T) {
	t.Parallel()
	asked, options := 0, picture.Options{Catalog: picture.NewCatalog(), Target: picture.Delivery, Threads: 1}
	recipe := painted(options.Catalog, &asked, true, halfRed(0), halfRed(0), halfRed(32), halfRed(32))
	size, blue := recipe.Format.Size(), draw.Colour{B: 255, A: 255}
	recipe.Picture = picture.Stack{Size: size, Background: blue, Layers: []picture.Layer{picture.FullLayer(recipe.Picture)}}.Picture()
	var out bytes.Buffer
	runs, raw := []picture.Recipe{recipe}, ffmpeg.Options{"f": "rawvideo"}
	err := options.Run(runs, func(c *picture.Command) error {
		return c.Render(t.Context(), ffmpeg.Command{Stdout: &out}, runs, picture.Delivery.ToRGB(), ffmpeg.Stdout, raw)
	})
	if err != nil {
		t.Fatal(err)
	}
	for frame, purpleAt := range []int{8, 8, 40, 40} {
		for _, x := range []int{8, 40} {
			want, got := []byte{0, 0, 255}, out.Bytes()[3*((frame*size.Y+16)*size.X+x):][:3]
			if x == purpleAt {
				want = []byte{128, 0, 128}
			}
			if !within(got, want, 3) {
				t.Errorf("frame %d is %v at %d, not %v", frame, got, x, want)
			}
		}
	}
	if asked != 2 {
		t.Errorf("two distinct frames took %d trees", asked)
	}
}

func within(a, b []byte, levels byte) bool {
	return slices.EqualFunc(a, b, func(a, b byte) bool { return max(a, b)-min(a, b) <= levels })
}

func TestAPainterGetsTheFrameOfAVideoThatItNames(t *testing.T) {
	const lateAndEarly = `settb=1/9000,setpts=N*300+400*gte(N\,6)-220*gte(N\,9)`
	for name, footage := range map[string]testmedia.Footage{
		"steady.mp4":   {Frames: 100},
		"variable.mkv": {Frames: 100, Filter: lateAndEarly, Options: "-fps_mode vfr -enc_time_base 1/9000"},
		"hlg.mov":      {Frames: 100, Options: "-pix_fmt yuv420p10le -colorspace bt2020nc -color_primaries bt2020 -color_trc arib-std-b67"},
	} {
		t.Run(name, func(t *testing.T) {
			testkit.Slow(t)
			dir, size := t.TempDir(), image.Pt(320, 180)
			if err := footage.Make(filepath.Join(dir, name)); err != nil {
				t.Fatal(err)
			}
			options, source := optionsWith(t, filepath.Join(dir, name))
			var trees []display.Frame
			var want testmedia.Marks
			for _, frame := range []int{4, 5, 5, 6, 7, 8, 9, 10, 9, 14, 95, 99, 0, 1, 47} {
				trees, want = append(trees, imageTree(source, frame, size)), append(want, testmedia.Mark{Frame: frame})
			}
			runs, out := []picture.Recipe{painted(options.Catalog, new(int), false, trees...)}, filepath.Join(dir, "out.y4m")
			err := options.Run(runs, func(c *picture.Command) error {
				return c.Render(t.Context(), ffmpeg.Command{}, runs, picture.RenumberFilters(rate), ffmpeg.FileURL(out), ffmpeg.Options{})
			})
			if err != nil {
				t.Fatal(err)
			}
			if got := testkit.Must(testmedia.Read(out))(t); !slices.Equal(got, want) {
				t.Errorf("it shows %s, not %s", got, want)
			}
		})
	}
}

func TestAPainterGetsEveryPixelOfAStill(t *testing.T) {
	t.Parallel()
	original := image.NewNRGBA(image.Rect(0, 0, 33, 17))
	for i := range 33 * 17 {
		original.SetNRGBA(i%33, i/33, []color.NRGBA{{R: 255, A: 255}, {G: 200, B: 90, A: 255}, {R: 40, B: 255, A: 128}, {}}[i%4])
	}
	var file bytes.Buffer
	path := filepath.Join(t.TempDir(), "still.png")
	if err := png.Encode(&file, original); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, file.Bytes(), 0o600); err != nil {
		t.Fatal(err)
	}
	options, source := optionsWith(t, path)
	got, _, err := options.Paint(t.Context(), imageTree(source, 0, original.Rect.Size()))
	if err != nil || !within(got.Pix, original.Pix, 2) {
		t.Errorf("it came back as %v, %v", got, err)
	}
}

func TestAPainterGetsVideoUprightAndInItsColours(t *testing.T) {
	for name, encoding := range map[string]string{
		"BT.601":     "-vf scale=out_color_matrix=bt601 -pix_fmt yuv420p -colorspace smpte170m",
		"full range": "-vf scale=out_color_matrix=bt709:out_range=pc -pix_fmt yuvj420p -colorspace bt709 -color_range pc",
	} {
		t.Run(name, func(t *testing.T) {
			testkit.Slow(t)
			path := filepath.Join(t.TempDir(), "turned.mp4")
			const halves = "color=0xe03020:s=64x32:d=0.2,format=rgb24[a];" +
				"color=0x2060d0:s=32x32:d=0.2,format=rgb24[b];[a][b]overlay=32:format=rgb"
			command := strings.Fields("-f lavfi -i " + halves + " " + encoding)
			testkit.Must(testmedia.FFmpeg(append(command, path)...))(t)
			if err := testmedia.Turn(path); err != nil {
				t.Fatal(err)
			}
			options, source := optionsWith(t, path)
			got, _, err := options.Paint(t.Context(), imageTree(source, 1, image.Pt(32, 64)))
			if err != nil {
				t.Fatal(err)
			}
			top, bottom := got.Pix[got.PixOffset(16, 8):][:3], got.Pix[got.PixOffset(16, 56):][:3]
			if !within(top, []byte{0xe0, 0x30, 0x20}, 4) || !within(bottom, []byte{0x20, 0x60, 0xd0}, 4) {
				t.Errorf("it is %v above and %v below", top, bottom)
			}
		})
	}
}

func TestAShortPaintedFilmGoesToOneEncoder(t *testing.T) {
	piece := picture.Recipe{Frames: 60, Picture: picture.NewPainted([]display.Digest{{}}, image.Pt(64, 36), false)}
	if batches := (picture.Options{}).Batches(slices.Repeat([]picture.Recipe{piece}, 5)); len(batches) != 1 {
		t.Errorf("ten seconds are in %d batches", len(batches))
	}
	if batches := (picture.Options{}).Batches(slices.Repeat([]picture.Recipe{piece}, 30)); len(batches) < min(process.Workers(), 2) {
		t.Errorf("a minute is in %d batches", len(batches))
	}
}
