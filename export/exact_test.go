package export_test

import (
	"fmt"
	"image"
	"math/rand/v2"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"caskfilm/e2e/filmtest"
	"caskfilm/e2e/testenv"
	"caskfilm/e2e/testkit"
	"caskfilm/e2e/testmedia"
	"caskfilm/export"
	"caskfilm/media/mediatime"
)

func TestMain(m *testing.M) { testenv.Main(m) }

type args = testenv.Args

var (
	thirty = mediatime.PerSecond(30)
	ntsc   = mediatime.NewRate(30000, 1001)
	size   = image.Pt(320, 180)
	format = args{"width": size.X, "height": size.Y, "fps": "30"}
)

const sourceFrames = 240

func source(t *testing.T, number int) string {
	return testenv.Marked(t, testmedia.Footage{Source: number, Frames: sourceFrames})
}

func seconds(rate mediatime.Rate, frames int) mediatime.Seconds {
	return mediatime.Seconds(rate.Time(int64(frames)))
}

// cut appends some frames of asset_N, whose marks say N.
func cut(r *filmtest.Env, rate mediatime.Rate, asset, first, count int) testmedia.Marks {
	r.T.Helper()
	r.Do("clip_add", args{"asset_id": fmt.Sprint("asset_", asset), "in": seconds(rate, first), "out": seconds(rate, first+count)})
	return testmedia.Run(asset, first, count)
}

// withOpenH264 returns the ffmpeg under test, and whether it has that decoder.
func withOpenH264() (program string, has bool) {
	program = os.Getenv("CASKFILM_FFMPEG")
	decoders, _ := exec.Command(program, "-v", "error", "-decoders").Output()
	return program, strings.Contains(string(decoders), "libopenh264")
}

// checkWithOpenH264 holds an export to OpenH264, which is stricter at seams than ffmpeg's own decoder.
func checkWithOpenH264(t *testing.T, path string, want testmedia.Marks) {
	t.Helper()
	program, has := withOpenH264()
	if !has {
		t.Log("not decoded with OpenH264; `make test-newest` does that")
		return
	}
	if got, _ := testmedia.ReadWith(program, path, "-c:v", "libopenh264"); !slices.Equal(got, want) {
		t.Errorf("OpenH264 shows\n     %s\nwant %s", got, want)
	}
}

func TestOpenH264ShowsEncodedFramesWithoutSmudges(t *testing.T) {
	t.Parallel()
	program, has := withOpenH264()
	if !has {
		t.Skip("this ffmpeg has no OpenH264; `make test-newest` installs one that has")
	}
	r := filmtest.New(t)
	r.Start(format, testenv.Made(t, "moving.mkv", "-f lavfi -i testsrc2=s=320x180:r=30:d=3 -c:v ffv1"))
	r.Do("clip_add", args{"asset_id": "asset_1"})
	path := r.Export("film.mp4", nil).Path
	pixels := func(decoder string) []byte {
		command := exec.Command(program, "-c:v", decoder, "-i", path, "-fps_mode", "passthrough", "-f", "rawvideo", "-")
		return testkit.Must(command.Output())(t)
	}
	want, got := pixels("h264"), pixels("libopenh264")
	if len(got) != len(want) {
		t.Fatalf("OpenH264 gave %d bytes of pixels, and ffmpeg %d", len(got), len(want))
	}
	var worst byte
	for i := range want {
		worst = max(worst, max(want[i], got[i])-min(want[i], got[i]))
	}
	if worst > 8 { // its deblocking differs by a few levels
		t.Errorf("OpenH264 is up to %d levels from ffmpeg's decoder", worst)
	}
}

func TestAFilmOfThirtyCutsIsExact(t *testing.T) {
	for _, c := range []struct {
		name    string
		rate    mediatime.Rate
		options [3]string
		copied  float64
	}{
		{"30 fps", thirty, [3]string{}, 0.8},
		{"29.97 fps", ntsc, [3]string{}, 0.8},
		{"another CRF and no B-frames", thirty, [3]string{"", "-crf 27", "-bf 0"}, 0.8},
		{"mostly no B-frames", thirty, [3]string{"-bf 0", "-bf 0", ""}, 0.8},
		{"other profiles", thirty, [3]string{
			"-profile:v main -x264-params b-pyramid=none", "-profile:v main -x264-params b-pyramid=none", "-profile:v baseline",
		}, 0.8},
	} {
		t.Run(c.name, func(t *testing.T) {
			testkit.Case(t)
			r := filmtest.New(t)
			var paths []string
			for i, options := range c.options {
				footage := testmedia.Footage{Source: i + 1, Frames: sourceFrames, Rate: c.rate, Options: options}
				paths = append(paths, testenv.Marked(t, footage))
			}
			r.Start(nil, paths...)
			random := rand.New(rand.NewPCG(7, 1))
			want := cut(r, c.rate, 1, 7, 130)
			for i := range 30 {
				count := 60 + random.IntN(90)
				if i%10 >= 7 {
					count = 1
				}
				want = append(want, cut(r, c.rate, 1+i%3, random.IntN(sourceFrames-count), count)...)
			}

			first := r.Export("film.mp4", nil)
			testenv.Shows(t, first.Path, want)
			testenv.InSync(t, first.Path, want, c.rate, 5)
			checkWithOpenH264(t, first.Path, want)
			tooFewCopied := float64(first.Copied) < c.copied*float64(len(want))
			if tooFewCopied || first.Reused != 0 || first.Copied+first.Encoded != len(want) || first.Warnings != nil {
				t.Errorf("of %d frames: %+v", len(want), first)
			}

			r.Do("clip_ripple_trim", args{"clip_id": "clip_1", "in": seconds(c.rate, 12), "out": seconds(c.rate, 129)})
			want = slices.Concat(want[5:122], want[130:])
			plan := testenv.Ask[export.Preview](r.Client, "export_plan", nil)
			second := r.Export("film.mp4", nil)
			testenv.Shows(t, second.Path, want)
			testenv.InSync(t, second.Path, want, c.rate, 5)
			if edges := (30 - 12) + 3; second.Encoded < 30-12 || second.Encoded > edges || plan.FrameCounts != second.FrameCounts {
				t.Errorf("after a trim with at most %d frames of edges, the plan said %+v and the export %+v", edges, plan.FrameCounts, second.FrameCounts)
			}
		})
	}
}

func TestEachFrameShowsWhatIsOnScreenAtItsSourceTime(t *testing.T) {
	t.Parallel()
	r := filmtest.New(t)
	rates := []mediatime.Rate{mediatime.NewRate(24000, 1001), mediatime.PerSecond(25), mediatime.PerSecond(60)}
	var paths []string
	for i, rate := range rates {
		footage := testmedia.Footage{Source: i + 1, Frames: 150, Rate: rate, Width: 160 * (i + 2), Height: 90 * (i + 2)}
		paths = append(paths, testenv.Marked(t, footage))
	}
	r.Start(format, paths...)
	var want testmedia.Marks
	for i, rate := range rates {
		in := rate.Time(13)
		clip := r.Do("clip_add", args{"asset_id": fmt.Sprint("asset_", i+1), "in": mediatime.Seconds(in), "duration": 2})
		r.Do("clip_split", args{"clip_id": clip.ID, "at": float64(2*i) + 0.7})
		for frame := range int64(60) {
			want = append(want, testmedia.Mark{Source: i + 1, Frame: int((in + thirty.Time(frame) + mediatime.Millisecond) / rate.Frame())})
		}
	}
	path := r.Export("film.mp4", nil).Path
	testenv.Shows(t, path, want)
	testenv.InSync(t, path, want, thirty, 34)
}

func TestLayersGapsAndStills(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	r := filmtest.New(t)
	tall := testenv.Made(t, "tall.png", "-f lavfi -i color=red:s=90x180,format=rgb24 -frames:v 1")
	veil := testenv.Made(t, "veil.png", "-f lavfi -i color=blue@0.5:s=64x36,format=rgba -frames:v 1")
	r.Start(format, source(t, 1), source(t, 2), tall, veil)
	r.Do("track_add", args{"kind": "video"})
	r.Do("clip_add", args{"asset_id": "asset_1", "at": 0.5, "out": 3})
	r.Do("clip_add", args{"asset_id": "asset_2", "track": "V2", "at": 1, "in": 2, "out": 2.5})
	hidden := r.Do("clip_add", args{"asset_id": "asset_2", "track": "V2", "at": 2, "out": 0.5})
	r.Do("clip_set_enabled", args{"clip_id": hidden.ID, "enabled": false})
	r.Do("clip_add", args{"asset_id": "asset_3", "track": "V2", "at": 3, "duration": 1, "fit": "contain"})
	r.Do("clip_add", args{"asset_id": "asset_3", "at": 4, "duration": 1, "fit": "contain"})
	r.Do("clip_add", args{"asset_id": "asset_4", "track": "V2", "at": 4, "duration": 1})

	path := r.Export("film.mp4", args{"preset": "lossless"}).Path
	testenv.Shows(t, path, slices.Concat(
		testmedia.Black(15), testmedia.Run(1, 0, 15), testmedia.Run(2, 60, 15), testmedia.Run(1, 30, 45), testmedia.Black(60),
	))
	for _, c := range []struct {
		frame        int
		centre, side testenv.RGB
	}{
		{0, testenv.RGB{}, testenv.RGB{}},
		{119, testenv.RGB{255, 0, 0}, testenv.RGB{}},
		{120, testenv.RGB{127, 0, 127}, testenv.RGB{0, 0, 127}},
		{149, testenv.RGB{127, 0, 127}, testenv.RGB{0, 0, 127}},
	} {
		picture := testenv.Frame(t, path, c.frame, size)
		centre, side := testenv.At(picture, 0.5, 0.5), testenv.At(picture, 0.1, 0.5)
		if centre.From(c.centre) > 4 || side.From(c.side) > 4 {
			t.Errorf("frame %d is %v in the centre and %v at the side", c.frame, centre, side)
		}
	}
	for _, frame := range []int{14, 15, 29, 30, 44, 45, 97, 104, 105, 149} {
		look := r.Look("timeline_render_frame", args{"at": seconds(thirty, frame), "format": "png"})
		if difference := testenv.Difference(look, testenv.Frame(t, path, frame, size)); difference > 1 {
			t.Errorf("the look at frame %d is %d levels from the export", frame, difference)
		}
	}
}

func TestARangeAndAnExportOfAnExport(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	r := filmtest.New(t)
	r.Start(nil, source(t, 1), source(t, 2))
	want := slices.Concat(cut(r, thirty, 1, 10, 100), cut(r, thirty, 2, 20, 100))[15:175]
	part := r.Export("part.mp4", args{"start": 0.5, "end": seconds(thirty, 175)})
	testenv.Shows(t, part.Path, want)
	testenv.InSync(t, part.Path, want, thirty, 5)

	r.Start(args{"name": "Again"}, part.Path)
	cut(r, thirty, 1, 2, 150)
	again := r.Export("again.mp4", nil)
	testenv.Shows(t, again.Path, want[2:152])
	checkWithOpenH264(t, again.Path, want[2:152])
	if again.Copied < 120 || again.Warnings != nil {
		t.Errorf("an export's own parameter sets kept it from being copied: %+v", again)
	}
}

func TestOnlyThePiecesBesideAChangeAreEncodedAgain(t *testing.T) {
	t.Parallel()
	r := filmtest.New(t)
	r.Start(args{"width": 160, "height": 90, "fps": 30}, testenv.Marked(t, testmedia.Footage{Source: 1, Frames: 480}))
	cut(r, thirty, 1, 0, 480)
	r.Export("film.mp4", nil)
	r.Do("clip_split", args{"clip_id": "clip_1", "at": 9})
	if got := r.Export("film.mp4", nil); got.Reused != 480 {
		t.Errorf("after a split: %+v", got.FrameCounts)
	}
	r.Do("clip_ripple_trim", args{"clip_id": "clip_1", "in": 1})
	got := r.Export("film.mp4", nil)
	testenv.Shows(t, got.Path, testmedia.Run(1, 30, 450))
	if got.Encoded != 90 || got.Reused != 360 {
		t.Errorf("after a trim: %+v", got.FrameCounts)
	}
}

func TestIDRPicturesInARowHaveDifferentIds(t *testing.T) {
	t.Parallel()
	r := filmtest.New(t)
	r.Start(nil, source(t, 1))
	want := slices.Concat(cut(r, thirty, 1, 29, 62), cut(r, thirty, 1, 30, 30), cut(r, thirty, 1, 100, 1), cut(r, thirty, 1, 59, 31))
	path := r.Export("film.mp4", nil).Path
	testenv.Shows(t, path, want)
	trace, _ := exec.Command("ffmpeg", "-i", path, "-an", "-c", "copy", "-bsf:v", "trace_headers", "-f", "null", "-").CombinedOutput()
	previous, pairs := "", 0
	for _, packet := range strings.Split(string(trace), "Packet: ") {
		_, field, idr := strings.Cut(packet, "idr_pic_id")
		id, _, _ := strings.Cut(field, "\n")
		if idr && previous != "" {
			pairs++
			if id == previous {
				t.Errorf("two IDR pictures in a row have idr_pic_id %s", id)
			}
		}
		previous = id
	}
	if pairs != 4 {
		t.Errorf("the film has %d pairs of IDR pictures, not the 4 that it was cut to have", pairs)
	}
}
