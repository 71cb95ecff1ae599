package export_test

import (
	"math"
	"slices"
	"testing"

	"caskfilm/e2e/filmtest"
	"caskfilm/e2e/testenv"
	"caskfilm/e2e/testkit"
	"caskfilm/e2e/testmedia"
)

// tone is ten seconds at half of full scale.
func tone(t *testing.T) string {
	return testenv.Made(t, "tone.wav", "-f lavfi -i aevalsrc=sin(2*PI*443*t)/2:s=44100:d=10")
}

func exportedSamples(t *testing.T, r *filmtest.Env, preset string) []float32 {
	t.Helper()
	return testkit.Must(testmedia.DecodeSound(r.Export("film.mp4", args{"preset": preset}).Path, 1))(t)
}

func peak(samples []float32, from, to float64) (peak float64) {
	for _, sample := range samples[int(from*testmedia.SampleRate):int(to*testmedia.SampleRate)] {
		peak = max(peak, math.Abs(float64(sample)))
	}
	return peak
}

// maxStep is the largest step between samples. A click shows as one far larger than the tone's own.
func maxStep(samples []float32) (step float64) {
	for i := 1; i < len(samples); i++ {
		step = max(step, math.Abs(float64(samples[i]-samples[i-1])))
	}
	return step
}

const toneStep = math.Pi * 443 / testmedia.SampleRate

func TestASplitChangesNoSampleAndACutDoesNotClick(t *testing.T) {
	t.Parallel()
	r := filmtest.New(t)
	r.Start(args{"width": 32, "height": 18, "fps": "29.97"}, tone(t))
	r.Do("clip_add", args{"asset_id": "asset_1", "in": 3.1, "out": 5.1})
	whole := exportedSamples(t, r, "lossless")
	if level := peak(whole, 0.5, 1); len(whole) != 96096 || math.Abs(level-0.5) > 0.005 {
		t.Errorf("60 frames of mono at 0.5 came out as %d samples at %.3f", len(whole), level)
	}
	r.Do("clip_split", args{"clip_id": "clip_1", "at": 0.77})
	r.Do("clip_move", args{"clip_id": "clip_2", "at": 0.77})
	if !slices.Equal(exportedSamples(t, r, "lossless"), whole) {
		t.Error("a split changed the sound")
	}
	r.Do("range_extract", args{"start": 1, "end": 1.1})
	if cut := exportedSamples(t, r, "lossless"); maxStep(cut) > 1.2*toneStep || peak(cut, 1.007, 1.012) < 0.49 {
		t.Errorf("at a cut the sound steps by %.3f, and 6 ms later is at %.3f", maxStep(cut), peak(cut, 1.007, 1.012))
	}
}

func TestMusicPlaysOnUnderCutsAndFadesOutAtTheEnd(t *testing.T) {
	t.Parallel()
	r := filmtest.New(t)
	r.Start(args{"width": 32, "height": 18}, source(t, 1), tone(t))
	r.Do("track_add", args{"kind": "music"})
	r.Do("clip_add", args{"asset_id": "asset_1", "out": 6})
	r.Do("clip_add", args{"asset_id": "asset_2", "track": "M1"})
	r.Do("range_extract", args{"start": 1, "end": 2})
	r.Do("clip_set_enabled", args{"clip_ids": []string{"clip_1", "clip_3"}, "muted": true})
	music := exportedSamples(t, r, "lossless")
	if len(music) != 5*testmedia.SampleRate || maxStep(music) > 1.2*toneStep {
		t.Fatalf("%d samples, with a step of %.3f", len(music), maxStep(music))
	}
	for at, want := range map[float64]float64{0.999: 0.5, 2.9: 0.5, 4: 0.25, 4.99: 0} {
		if got := peak(music, at, at+0.003); math.Abs(got-want) > 0.01 {
			t.Errorf("at %v s the music is at %.3f, want %v", at, got, want)
		}
	}
}

func TestTracksAddUpAtFullLevelButNeverClip(t *testing.T) {
	t.Parallel()
	r := filmtest.New(t)
	r.Start(args{"width": 32, "height": 18}, testenv.Made(t, "loud.wav", "-f lavfi -i aevalsrc=0.4*sin(2*PI*300*t):s=48000:d=4"))
	for i, track := range []string{"A1", "A2", "A3", "A4"} {
		if i > 0 {
			r.Do("track_add", args{"kind": "audio"})
		}
		start := min(i, 2)
		r.Do("clip_add", args{"asset_id": "asset_1", "track": track, "at": start, "in": start, "out": 4 - min(start/2, 1)})
	}
	mix := exportedSamples(t, r, "lossless")
	for at, want := range map[float64]float64{0.5: 0.4, 1.5: 0.8, 2.5: 0.891, 3.5: 0.8} {
		if got := peak(mix, at, at+0.1); math.Abs(got-want) > 0.01 {
			t.Errorf("at %v s the mix is at %.3f, want %v", at, got, want)
		}
	}
	if clipped := len(slices.DeleteFunc(mix, func(s float32) bool { return s < 0.8911 })); clipped > 1000 {
		t.Errorf("%d samples are flat against the ceiling", clipped)
	}
}

func TestManyShortClipsDoNotDrift(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	r := filmtest.New(t)
	footage := testenv.Marked(t, testmedia.Footage{Source: 1, Frames: sourceFrames, Rate: ntsc})
	r.Start(args{"width": 192, "height": 108, "fps": "29.97"}, footage)
	var want testmedia.Marks
	for range 300 {
		want = append(want, cut(r, ntsc, 1, 58, 7)...)
	}
	path := r.Export("film.mp4", nil).Path
	testenv.Shows(t, path, want)
	testenv.InSync(t, path, want, ntsc, 1)
}
