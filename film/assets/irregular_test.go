package assets_test

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"time"

	"caskfilm/common/analyses"
	"caskfilm/e2e/filmtest"
	"caskfilm/e2e/testenv"
	"caskfilm/e2e/testkit"
	"caskfilm/e2e/testmedia"
	"caskfilm/film/assets"
	"caskfilm/internal/fault"
	"caskfilm/mcp/client"
	"caskfilm/media/mp4"
)

// levels exports a stretch of asset_1 and gives the peak of one side in the middle of each second.
func levels(t *testing.T, r *filmtest.Env, side int, clip args) string {
	t.Helper()
	clip["asset_id"] = "asset_1"
	defer r.Do("clip_delete", args{"clip_ids": r.Do("clip_add", clip).ID})
	var peaks []string
	film := r.Export("film.mp4", args{"preset": "lossless"})
	for second := range slices.Chunk(testkit.Must(testmedia.DecodeSound(film.Path, side))(t), testmedia.SampleRate) {
		if len(second) == testmedia.SampleRate {
			peaks = append(peaks, fmt.Sprintf("%.1f", slices.Max(second[testmedia.SampleRate/3:2*testmedia.SampleRate/3])))
		}
	}
	return strings.Join(peaks, " ")
}

func concatenated(t *testing.T, name string, commands ...string) string {
	var whole []byte
	for _, command := range commands {
		whole = append(whole, testkit.Must(os.ReadFile(testenv.Made(t, name, command)))(t)...)
	}
	return testkit.Write(t, t.TempDir()+"/"+name, string(whole))
}

func tone(level float64, seconds, rate int) string {
	return fmt.Sprintf("-f lavfi -i aevalsrc=%v*sin(2*PI*500*t):d=%d:s=%d ", level, seconds, rate)
}

func TestSoundCarriesOnThroughAChangeOfRateOrLayout(t *testing.T) {
	testkit.Slow(t)
	for name, c := range map[string]struct {
		parts []string
		right string
	}{
		"joined.mp3": {
			[]string{tone(0.5, 2, 44100) + "-b:a 128k -write_xing 0", tone(0.2, 2, 48000) + "-b:a 128k -write_xing 0"},
			"0.5 0.5 0.2 0.2",
		},
		"joined.aac": {[]string{tone(0.5, 2, 48000) + "-af pan=stereo|c0=c0|c1=c0", tone(0.2, 2, 48000)}, "0.5 0.5 0.2 0.2"},
		"joined.ac3": {[]string{tone(0.5, 8, 48000), tone(0.2, 2, 48000) + "-af pan=stereo|c1=c0"}, strings.Repeat("0.5 ", 8) + "0.2 0.2"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := filmtest.New(t)
			r.Start(args{"width": 32, "height": 18}, concatenated(t, name, c.parts...))
			if got := levels(t, r, 1, args{}); got != c.right {
				t.Errorf("the right side is at %s", got)
			}
			if got := testenv.Ask[analyses.Loudness](r.Client, "asset_measure_loudness", args{"asset_id": "asset_1"}); got.TruePeak < -7 {
				t.Errorf("the meter missed the louder part: %+v", got)
			}
		})
	}
}

// wave is a plain float WAV, which does not say which channel is which.
func wave(t *testing.T, channels, seconds int, sample func(channel, n int) float64) string {
	const rate = 8000
	var data []byte
	for i := range channels * seconds * rate {
		data = binary.LittleEndian.AppendUint32(data, math.Float32bits(float32(sample(i%channels, i/channels))))
	}
	var file bytes.Buffer
	for _, field := range []any{
		[]byte("RIFF"), uint32(36 + len(data)), []byte("WAVEfmt "), uint32(16), uint16(3), uint16(channels), uint32(rate),
		uint32(4 * channels * rate), uint16(4 * channels), uint16(32), []byte("data"), uint32(len(data)), data,
	} {
		binary.Write(&file, binary.LittleEndian, field)
	}
	return testkit.Write(t, t.TempDir()+"/take.wav", file.String())
}

func TestUnusualSoundIsHeardWhole(t *testing.T) {
	testkit.Slow(t)
	oneTrackASecond := func(channel, n int) float64 {
		if n/8000 != channel {
			return 0
		}
		return 0.4 * math.Sin(float64(n)/3)
	}
	for name, c := range map[string]struct {
		file func(*testing.T) string
		clip args
		want string
	}{
		"three tracks": {func(t *testing.T) string { return wave(t, 3, 3, oneTrackASecond) }, args{}, "0.4 0.4 0.4"},
		"ten tracks":   {func(t *testing.T) string { return wave(t, 10, 4, oneTrackASecond) }, args{}, "0.4 0.4 0.4 0.4"},
		"not a number": {func(t *testing.T) string {
			return wave(t, 2, 2, func(_, n int) float64 { return 0.4*math.Sin(float64(n)/3) + 0/float64(n-100) })
		}, args{}, "0.4 0.4"},
		"ADPCM, late": {func(t *testing.T) string {
			return testenv.Made(t, "memo.wav", "-f lavfi -i aevalsrc=0.3*sin(3000*t)*gte(t\\,20):d=22:s=44100 -ac 1 -c:a adpcm_ima_wav")
		}, args{"in": 19, "out": 22}, "0.0 0.3 0.3"},
		"after its end": {func(t *testing.T) string {
			return testenv.Made(t, "short.ts", "-i $ -c:v copy -af atrim=0:1", plainVideo(t))
		}, args{"in": 4.5, "out": 5.5}, "0.0"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := filmtest.New(t)
			r.Start(args{"width": 32, "height": 18}, c.file(t))
			if got := levels(t, r, 0, c.clip); got != c.want {
				t.Errorf("it is at %s", got)
			}
		})
	}
}

func TestStemsThatAreMostlySilenceAreToldApart(t *testing.T) {
	t.Parallel()
	r := filmtest.New(t)
	r.Start(nil)
	for _, second := range []int{1, 2} {
		stem := wave(t, 2, 60, func(_, n int) float64 { return float64(n % 2 * min(n/8000/second, 1) * min(second/max(n/8000, 1), 1)) })
		os.Chtimes(stem, time.Time{}, time.Unix(1e9, 0))
		asset := r.Do("library_import", args{"paths": stem}).IDs[0]
		r.Contains(r.JSON("asset_find_silences", args{"asset_id": asset, "out": 0.5}), `"silent_seconds":0.5,`)
		got := testenv.Ask[assets.Silences](r.Client, "asset_find_silences", args{"asset_id": asset})
		if math.Round(float64(got.Silences[0].Out)/705_600_000) != float64(second) {
			t.Errorf("stem %d has %+v", second, got)
		}
	}
}

func TestDamageIsReportedEveryTime(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	r := filmtest.New(t)
	file := testkit.Must(os.ReadFile(plainVideo(t)))(t)
	frames := testkit.Must(testkit.Must(mp4.Read(bytes.NewReader(file)))(t)[0].Samples())(t)
	clear(file[frames[60].Offset:frames[120].Offset])
	r.Start(format, testkit.Write(t, r.Path("damaged.mp4"), string(file)))
	r.Do("clip_add", args{"asset_id": "asset_1"})
	for range 2 {
		result := r.Export("film.mp4", nil)
		r.Contains(strings.Join(result.Warnings, " "), "damaged.mp4 is damaged")
		frozen := slices.Repeat(testmedia.Run(1, 59, 1), 60)
		testenv.Shows(t, result.Path, slices.Concat(testmedia.Run(1, 0, 60), frozen, testmedia.Run(1, 120, 60)))
	}
	r.Look("timeline_render_frame", args{"at": 3})
}

func TestWhatOnlyTheFramesSay(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	r := filmtest.New(t)
	r.Start(nil,
		testenv.Made(t, "tape.avi", "-f lavfi -i testsrc=s=720x576:r=25:d=0.2,setfield=bff -pix_fmt yuv420p -c:v dvvideo"),
		testenv.Made(t, "pause.gif", "-f lavfi -i testsrc=s=64x36:r=10:d=1 -final_delay 300"))
	r.Contains(r.JSON("asset_get", args{"asset_id": "asset_1"}), `"interlaced":"bottom_first"`)
	r.Contains(r.JSON("asset_get", args{"asset_id": "asset_2"}), `"duration":3.9,`)
	r.Refuses("library_import", args{"paths": testenv.Made(t, "raw.h264", "-i $ -c:v copy", plainVideo(t))}, fault.BadMedia, "raw stream")
	r.Refuses("library_import", args{"paths": testenv.Made(t, "raw.mjpeg", "-i $", plainVideo(t))}, fault.BadMedia, "raw stream")
	chained := concatenated(t, "chain.ogg", tone(0.5, 2, 44100), tone(0.2, 2, 44100))
	r.Refuses("library_import", args{"paths": chained}, fault.BadMedia, "chained")
}

func TestCopiedFramesLoseTheirWrongTags(t *testing.T) {
	t.Parallel()
	r := filmtest.New(t)
	r.Start(nil, testenv.Made(t, "mistagged.mp4", "-i $ -c copy -bsf:v h264_metadata=matrix_coefficients=6", plainVideo(t)))
	r.Do("clip_add", args{"asset_id": "asset_1"})
	r.Do("asset_interpret", args{"asset_id": "asset_1", "matrix": "bt709"})
	film := r.Export("film.mp4", nil)
	ffprobe := exec.Command("ffprobe", "-v", "error", "-select_streams", "v", "-show_entries", "frame=color_space", film.Path)
	tags := testkit.Must(ffprobe.Output())(t)
	if film.Copied != film.Frames || strings.Count(string(tags), "=bt709") != film.Frames {
		t.Errorf("of %+v, %d frames say BT.709", film.FrameCounts, strings.Count(string(tags), "=bt709"))
	}
}

func TestAReusedCardNeverReplacesCollectedFootage(t *testing.T) {
	t.Parallel()
	r := twoShotProject(t)
	testkit.Must(client.Run[assets.Collection](t.Context(), r.Call, "project_collect_media", nil))(t)
	testenv.Copy(t, numberedVideo(t, 3), r.Path("job/a/take.mp4"))
	r.Contains(r.JSON("library_import", args{"paths": []string{"job/a", "job/b"}}), `"ids":["asset_3","asset_2"]`)
	testenv.Shows(t, r.Export("film.mp4", nil).Path, twoShots)
}

func TestAnOverwrittenFileIsReadAnewOrFoundAgain(t *testing.T) {
	t.Parallel()
	r := twoShotProject(t)
	testenv.Copy(t, numberedVideo(t, 1), r.Path("backup/original.mp4"))
	testenv.Copy(t, testenv.Marked(t, testmedia.Footage{Source: 4, Frames: 10}), r.Path("job/a/take.mp4"))
	testenv.Copy(t, numberedVideo(t, 3), r.Path("job/b/take.mp4"))
	r.Contains(r.JSON("library_import", args{"paths": []string{"job/a", "job/b", numberedVideo(t, 5)}}),
		`"ids":["asset_1","asset_2","asset_3"]`, "does not fit clip_1", "its 1 clips play the new contents")
	r.Do("asset_relink", args{"path": "backup"})
	testenv.Shows(t, r.Export("film.mp4", nil).Path, slices.Concat(testmedia.Run(1, 0, 30), testmedia.Run(3, 0, 30)))
}

func TestAMotionPhotoPlaysItsFilmAndNotItsLargerStill(t *testing.T) {
	for _, name := range []string{"motion.mp4", "motion.mkv"} {
		t.Run(name, func(t *testing.T) {
			testkit.Case(t)
			r := filmtest.New(t)
			r.Start(nil, testenv.Made(t, name, "-f lavfi -i color=red:s=640x360:r=30:d=0.06 -i $ -map 0 -map 1:v -c:v:1 copy -disposition:v default", numberedVideo(t, 1)))
			r.Do("clip_add", args{"asset_id": "asset_1"})
			testenv.Shows(t, r.Export("film.mp4", nil).Path, testmedia.Run(1, 0, 30))
		})
	}
}
