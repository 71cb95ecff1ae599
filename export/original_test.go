package export_test

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"caskfilm/e2e/filmtest"
	"caskfilm/e2e/testenv"
	"caskfilm/e2e/testkit"
	"caskfilm/e2e/testmedia"
	"caskfilm/export"
	"caskfilm/internal/fault"
	"caskfilm/mcp/client"
	"caskfilm/media/mp4"
	"caskfilm/media/nal"
)

const (
	x265   = "-c:v libx265 -preset ultrafast -tag:v hvc1 -x265-params log-level=error:keyint=30:min-keyint=30:scenecut=0"
	hlg    = " -pix_fmt yuv420p10le -colorspace bt2020nc -color_primaries bt2020 -color_trc arib-std-b67"
	iPhone = x265 + ":open-gop=1:bframes=3:b-adapt=0" + hlg
	place  = "+48.8584+002.2945/"
	// asShot is all that a film must share with its footage.
	asShot = "stream=codec_name,width,height,pix_fmt,color_range,color_space,color_transfer,color_primaries:stream_side_data=rotation"
)

func rotatedClip(t *testing.T, path string) string {
	return testenv.Shared(t, "turned.mov", path, func(to string) error { return testmedia.Turn(testenv.Copy(t, path, to)) })
}

func pictureOf(t *testing.T, path string) string {
	t.Helper()
	picture, _, _ := strings.Cut(ffprobe(t, path, asShot), "\naac")
	return strings.TrimSpace(picture)
}

func TestOriginalDeliversAFilmAsItWasShot(t *testing.T) {
	const even = "20*N"
	for _, device := range []struct {
		name, stamp, options string
		turned               bool
	}{
		{"iphone.mov", "20*N+gt(sin(N*N),0.5)", iPhone, true},
		{"iphone sdr.mov", even, x265 + ":temporal-layers=1:scaling-list=default:ctu=16:hrd=1:vbv-maxrate=900:vbv-bufsize=900", false},
		{"android.mp4", "20*N+2*sin(N*N)", "-bf 0 -pix_fmt yuvj420p -color_range pc -colorspace bt470bg -color_primaries bt470bg -color_trc smpte170m", true},
		{"camera.mp4", even, "-crf 4 -g 15", false},
		{"camera 422.mov", even, "-pix_fmt yuv422p10le -g 15", false},
		{"camera hevc 422.mp4", even, x265 + ":hrd=1:vbv-maxrate=900:vbv-bufsize=900 -pix_fmt yuv422p10le", false},
		{"obs.mkv", even, "-g 60", false},
		{"obs hevc.mkv", even, strings.Replace(iPhone, " -tag:v hvc1", "", 1), false},
	} {
		t.Run(device.name, func(t *testing.T) {
			if device.name != "iphone.mov" {
				testkit.Slow(t)
			}
			t.Parallel()
			r := filmtest.New(t)
			path := variableRateClip(t, device.name, source(t, 1), device.stamp, device.options+" -metadata location="+place)
			if device.turned {
				path = rotatedClip(t, path)
			}
			r.Start(args{"fps": 30}, path)
			random := rand.New(rand.NewPCG(3, 1))
			want := slices.Concat(cut(r, thirty, 1, 0, 59), cut(r, thirty, 1, 59, 1), cut(r, thirty, 1, 30, 30))
			for range 2 {
				count := 100 + random.IntN(40)
				want = append(want, cut(r, thirty, 1, random.IntN(sourceFrames-count), count)...)
			}
			original := args{"preset": "original"}
			plan, film := testenv.Ask[export.Preview](r.Client, "export_plan", original), r.Export("film.mp4", original)

			if got := testkit.Must(testmedia.ReadWith(ffmpegUnderTest(), film.Path, "-noautorotate"))(t); !slices.Equal(got, want) {
				t.Fatalf("it shows\n     %s\nwant %s", got, want)
			}
			testenv.InSync(t, film.Path, want, thirty, 5)
			if exact := countCopiedFrames(t, film.Path, path); exact < film.Copied || 2*film.Copied < len(want) || film.Warnings != nil {
				t.Errorf("%d frames are untouched of %+v", exact, film)
			}
			if got, shot := pictureOf(t, film.Path), pictureOf(t, path); got != shot {
				t.Errorf("the film is %q, and was shot as %q", got, shot)
			}
			if file := testkit.Must(os.ReadFile(film.Path))(t); bytes.Contains(file, []byte(place)) || bytes.Contains(file, []byte("x26")) {
				t.Error("the film names its place or its encoder")
			}
			if strings.Contains(device.options, "x265") {
				checkHVC1(t, film.Path)
			}
			if testing.Short() {
				return
			}
			// The frames just before a seam may lead an open GOP.
			for _, stretch := range plan.Stretches {
				seam := int(thirty.Count(stretch.Start.Ticks()))
				for _, at := range []int{seam, seam + 29} {
					seek := max(thirty.Time(int64(at))-thirty.Frame()/4, 0).Decimal()
					got := testkit.Must(testmedia.ReadWith(ffmpegUnderTest(), film.Path, "-noautorotate", "-ss", seek, "-t", "0.2"))(t)
					rest := want[min(at, len(want)):]
					if len(got) < min(5, len(rest)) || !slices.Equal(got, rest[:min(len(got), len(rest))]) {
						t.Errorf("from frame %d it shows %s", at, got)
					}
				}
			}
		})
	}
}

func checkHVC1(t *testing.T, path string) {
	t.Helper()
	trace := traceHeaders(t, path)
	tag := ffprobe(t, path, "stream=codec_tag_string")
	if !strings.HasPrefix(tag, "hvc1") || strings.Contains(strings.Join(trace[1:], ""), "Parameter Set") {
		t.Errorf("it is %q, or has parameter sets in its stream", tag)
	}
	if ids := values(trace[0], "pps_pic_parameter_set_id"); len(ids) != 2 || ids[0] == ids[1] {
		t.Errorf("its picture parameter sets are %v", ids)
	}
	for _, field := range []string{"general_level_idc", "pic_height_in_luma_samples"} {
		if got := distinct(values(trace[0], field)); len(got) != 1 {
			t.Errorf("its sequences differ in %s: %v", field, got)
		}
	}
}

// withDolbyVision rewrites an HEVC file with that box, and with a unit of that type in each of its first frames.
func withDolbyVision(t *testing.T, from, to string, profile byte, frames int) string {
	t.Helper()
	file := testkit.Must(os.ReadFile(from))(t)
	track := testkit.Must(mp4.Read(bytes.NewReader(file)))(t)[0]
	samples := testkit.Must(track.Samples())(t)
	record := append([]byte{1, 0, profile << 1, 4<<3 | 0b101, 4 << 4}, make([]byte, 19)...)
	entry := slices.Concat(track.Entry, binary.BigEndian.AppendUint32(nil, 32), []byte("dvvC"), record)
	binary.BigEndian.PutUint32(entry, uint32(len(entry)))
	out := testkit.Must(os.Create(to))(t)
	defer out.Close()
	output := &mp4.OutputTrack{Timescale: track.Timescale, Entry: entry, Width: size.X, Height: size.Y, Capacity: len(samples)}
	w := mp4.NewWriter(out, thirty.Time(int64(len(samples))), output)
	for i, sample := range samples {
		data := slices.Clone(file[sample.Offset:][:sample.Size])
		if i < frames {
			data = nal.AppendSample(data, [][]byte{[]byte("\x7c\x01" + dolbyPayload)})
		}
		sample.PTS -= track.Skip
		testkit.Must(0, w.Write(output, sample, data))(t)
	}
	testkit.Must(0, w.Close())(t)
	return to
}

// dolbyPayload has the prefix and the end of a real one, and a type that decoders pass over.
const dolbyPayload = "\x19per-frame figures\x80"

func TestDolbyVisionWithNoOrdinaryPictureIsRefused(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	r := filmtest.New(t)
	shot := testenv.Marked(t, testmedia.Footage{Source: 1, Frames: 5, Options: x265 + hlg + " -an"})
	r.Start(nil)
	r.Refuses("library_import", args{"paths": withDolbyVision(t, shot, r.Path("dolby.mp4"), 5, 5)}, fault.BadMedia, "profile 5")
}

// The first release imported such files. Here one takes the place of a file that the project has.
func TestOnlyWhatShowsDolbyVisionWithNoOrdinaryPictureIsRefused(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	r := filmtest.New(t)
	shot := testenv.Marked(t, testmedia.Footage{Source: 1, Frames: 5, Options: x265 + hlg})
	r.Start(nil, testenv.Copy(t, shot, r.Path("dolby.mp4")))
	cut(r, thirty, 1, 0, 5)
	sound := testenv.Made(t, "sound.m4a", "-i $ -vn -c copy", shot)
	picture := withDolbyVision(t, shot, r.Path("picture.mp4"), 5, 5)
	testenv.Copy(t, testenv.Made(t, "both.mp4", "-i $ -i $ -c copy -strict unofficial", picture, sound), r.Path("dolby.mp4"))
	r.Export("film.wav", args{"preset": "audio"})
	r.Refuses("timeline_render_frame", args{"at": 0}, fault.BadMedia, "dolby.mp4", "profile 5")
	_, err := client.Run[export.Result](t.Context(), r.Call, "export_start", args{"path": "film.mp4", "preset": "original"})
	r.Contains(fmt.Sprint(err), "dolby.mp4 cannot be shown")
	r.Contains(r.JSON("export_plan", nil), `"problems":[`, "dolby.mp4 cannot be shown")
}

func TestDolbyVisionIsInEveryFrameOrInNone(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	r := filmtest.New(t)
	shot := testenv.Marked(t, testmedia.Footage{Source: 1, Frames: 90, Options: x265 + ":open-gop=0" + hlg + " -an"})
	r.Start(nil, withDolbyVision(t, shot, r.Path("dolby.mp4"), 8, 60))
	for _, c := range []struct {
		name              string
		from, to, wantsIn int
	}{{"all copied", 0, 60, 60}, {"a cut between key frames", 5, 60, 0}, {"a source that lacks some", 0, 90, 0}} {
		r.Do("clip_add", args{"asset_id": "asset_1", "in": seconds(thirty, c.from), "out": seconds(thirty, c.to)})
		film := r.Export("film.mp4", args{"preset": "original"})
		file := testkit.Must(os.ReadFile(film.Path))(t)
		units, box := bytes.Count(file, []byte(dolbyPayload)), bytes.Contains(file, []byte("dvvC"))
		if units != c.wantsIn || box != (units > 0) || film.Warnings != nil {
			t.Errorf("%s: %d frames have it, and the box is there: %v; %+v", c.name, units, box, film)
		}
		r.JSON("history_undo", nil)
	}
}

func TestHDR10KeepsHowItWasMastered(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	r := filmtest.New(t)
	pq := x265 + ":master-display=G(13250,34500)B(7500,3000)R(34000,16000)WP(15635,16450)L(10000000,50):max-cll=900,300" +
		strings.Replace(hlg, "arib-std-b67", "smpte2084", 1)
	r.Start(nil, testenv.Marked(t, testmedia.Footage{Source: 1, Frames: 60, Options: pq}))
	cut(r, thirty, 1, 20, 30)
	for _, copying := range []bool{true, false} {
		film := r.Export("film.mp4", args{"preset": "original", "copy": copying})
		first := traceHeaders(t, film.Path)[1]
		if fmt.Sprint(values(first, "max_content_light_level"), values(first, "max_display_mastering_luminance")) != "[900] [10000000]" {
			t.Errorf("with copy %v, the first frame lacks the figures", copying)
		}
	}
	r.Contains(pictureOf(t, r.Export("film.mov", args{"preset": "master"}).Path), "prores,320,180,yuv422p10le,tv,bt2020nc,smpte2084,bt2020")
}

func TestThePlanSaysWhenOriginalWouldBeMuchQuicker(t *testing.T) {
	t.Parallel()
	r := filmtest.New(t)
	r.Start(nil, rotatedClip(t, source(t, 1)))
	cut(r, thirty, 1, 25, 95)
	r.Contains(testenv.Ask[export.Preview](r.Client, "export_plan", nil).Quicker, "original preset would copy 90 of the 95 frames")
	r.Do("modifier_add", args{"clip_ids": []string{"clip_1"}, "kind": "blur"})
	if said := testenv.Ask[export.Preview](r.Client, "export_plan", nil).Quicker; said != "" {
		t.Errorf("with nothing to copy, it says: %s", said)
	}
}
