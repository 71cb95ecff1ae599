package assets_test

import (
	"encoding/binary"
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"caskfilm/common/analyses"
	"caskfilm/e2e/filmtest"
	"caskfilm/e2e/testenv"
	"caskfilm/e2e/testkit"
	"caskfilm/e2e/testmedia"
	"caskfilm/engine/jobs"
	"caskfilm/engine/session"
	"caskfilm/film/assets"
	"caskfilm/film/edit"
	"caskfilm/internal/fault"
	"caskfilm/mcp/client"
	"caskfilm/media/ffmpeg"
	"caskfilm/media/mediatime"
)

const rate = 16000

// signal is a sound as a function of seconds.
type signal func(t float64) float64

// record writes some seconds of a signal, with noise at a level in dB, and returns the file.
func record(t *testing.T, seconds, noise float64, sound signal, filters string) string {
	random := rand.New(rand.NewPCG(uint64(seconds*1000), uint64(-noise)))
	var raw []byte
	for n := range int(seconds * rate) {
		sample := sound(float64(n)/rate) + random.NormFloat64()*math.Pow(10, noise/20)
		raw = binary.LittleEndian.AppendUint32(raw, math.Float32bits(float32(sample)))
	}
	path := t.TempDir() + "/sound"
	os.WriteFile(path, raw, 0o666)
	testkit.Must(testmedia.FFmpeg("-f", "f32le", "-ar", fmt.Sprint(rate), "-i", path, "-af", filters, path+".flac"))(t)
	return path + ".flac"
}

// voice is a buzz whose pitch and syllables never repeat, and that is the same for one seed.
func voice(seed float64) signal {
	return func(t float64) (sum float64) {
		phase := 2 * math.Pi * (140*t + 5*math.Sin(seed+1.3*t) + 3*math.Sin(0.37*t*(seed+2)) + 40*math.Sin(0.05*t))
		for harmonic := 1.0; harmonic <= 10; harmonic++ {
			sum += math.Sin(harmonic*phase) / harmonic
		}
		return 0.1 * sum * (1.2 + math.Sin(19*t+4*math.Sin(seed*t)))
	}
}

func of(s edit.Seconds) float64 { return float64(s) / float64(mediatime.Second) }

func one(t *testing.T, paths ...string) *filmtest.Env {
	r := filmtest.New(t)
	r.Start(nil, paths...)
	return r
}

var first = args{"asset_id": "asset_1"}

func TestSilencesFollowTheNoiseFloor(t *testing.T) {
	testkit.Slow(t)
	pauses := [][2]float64{{0, 0.8}, {2.345, 3.1}, {5.002, 7.777}, {9.2, 10}}
	for name, c := range map[string]struct{ gain, noise float64 }{
		"clean": {1, -200},
		"room":  {1, -60},
		"noisy": {1, -36},
		"quiet": {0.03, -75},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := one(t, record(t, 10, c.noise, func(at float64) float64 {
				if slices.ContainsFunc(append(pauses, [2]float64{4, 4.15}), func(p [2]float64) bool { return p[0] <= at && at < p[1] }) {
					return 0
				}
				return c.gain * voice(1)(at)
			}, "anull"))
			found := testenv.Ask[assets.Silences](r.Client, "asset_find_silences", first)
			if !slices.EqualFunc(found.Silences, pauses, func(s assets.Span, p [2]float64) bool {
				return math.Abs(of(s.In)-p[0]) <= 0.03 && math.Abs(of(s.Out)-p[1]) <= 0.03
			}) {
				t.Errorf("got %s", r.JSON("asset_find_silences", first))
			}
			excerpt := args{"asset_id": "asset_1", "min_duration": 0.12, "in": 3.5, "out": 4.5}
			r.Contains(r.JSON("asset_find_silences", excerpt), `"total":1}`)
			r.Contains(r.JSON("asset_find_silences", args{"asset_id": "asset_1", "threshold_db": -1}), `"silences":[{"in":0,"out":10}]`)
		})
	}
	t.Run("a held vowel is not the noise floor", func(t *testing.T) {
		t.Parallel()
		// Words die away into nothing, as they do behind a noise gate, and one soft word is held steady.
		r := one(t, record(t, 6, -200, func(at float64) float64 {
			if 3 < at && at < 4 {
				return 0.05 * math.Sin(1500*at)
			}
			return 0.4 * math.Sin(1500*at) * math.Exp(-12*math.Mod(at, 1))
		}, "anull"))
		r.Contains(r.JSON("asset_find_silences", args{"asset_id": "asset_1", "in": 3.1, "out": 3.9}), `"silences":[]`)
	})
	t.Run("none", func(t *testing.T) {
		t.Parallel()
		r := one(t, record(t, 5, -60, func(at float64) float64 { return math.Sin(2000*at) / 9 }, "anull"))
		r.Contains(r.JSON("asset_find_silences", first), `"silences":[]`)
	})
}

func TestShotsAreFoundToTheFrame(t *testing.T) {
	t.Parallel()
	// There is fast motion, a flash, a one-frame shot, a cut within one scene, and a fade.
	shots := []string{
		"testsrc2=%s,scroll=h=0.02,trim=end_frame=37", "smptebars=%s,drawbox=c=white:t=fill:enable=between(n\\,9\\,10),trim=end_frame=22",
		"color=navy:%s,trim=end_frame=1", "mandelbrot=%s,trim=end_frame=31",
		"mandelbrot=%s:start_scale=0.5,fade=out:15:15,trim=end_frame=35",
	}
	graph := ""
	for i, shot := range shots {
		graph += fmt.Sprintf(shot+",format=yuv420p[%d];", "s=160x90:r=30000/1001", i+10)
	}
	for name, c := range map[string]struct {
		filters string
		want    string
	}{"steady.mp4": {"", "[0 37 59 60 91]"}, "variable.mkv": {",select=gt(n\\,20)+not(mod(n\\,2))", "[0 37 59 60 91]"}} {
		r := one(t, testenv.Made(t, name,
			"-filter_complex "+graph+"[10][11][12][13][14]concat=5,settb=1001/30000,setpts=N"+c.filters+
				" -fps_mode vfr -output_ts_offset 3"))
		var starts []int64
		for _, shot := range testenv.Ask[assets.Shots](r.Client, "asset_find_shots", first).Shots {
			starts = append(starts, mediatime.NewRate(30000, 1001).Count(shot.In.Ticks()))
		}
		if got := fmt.Sprint(starts); got != c.want {
			t.Errorf("%s: the shots start at %s", name, got)
		}
		r.Refuses("asset_find_beats", first, fault.InvalidArgument, "has no sound")
	}
}

func TestTempoAndBeats(t *testing.T) {
	testkit.Slow(t)
	const lead = 1.237
	click := func(_ int, since float64) float64 { return math.Sin(6000*since) * math.Exp(-200*since) / 2 }
	// A bass drum and a snare take turns, under a chord, with a hi-hat between the beats.
	band := func(period float64) func(int, float64) float64 {
		hiss := rand.New(rand.NewPCG(1, 2))
		return func(beat int, since float64) float64 {
			drum := 0.6 * math.Sin(380*since) * math.Exp(-25*since)
			if beat%2 == 1 {
				drum = (0.2*hiss.NormFloat64() + 0.2*math.Sin(1200*since)) * math.Exp(-30*since)
			}
			return drum + 0.04*hiss.NormFloat64()*math.Exp(-90*math.Mod(since, period/2)) + 0.05*math.Sin(1650*(float64(beat)*period+since))
		}
	}
	for _, tempo := range []float64{60, 75, 93.5, 120, 128, 147.3, 174} {
		period := 60 / tempo
		for name, play := range map[string]func(int, float64) float64{"clicks": click, "band": band(period)} {
			if name == "band" && (tempo < 70 || tempo > 150) {
				continue // at such a tempo, listeners too differ over whether to count the half or the double
			}
			t.Run(fmt.Sprint(name, tempo), func(t *testing.T) {
				t.Parallel()
				r := one(t, record(t, 20, -50, func(at float64) float64 {
					at -= lead
					if at < 0 {
						return 0
					}
					return play(int(at/period), math.Mod(at, period))
				}, "anull"))
				found := testenv.Ask[analyses.Beats](r.Client, "asset_find_beats", first)
				if want := int((20-lead)/period) + 1; math.Abs(found.Tempo/tempo-1) > 0.002 ||
					len(found.Beats) > want || len(found.Beats) < want-1 {
					t.Fatalf("%v bpm, with %d beats instead of %d", found.Tempo, len(found.Beats), want)
				}
				for i, beat := range found.Beats {
					if late := of(beat) - lead - float64(i)*period; math.Abs(late) > 0.012 {
						t.Fatalf("beat %d is %.3f s late", i, late)
					}
				}
			})
		}
	}
	t.Run("no beat", func(t *testing.T) {
		t.Parallel()
		r := one(t, record(t, 20, -20, func(float64) float64 { return 0 }, "anull"))
		r.Contains(r.JSON("asset_find_beats", first), `"beats":[]`, "no steady beat")
	})
}

func TestSyncUnderNoise(t *testing.T) {
	testkit.Slow(t)
	for name, c := range map[string]struct{ reference, other, offset, drift float64 }{
		"inside": {60, 20, 23.4567, 0}, "starts first": {15, 40, -12.3456, 0}, "hangs over": {50, 45, 33.0101, 0},
		"short": {4, 3, 0.5005, 0}, "drifting": {130, 120, 5.25, 150},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			// The other is a camera across the room: as much noise as voice, thin, with an echo, and wired the other way round.
			event := voice(1)
			r := one(t, record(t, c.reference, -40, event, "anull"), record(t, c.other, -20, func(at float64) float64 {
				at = c.offset + at*(1+c.drift/1e6)
				return -0.7*event(at) + 0.3*event(at-0.031)
			}, "highpass=150,aresample=44100"))
			found := testenv.Ask[assets.Sync](r.Client, "asset_find_sync", args{"asset_id": "asset_1", "other_asset_id": "asset_2"})
			if !found.Found || math.Abs(of(*found.Offset)-c.offset) > 0.002 ||
				math.Abs(*found.Drift-c.drift) > 10 || found.Confidence < 0.3 {
				t.Error(r.JSON("asset_find_sync", args{"asset_id": "asset_1", "other_asset_id": "asset_2"}))
			}
		})
	}
	t.Run("unrelated", func(t *testing.T) {
		t.Parallel()
		r := one(t, record(t, 30, -30, voice(1), "anull"), record(t, 20, -20, func(float64) float64 { return 0 }, "anull"))
		r.Contains(r.JSON("asset_find_sync", args{"asset_id": "asset_1", "other_asset_id": "asset_2"}), `"found":false`)
	})
}

func TestLoudnessAgreesWithTheStandardAndWithFFmpeg(t *testing.T) {
	t.Parallel()
	// EBU Tech 3341: a stereo 1 kHz tone at -23 dBFS measures -23 LUFS.
	reference := testenv.Made(t, "tone.wav", "-f lavfi -i aevalsrc=0.0708*sin(2*PI*1000*t):c=stereo:s=48000:d=5")
	speech := record(t, 12, -50, func(at float64) float64 { return voice(2)(at) * (1.1 + math.Sin(at/2)) / 2 }, "anull")
	r := one(t, reference, speech)
	r.Contains(r.JSON("asset_measure_loudness", first), `"integrated_lufs":-23,`, `"true_peak_dbtp":-23}`)

	log := testkit.Must(exec.Command("ffmpeg", "-i", speech, "-af", "ebur128=peak=true", "-f", "null", "-").CombinedOutput())(t)
	found := testenv.Ask[analyses.Loudness](r.Client, "asset_measure_loudness", args{"asset_id": "asset_2"})
	summary := regexp.MustCompile(`(?s)Summary.*I: +(\S+).*LRA: +(\S+).*Peak: +(\S+)`).FindStringSubmatch(string(log))
	for i, got := range []float64{found.Integrated, found.Range, found.TruePeak} {
		if want := testkit.Must(strconv.ParseFloat(summary[i+1], 64))(t); math.Abs(got-want) > 0.101 {
			t.Errorf("got %+v, and ffmpeg %v", found, summary[1:])
		}
	}
}

func TestSlowAnalysisGoesOnAsAJobAndIsThenRemembered(t *testing.T) {
	dir := t.TempDir()
	patient := filmtest.In(t, dir, session.Options{})
	path := patient.Start(nil, record(t, 30, -50, voice(1), "anull")).Path
	hasty := filmtest.In(t, dir, session.Options{MaxWait: time.Nanosecond})
	hasty.Do("project_open", args{"path": path})
	pending := hasty.JSON("asset_find_silences", first)
	if pending != `{"job_id":"job_1"}` {
		t.Fatalf("got %s", pending)
	}
	result := testkit.Must(client.Await[json.RawMessage](t.Context(), hasty.Call, "job_1", 45, func(jobs.Status) {}))(t)

	// An ffmpeg that can only say its version shows that nothing is decoded again.
	broken := t.TempDir()
	real := testkit.Must(ffmpeg.Find(t.Context()))(t).Path
	for _, name := range []string{"ffmpeg", "ffprobe"} {
		os.WriteFile(broken+"/"+name, []byte("#!/bin/sh\n[ \"$1\" = -version ] && exec '"+real+"' -version\n"), 0o755)
	}
	t.Setenv("CASKFILM_FFMPEG", broken)
	if again := patient.JSON("asset_find_silences", first); again != string(result) || !strings.Contains(again, "threshold_db") {
		t.Errorf("the job gave %s, and the same call then %s", result, again)
	}
}
