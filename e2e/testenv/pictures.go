package testenv

import (
	"fmt"
	"image"
	"path/filepath"
	"slices"

	"caskfilm/e2e/testkit"
	"caskfilm/e2e/testmedia"
	"caskfilm/media/mediatime"
)

// Shows fails unless a file has exactly these frames.
func Shows(t testkit.Failer, path string, want testmedia.Marks) {
	t.Helper()
	if got := testkit.Must(testmedia.Read(path))(t); !slices.Equal(got, want) {
		t.Fatalf("%s shows\n     %s\nwant %s", filepath.Base(path), got, want)
	}
}

// InSync fails unless each of these frames that should beep does so within some milliseconds.
func InSync(t testkit.Failer, path string, shown testmedia.Marks, rate mediatime.Rate, milliseconds mediatime.Ticks) {
	t.Helper()
	if drift := testkit.Must(testmedia.Drift(path, shown, rate))(t); drift > milliseconds*mediatime.Millisecond {
		t.Fatalf("the sound of %s is %s from its picture", filepath.Base(path), drift)
	}
}

const toRGBA = "scale=in_color_matrix=bt709:in_range=tv:flags=bicubic+accurate_rnd+full_chroma_int+full_chroma_inp,format=rgba"

func decoded(t testkit.Failer, path, filters string, frameBytes int) [][]byte {
	t.Helper()
	pixels := testkit.Must(testmedia.FFmpeg("-i", "file:"+path, "-vf", filters, "-fps_mode", "passthrough", "-f", "rawvideo", "-"))(t)
	if len(pixels) == 0 || len(pixels)%frameBytes != 0 {
		t.Fatalf("%s lacks the frames, or has another size", filepath.Base(path))
	}
	return slices.Collect(slices.Chunk(pixels, frameBytes))
}

func pictures(t testkit.Failer, path, filters string, size image.Point) (all []image.Image) {
	t.Helper()
	for _, pixels := range decoded(t, path, filters, 4*size.X*size.Y) {
		all = append(all, &image.RGBA{Pix: pixels, Stride: 4 * size.X, Rect: image.Rectangle{Max: size}})
	}
	return all
}

// Frame decodes one frame of an export of a size.
func Frame(t testkit.Failer, path string, number int, size image.Point) image.Image {
	t.Helper()
	return pictures(t, path, fmt.Sprintf("trim=start_frame=%d:end_frame=%d,%s", number, number+1, toRGBA), size)[0]
}

// Frames decodes all of them.
func Frames(t testkit.Failer, path string, size image.Point) []image.Image {
	t.Helper()
	return pictures(t, path, toRGBA, size)
}

// Luma decodes the brightness of every frame, as it is stored.
func Luma(t testkit.Failer, path string, size image.Point) [][]byte {
	t.Helper()
	return decoded(t, path, "extractplanes=y", size.X*size.Y)
}

// Ink returns the bounds of all that is bright in a picture.
func Ink(picture image.Image) (bounds image.Rectangle) {
	size := picture.Bounds().Size()
	for i := range size.X * size.Y {
		if x, y := i%size.X, i/size.X; pixel(picture, x, y).From(RGB{}) > 128 {
			bounds = bounds.Union(image.Rect(x, y, x+1, y+1))
		}
	}
	return bounds
}

// RGB is a colour in 8-bit levels.
type RGB [3]int

// At returns a picture's colour at a point given in fractions of its size.
func At(picture image.Image, x, y float64) RGB {
	size := picture.Bounds().Size()
	return pixel(picture, int(x*float64(size.X)), int(y*float64(size.Y)))
}

func pixel(picture image.Image, x, y int) RGB {
	r, g, b, _ := picture.At(x, y).RGBA()
	return RGB{int(r >> 8), int(g >> 8), int(b >> 8)}
}

// From returns the largest difference in any channel.
func (c RGB) From(other RGB) (distance int) {
	for i := range c {
		distance = max(distance, c[i]-other[i], other[i]-c[i])
	}
	return distance
}

// Difference returns the largest difference between two pictures, which is 255 if their sizes differ.
func Difference(a, b image.Image) (worst int) {
	size := a.Bounds().Size()
	if size != b.Bounds().Size() {
		return 255
	}
	for i := range size.X * size.Y {
		worst = max(worst, pixel(a, i%size.X, i/size.X).From(pixel(b, i%size.X, i/size.X)))
	}
	return worst
}
