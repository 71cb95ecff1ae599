package testenv

import (
	"crypto/sha256"
	"fmt"
	"image"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"caskfilm/e2e/testmedia"
	"caskfilm/media/mediatime"
)

var (
	shelf string
	made  sync.Map
)

// Main runs a package's tests with a folder for the media that they share.
func Main(m *testing.M) {
	var err error
	if shelf, err = os.MkdirTemp("", "caskfilm-test-"); err != nil {
		panic(err)
	}
	defer os.RemoveAll(shelf)
	m.Run()
}

// Shared returns the path of a file that is made once for all of a package's tests. They must not change it.
func Shared(t Failer, name string, recipe any, build func(path string) error) string {
	t.Helper()
	dir := filepath.Join(shelf, fmt.Sprintf("%.6x", sha256.Sum256(fmt.Append(nil, name, recipe))))
	path := filepath.Join(dir, name)
	once, _ := made.LoadOrStore(path, sync.OnceValue(func() error {
		if err := os.Mkdir(dir, 0o777); err != nil {
			return err
		}
		return build(path)
	}))
	if err := once.(func() error)(); err != nil {
		t.Fatalf("making %s: %v", name, err)
	}
	return path
}

// Marked returns a shared file of marked footage.
func Marked(t Failer, footage testmedia.Footage) string {
	t.Helper()
	return Shared(t, fmt.Sprintf("marked-%d.mp4", footage.Source), footage, footage.Make)
}

// Made returns a shared file that ffmpeg makes. The command is split at spaces, and each $ in it stands for the next input.
func Made(t Failer, name, command string, inputs ...string) string {
	t.Helper()
	args := strings.Fields(command)
	for _, input := range inputs {
		args[slices.Index(args, "$")] = "file:" + input
	}
	return Shared(t, name, args, func(path string) error {
		_, err := testmedia.FFmpeg(append(args, "file:"+path)...)
		return err
	})
}

// Copy copies a file, and returns the new path.
func Copy(t Failer, from, to string) string {
	t.Helper()
	return Write(t, to, string(Must(os.ReadFile(from))(t)))
}

// Write writes a file and the folders above it, and returns its path.
func Write(t Failer, path, contents string) string {
	t.Helper()
	os.MkdirAll(filepath.Dir(path), 0o777)
	if err := os.WriteFile(path, []byte(contents), 0o666); err != nil {
		t.Fatalf("%v", err)
	}
	return path
}

// Must returns a function that fails a test if there was an error, and otherwise gives the value.
func Must[T any](value T, err error) func(Failer) T {
	return func(t Failer) T {
		t.Helper()
		if err != nil {
			t.Fatalf("%v", err)
		}
		return value
	}
}

// Shows fails unless a file has exactly these frames.
func Shows(t Failer, path string, want testmedia.Marks) {
	t.Helper()
	if got := Must(testmedia.Read(path))(t); !slices.Equal(got, want) {
		t.Fatalf("%s shows\n     %s\nwant %s", filepath.Base(path), got, want)
	}
}

// InSync fails unless each of these frames that should beep does so within some milliseconds.
func InSync(t Failer, path string, shown testmedia.Marks, rate mediatime.Rate, milliseconds mediatime.Ticks) {
	t.Helper()
	if drift := Must(testmedia.Drift(path, shown, rate))(t); drift > milliseconds*mediatime.Millisecond {
		t.Fatalf("the sound of %s is %s from its picture", filepath.Base(path), drift)
	}
}

const toRGBA = "scale=in_color_matrix=bt709:in_range=tv:flags=bicubic+accurate_rnd+full_chroma_int+full_chroma_inp,format=rgba"

func decoded(t Failer, path, filters string, frameBytes int) [][]byte {
	t.Helper()
	pixels := Must(testmedia.FFmpeg("-i", "file:"+path, "-vf", filters, "-fps_mode", "passthrough", "-f", "rawvideo", "-"))(t)
	if len(pixels) == 0 || len(pixels)%frameBytes != 0 {
		t.Fatalf("%s lacks the frames, or has another size", filepath.Base(path))
	}
	return slices.Collect(slices.Chunk(pixels, frameBytes))
}

func pictures(t Failer, path, filters string, size image.Point) (all []image.Image) {
	t.Helper()
	for _, pixels := range decoded(t, path, filters, 4*size.X*size.Y) {
		all = append(all, &image.RGBA{Pix: pixels, Stride: 4 * size.X, Rect: image.Rectangle{Max: size}})
	}
	return all
}

// Frame decodes one frame of an export of a size.
func Frame(t Failer, path string, number int, size image.Point) image.Image {
	t.Helper()
	return pictures(t, path, fmt.Sprintf("trim=start_frame=%d:end_frame=%d,%s", number, number+1, toRGBA), size)[0]
}

// Frames decodes all of them.
func Frames(t Failer, path string, size image.Point) []image.Image {
	t.Helper()
	return pictures(t, path, toRGBA, size)
}

// Luma decodes the brightness of every frame, as it is stored.
func Luma(t Failer, path string, size image.Point) [][]byte {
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

// Stress picks the size of a test: the long one under `make stress`.
func Stress(quick, long int) int {
	if os.Getenv("CASKFILM_STRESS") != "" {
		return long
	}
	return quick
}

// Case starts one of many like cases that each run ffmpeg several times. `make test` runs a third of them, always the same, and `make test-all` every one.
func Case(t *testing.T) {
	if testing.Short() && sha256.Sum256([]byte(t.Name()))[0]%3 != 0 {
		t.Skip("`make test-all` runs this")
	}
	t.Parallel()
}

// Slow leaves a test that runs ffmpeg many times to `make test-all`.
func Slow(t *testing.T) {
	if testing.Short() {
		t.Skip("`make test-all` runs this")
	}
}

// Samples returns the files that match a pattern in the folder of public samples that CASKFILM_SAMPLES names. Without one, it skips the test.
func Samples(t *testing.T, patterns ...string) (paths []string) {
	root := os.Getenv("CASKFILM_SAMPLES")
	for _, pattern := range patterns {
		found, _ := filepath.Glob(filepath.Join(root, pattern))
		paths = append(paths, found...)
	}
	if root == "" || len(paths) == 0 {
		t.Skip("CASKFILM_SAMPLES does not name a folder of real sample files")
	}
	return paths
}
