package assets_test

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"caskfilm/e2e/filmtest"
	"caskfilm/e2e/testenv"
	"caskfilm/e2e/testkit"
	"caskfilm/e2e/testmedia"
	"caskfilm/film/assets"
	"caskfilm/media/mediatime"
)

func TestMain(m *testing.M) { testenv.Main(m) }

type args = testenv.Args

var (
	thirty = mediatime.PerSecond(30)
	format = args{"width": 192, "height": 108, "fps": 30}
)

const h264 = " -c:v libx264 -preset ultrafast -bf 2 -g 30 -pix_fmt yuv420p "

// plainVideo is six seconds of ordinary footage, from which the awkward kinds are made.
func plainVideo(t *testing.T) string {
	return testenv.Marked(t, testmedia.Footage{Source: 1, Frames: 180, Width: 192, Height: 108})
}

// joined is files end to end, as a broadcast can be.
func joined(t *testing.T, name string, commands ...string) string {
	return testenv.Shared(t, name, commands, func(path string) error {
		var whole []byte
		for _, command := range commands {
			whole = append(whole, testkit.Must(os.ReadFile(testenv.Made(t, "part.ts", command, plainVideo(t))))(t)...)
		}
		return os.WriteFile(path, whole, 0o666)
	})
}

// checkExactCuts cuts from the start, the middle and the very end of a file whose time zero is at a marked frame.
func checkExactCuts(t *testing.T, path string, zero int, syncMilliseconds mediatime.Ticks) {
	t.Helper()
	r := filmtest.New(t)
	r.Start(format, path)
	frames := 180 - zero
	asset := testenv.Ask[assets.Detail](r.Client, "asset_get", args{"asset_id": "asset_1"})
	got := thirty.Count(asset.Duration.Ticks())
	if int(got) != frames || asset.FPS.Standard() != thirty || (asset.Width*9/16-asset.Height)/2 != 0 {
		t.Fatalf("it was read as %d frames of %dx%d at %s", got, asset.Width, asset.Height, asset.FPS)
	}
	var want testmedia.Marks
	for _, cut := range [][2]int{{103, 40}, {0, 1}, {frames - 33, 33}, {46, 30}} {
		r.Do("clip_add", args{"asset_id": "asset_1", "in": float64(cut[0]) / 30, "out": float64(cut[0]+cut[1]) / 30})
		want = append(want, testmedia.Run(1, zero+cut[0], cut[1])...)
	}
	result := r.Export("film.mp4", nil)
	if said := strings.Join(result.Warnings, " "); strings.Contains(said, "damaged") {
		t.Errorf("of a clean file, it says %s", said)
	}
	if testenv.Shows(t, result.Path, want); syncMilliseconds > 0 {
		testenv.InSync(t, result.Path, want, thirty, syncMilliseconds)
	}
}

func TestAwkwardFilesAreCutExactly(t *testing.T) {
	const silent = 0
	for _, c := range []struct {
		name, command string
		zero          int
		sync          mediatime.Ticks
	}{
		{"late start.ts", "-i $ -c copy -output_ts_offset 600", 0, 2},
		{"wrapping clock.ts", "-i $ -c copy -output_ts_offset 95440", 0, 2},
		{"edit list.mp4", "-ss 0.5 -i $ -c copy", 15, 2},
		{"non-zero start.mp4", "-i $ -c copy -output_ts_offset 8.3", 0, 2},
		{"negative offsets.mp4", "-i $ -c copy -movflags negative_cts_offsets", 0, 2},
		{"fragmented.mp4", "-i $ -c copy -movflags frag_keyframe+empty_moov", 0, 2},
		{"milliseconds.mkv", "-i $ -c:v copy -c:a libopus", 0, 12},
		{"no duration.webm", "-i $ -c:v libvpx -b:v 400k -deadline realtime -c:a libopus -live 1", 0, 12},
		{"variable rate.mp4", "-i $ -vf select=gt(t\\,1.4)+not(mod(n\\,7)) -fps_mode vfr -c:a copy" + h264, 0, 2},
		{"open GOP.mp4", "-i $ -c:a copy" + h264 + "-x264-params keyint=17:open-gop=1", 0, 2},
		{"intra refresh.mp4", "-i $ -c:a copy" + h264 + "-x264-params intra-refresh=1", 0, 2},
		{"one long GOP.mp4", "-i $ -c:a copy" + h264 + "-g 999", 0, 2},
		{"10-bit HEVC.mov", "-i $ -c:v libx265 -preset ultrafast -pix_fmt yuv420p10le -x265-params keyint=25:log-level=none -c:a copy", 0, 2},
		{"AV1.mp4", "-i $ -c:v libaom-av1 -usage realtime -cpu-used 8 -g 40 -c:a copy", 0, 2},
		{"ProRes.mov", "-i $ -c:v prores -c:a pcm_s24le -timecode 01:00:00:00", 0, 2},
		{"H.264.avi", "-i $ -c:a pcm_s16le" + h264, 0, 2},
		{"MPEG-4.avi", "-i $ -c:v mpeg4 -bf 2 -q:v 3 -c:a pcm_s16le", 0, 2},
		{"MP3.avi", "-i $ -c:v mpeg4 -bf 2 -q:v 3 -c:a libmp3lame", 0, 2},
		{"MP3 at 22 kHz.avi", "-i $ -c:a libmp3lame -ar 22050" + h264, 0, 2},
		{"MPEG-2.mpg", "-i $ -c:v mpeg2video -bf 2 -q:v 3 -c:a mp2", 0, 2},
		{"MPEG-2.mxf", "-i $ -c:v mpeg2video -bf 2 -q:v 3 -c:a pcm_s16le", 0, 2},
		{"Flash.flv", "-i $ -c copy", 0, 2},
		{"Windows.wmv", "-i $ -c:v wmv2 -q:v 3 -c:a pcm_s16le", 0, 2},
		{"anamorphic.mp4", "-i $ -vf scale=144:108 -c:a copy" + h264, 0, 2},
		{"odd size.mp4", "-i $ -vf scale=385:217,setsar=1 -c:a copy" + h264 + "-pix_fmt yuv444p", 0, 2},
		{"hole in the sound.mkv", "-i $ -c:v copy -af aselect=not(between(t\\,2.2\\,2.7)) -c:a pcm_s16le", 0, 2},
		{"surround.mkv", "-i $ -c:v copy -af pan=5.1|FC=c0 -ar 44100 -c:a flac", 0, 2},
		{"sound first.mov", "-i $ -map 0:a -map 0:v -c copy", 0, 2},
		{"no sound.mp4", "-i $ -c:v copy -an", 0, silent},
		{"-it's 100%d: é 日本, [a];b.mp4", "-i $ -c copy", 0, 2},
	} {
		t.Run(c.name, func(t *testing.T) {
			testkit.Case(t)
			checkExactCuts(t, testenv.Made(t, c.name, c.command, plainVideo(t)), c.zero, c.sync)
		})
	}
}

func TestMP3StaysInSyncInAnAVIThatHoldsItsFirstPictureForIt(t *testing.T) {
	t.Parallel()
	r := filmtest.New(t)
	r.Start(format, testenv.Made(t, "held.avi", "-i $ -t 2 -c:v mjpeg -q:v 3 -c:a libmp3lame", plainVideo(t)))
	r.Do("clip_add", args{"asset_id": "asset_1", "in": 0, "out": 1.2})
	film, want := r.Export("film.mp4", args{"start": 0.5}).Path, testmedia.Run(1, 14, 21)
	testenv.Shows(t, film, want)
	testenv.InSync(t, film, want, thirty, 2)
}

func TestBroadcastsThatChangeAlongTheWayAreCutExactly(t *testing.T) {
	testkit.Slow(t)
	const first, second = "-i $ -t 3" + h264 + "-bf 0 ", "-ss 3 -i $" + h264 + "-bf 0 "
	for name, c := range map[string]struct {
		parts [2]string
		sync  mediatime.Ticks
	}{
		"size":        {[2]string{first + "-an", second + "-an -s 384x216 -output_ts_offset 3"}, 0},
		"clock reset": {[2]string{first + "-an", second + "-an"}, 0},
		"clock leap":  {[2]string{first + "-an", second + "-an -output_ts_offset 500"}, 0},
		"layout":      {[2]string{first + "-c:a ac3 -output_ts_offset 1", second + "-c:a ac3 -ac 6 -output_ts_offset 4"}, 12},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			checkExactCuts(t, joined(t, "joined.ts", c.parts[:]...), 0, c.sync)
		})
	}
}

func TestPictureAndSoundThatStartOrEndApartStayInSync(t *testing.T) {
	for name, c := range map[string]struct {
		command string
		want    testmedia.Marks
		beeps   string
	}{
		"late picture": {
			"-itsoffset 1 -i $ -itsoffset 0 -i $ -map 0:v -map 1:a -c copy",
			slices.Concat(slices.Repeat(testmedia.Run(1, 0, 1), 30), testmedia.Run(1, 0, 180)),
			"0 1 2 3 4 5",
		},
		"late sound": {"-i $ -itsoffset 2.5 -t 2 -i $ -map 0:v -map 1:a -c:v copy", testmedia.Run(1, 0, 180), "2.5 3.5"},
		"short picture": {
			"-t 2 -i $ -i $ -map 0:v -map 1:a -c:a copy" + h264,
			slices.Concat(testmedia.Run(1, 0, 60), slices.Repeat(testmedia.Run(1, 59, 1), 120)),
			"0 1 2 3 4 5",
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := filmtest.New(t)
			r.Start(format, testenv.Made(t, "apart.mp4", c.command, plainVideo(t), plainVideo(t)))
			r.Do("clip_add", args{"asset_id": "asset_1"})
			path := r.Export("film.mp4", nil).Path
			testenv.Shows(t, path, c.want)
			var beeps []string
			for _, at := range testmedia.Beeps(testkit.Must(testmedia.DecodeSound(path, 0))(t)) {
				beeps = append(beeps, at.Round(5*mediatime.Millisecond).Decimal())
			}
			if got := strings.Join(beeps, " "); got != c.beeps {
				t.Errorf("the beeps are at %s", got)
			}
		})
	}
}

func TestAScreenRecordingHoldsEachFrameUntilTheNext(t *testing.T) {
	t.Parallel()
	r := filmtest.New(t)
	r.Start(format, testenv.Made(t, "screen.mp4", "-i $ -vf select=lt(n\\,3)+eq(n\\,100)+gt(n\\,176) -fps_mode vfr -an"+h264, plainVideo(t)))
	r.Do("clip_add", args{"asset_id": "asset_1", "in": 3, "out": 5.9})
	heldFrames := slices.Concat(slices.Repeat(testmedia.Run(1, 2, 1), 10), slices.Repeat(testmedia.Run(1, 100, 1), 77))
	testenv.Shows(t, r.Export("film.mp4", nil).Path, heldFrames)
}

func TestSoundFilesArePlacedToTheMillisecond(t *testing.T) {
	testkit.Slow(t)
	for _, name := range []string{"wav", "flac", "m4a", "mp3", "ogg", "opus", "aiff"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := filmtest.New(t)
			command, inputs := "-i $ -vn", []string{plainVideo(t)}
			if name == "mp3" {
				command = "-i $ -i $ -map 0:a -map 1 -c:v copy -q:a 4 -ar 44100"
				inputs = append(inputs, testenv.Made(t, "cover.jpg", "-f lavfi -i testsrc -frames:v 1"))
			}
			r.Start(format, testenv.Made(t, "sound."+name, command, inputs...))
			r.Contains(r.JSON("clip_add", args{"asset_id": "asset_1", "in": 4.5, "out": 5.5}), `"track":"A1"`)
			beeps := testmedia.Beeps(testkit.Must(testmedia.DecodeSound(r.Export("film.mp4", nil).Path, 0))(t))
			if len(beeps) != 1 || (beeps[0]-mediatime.Second/2).Abs() > mediatime.Millisecond {
				t.Errorf("the beeps are at %v", beeps)
			}
		})
	}
}

func TestChannelsKeepTheirLevels(t *testing.T) {
	testkit.Slow(t)
	const tone = "-f lavfi -i aevalsrc=sin(2*PI*500*t)/2:s=48000:d=1 -af "
	for name, c := range map[string]struct {
		layout  string
		reading args
		want    string
	}{
		"mono":           {"anull", nil, "0.50 0.50"},
		"left only":      {"pan=stereo|c0=c0", nil, "0.50 0.00"},
		"left on both":   {"pan=stereo|c0=c0", args{"channel": 1}, "0.50 0.50"},
		"5.1 centre":     {"pan=5.1|FC=c0", nil, "0.35 0.35"},
		"5.1 right":      {"pan=5.1|FR=c0", nil, "0.00 0.50"},
		"5.1, its third": {"pan=5.1|FC=c0", args{"channel": 3}, "0.50 0.50"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := filmtest.New(t)
			if r.Start(format, testenv.Made(t, "tone.wav", tone+c.layout)); c.reading != nil {
				c.reading["asset_id"] = "asset_1"
				r.Do("asset_interpret", c.reading)
			}
			r.Do("clip_add", args{"asset_id": "asset_1"})
			path := r.Export("film.mp4", args{"preset": "lossless"}).Path
			peak := func(side int) float32 { return slices.Max(testkit.Must(testmedia.DecodeSound(path, side))(t)) }
			if got := fmt.Sprintf("%.2f %.2f", peak(0), peak(1)); got != c.want {
				t.Errorf("left and right are at %s", got)
			}
		})
	}
}
