package export_test

import (
	"fmt"
	"math"
	"math/cmplx"
	"slices"
	"testing"

	"caskfilm/e2e/filmtest"
	"caskfilm/e2e/testenv"
	"caskfilm/e2e/testkit"
	"caskfilm/e2e/testmedia"
	"caskfilm/film/timelines"
	"caskfilm/media/effect"
	"caskfilm/media/mediatime"
)

var tiny = args{"width": 32, "height": 18, "fps": 30}

func synthesised(t *testing.T, name, expression string, length int) string {
	return testenv.Made(t, name+".wav", fmt.Sprintf("-f lavfi -i aevalsrc='%s':s=48000:d=%d -c:a pcm_f32le", expression, length))
}

// level is the amplitude of a frequency in a stretch, in dB.
func level(samples []float32, hertz, from, to float64) float64 {
	var sum complex128
	part := samples[int(from*testmedia.SampleRate):int(to*testmedia.SampleRate)]
	for i, sample := range part {
		window := 1 - math.Cos(2*math.Pi*float64(i)/float64(len(part)))
		sum += cmplx.Rect(window*float64(sample), 2*math.Pi*hertz*float64(i)/testmedia.SampleRate)
	}
	return 20 * math.Log10(2*cmplx.Abs(sum)/float64(len(part))+1e-9)
}

func near(t *testing.T, what any, got, want, within float64) {
	t.Helper()
	if !(math.Abs(got-want) <= within) {
		t.Errorf("%v is %.2f, not %.2f", what, got, want)
	}
}

func TestEverySoundModifier(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	// Each is on a second of 100 Hz and 1 kHz, both at -20 dB. The right channel is heard.
	cases := []struct {
		kind        effect.Kind
		params      args
		hertz, want float64
	}{
		{"gain", args{"gain_db": -6}, 1000, -26},
		{"pan", args{"pan": 1}, 1000, -17},
		{"pan", args{"pan": -0.5}, 1000, -25.3},
		{"eq", args{"mid_db": 9}, 1000, -11},
		{"eq", args{"low_db": -12, "low_hz": 500}, 100, -32},
		{"high_pass", args{"frequency": 200}, 100, -44.1},
		{"compressor", args{"threshold_db": -34, "ratio": 4}, 1000, -35},
		{"limiter", args{"ceiling_db": -20}, 1000, -26},
		{"noise_reduction", args{"reduction_db": 15}, 100, -35},
		{"pitch", args{"semitones": 12}, 2000, -20},
	}
	r := filmtest.New(t)
	r.Start(tiny, synthesised(t, "two tones", "0.1*sin(2*PI*100*t)+0.1*sin(2*PI*1000*t)", 4))
	tried := map[effect.Kind]bool{}
	for _, c := range cases {
		tried[c.kind] = true
		clip := r.Do("clip_add", args{"asset_id": "asset_1", "in": 1, "out": 2}).ID
		r.Do("modifier_add", args{"clip_id": clip, "kind": c.kind, "params": c.params})
	}
	for _, kind := range effect.Kinds {
		if kind.MediaType() == effect.Sound && !tried[kind.Kind] {
			t.Errorf("%s has no case", kind.Kind)
		}
	}
	end := float64(len(cases))
	swell := r.Do("modifier_add", args{"clip_id": r.Do("clip_add", args{"asset_id": "asset_1", "out": 2}).ID, "kind": "gain"}).ID
	r.Do("keyframe_set", args{"modifier_id": swell, "param": "gain_db", "keys": []args{{"time": 0, "value": -20}, {"time": 2, "value": 0}}})
	for _, pace := range []args{{"speed": 2}, {"speed": 2, "keep_pitch": false}} {
		pace["clip_id"] = r.Do("clip_add", args{"asset_id": "asset_1", "out": 2}).ID
		r.Do("clip_set_speed", pace)
	}
	mix := exportedSamples(t, r, "lossless")
	for i, c := range cases {
		near(t, c.kind, level(mix, c.hertz, float64(i)+0.3, float64(i)+0.7), c.want, 1)
	}
	near(t, "a keyed gain", level(mix, 1000, end+0.45, end+0.55), -35, 0.2)
	near(t, "twice the speed", level(mix, 1000, end+2.2, end+2.8), -20, 1)
	near(t, "twice the speed, as on tape", level(mix, 2000, end+3.2, end+3.8), -20, 0.2)
}

// speech is bursts of a voice-like tone, from 2 to 4 s and from 7 to 8 s, with short gaps as between words.
const speech = "0.2*sin(2*PI*300*t)*(between(t,2,4)+between(t,7,8))*lt(mod(t,0.5),0.35)"

func TestMusicDucksUnderSpeechByTheDepthAskedFor(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	r := filmtest.New(t)
	r.Start(tiny, synthesised(t, "speech", speech, 12), synthesised(t, "bed", "0.1*sin(2*PI*2000*t)", 1))
	r.Do("clip_add", args{"asset_id": "asset_1"})
	r.Do("clip_add", args{"asset_id": "asset_2", "loop": true})
	r.Do("track_set_gain", args{"track": "M1", "gain_db": -3})
	r.Do("track_set_ducking", args{"track": "M1", "depth_db": 14})
	mix := exportedSamples(t, r, "lossless")
	for from, want := range map[float64]float64{1.2: -23, 2.01: -37, 2.37: -37, 3.7: -37, 5.6: -23, 7.2: -37, 9.5: -23} {
		near(t, fmt.Sprint("the music at ", from), level(mix, 2000, from, from+0.1), want, 0.3)
	}
	near(t, "the speech", level(mix, 300, 2.05, 2.3), -14, 0.2)
	near(t, "the music as the film ends", level(mix, 2000, 11.45, 11.55), -35, 0.5)

	part := testkit.Must(testmedia.DecodeSound(r.Export("part.mp4", args{"preset": "lossless", "start": 4.4, "end": 7}).Path, 1))(t)
	if !slices.Equal(part, mix[4.4*testmedia.SampleRate:7*testmedia.SampleRate]) {
		t.Error("a range that starts and ends as the music moves differs from the whole")
	}
}

func TestSplitsChangeNoSampleThroughFiltersWithMemory(t *testing.T) {
	t.Parallel()
	r := filmtest.New(t)
	r.Start(args{"width": 32, "height": 18, "fps": "29.97"}, synthesised(t, "noisy speech", speech+"+0.01*random(0)", 9))
	r.Do("clip_add", args{"asset_ids": []string{"asset_1", "asset_1"}, "in": 1.5, "out": 4.5})
	r.Do("modifier_apply_preset", args{"clip_id": "clip_1", "preset": "clean_voice"})
	r.Do("clip_set_speed", args{"clip_id": "clip_1", "speed": 1.3, "ripple": true})
	r.Do("clip_set_speed", args{"clip_id": "clip_2", "reverse": true})
	r.Do("clip_set_fades", args{"clip_id": "clip_1", "fade_in": 1})
	r.Do("transition_set", args{"clip_id": "clip_1", "kind": "dissolve", "duration": 1})
	whole := exportedSamples(t, r, "lossless")
	for _, split := range []args{{"clip_id": "clip_2", "at": 2.5}, {"clip_id": "clip_1", "at": 2}, {"clip_id": "clip_1", "at": 0.6}} {
		r.Do("clip_split", split)
	}
	// A picture modifier on one half is no reason to start the sound again.
	r.Do("clip_set_enabled", args{"clip_id": "clip_4", "hidden": true})
	if !slices.Equal(exportedSamples(t, r, "lossless"), whole) {
		t.Error("splits changed the sound")
	}
	// Nor is another gain. The clip from 0.6 s on plays alone until 1.8 s.
	r.Do("clip_set_gain", args{"clip_id": "clip_5", "gain_db": -20})
	quieter := exportedSamples(t, r, "lossless")
	for n := 29000; n < 80000; n++ {
		if math.Abs(float64(quieter[n]-whole[n]/10)) > 1e-5 {
			t.Fatalf("with a tenth of the gain, sample %d is %v, and was %v", n, quieter[n], whole[n])
		}
	}
}

func TestCrossfadesKeepTheirPowerAndSoundFollowsItsPicture(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	r := filmtest.New(t)
	r.Start(tiny, synthesised(t, "low", "0.1*sin(2*PI*500*t)", 4), synthesised(t, "high", "0.1*sin(2*PI*3000*t)", 4), source(t, 1))
	r.Do("clip_add", args{"asset_ids": []string{"asset_1", "asset_2"}, "in": 1, "out": 3})
	r.Do("transition_set", args{"clip_id": "clip_1", "kind": "wipe", "duration": 2})
	// The source beeps at each whole second. Nested, halved in length and turned round, the beeps end at 5.25 and 4.75 s.
	nest := r.Do("clip_nest", args{"clip_id": r.Do("clip_add", args{"asset_id": "asset_3", "at": 4, "in": 0.5, "out": 3.5}).ID}).ID
	r.Do("clip_set_speed", args{"clip_id": nest, "speed": 2, "reverse": true, "keep_pitch": false})
	mix := exportedSamples(t, r, "lossless")
	for _, time := range []float64{1.25, 2, 2.5} {
		angle := (time - 1) / 2 * math.Pi / 2
		near(t, "the outgoing tone", level(mix, 500, time-0.02, time+0.02), 20*math.Log10(0.1*math.Cos(angle)), 0.2)
		near(t, "the incoming tone", level(mix, 3000, time-0.02, time+0.02), 20*math.Log10(0.1*math.Sin(angle)), 0.2)
	}
	beeps := testmedia.Beeps(mix[4*testmedia.SampleRate:])
	for i, want := range []float64{0.24, 0.74, 1.24} {
		near(t, "a beep", beeps[i].Over(mediatime.Second), want, 0.002)
	}
}

func TestTheMixIsMeasuredAndNeverPassesItsCeiling(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	r := filmtest.New(t)
	// At a quarter of the sample rate and this phase, the wave is 3 dB higher between the samples than at them.
	r.Start(tiny, synthesised(t, "steady", "0.05*sin(2*PI*1000*t)", 4), synthesised(t, "sharp", "1.2*sin(PI/2*n+PI/4)", 1))
	r.Do("clip_add", args{"asset_ids": []string{"asset_1", "asset_2"}})
	r.Do("clip_set_gain", args{"clip_id": "clip_1", "target_lufs": -16})
	near(t, "the loudness", testenv.Ask[timelines.MixLoudness](r.Client, "timeline_measure_loudness", args{"end": 4}).Integrated, -16, 0.1)
	all := testenv.Ask[timelines.MixLoudness](r.Client, "timeline_measure_loudness", nil)
	if len(all.Limited) != 1 || all.Limited[0].Start.Ticks() < 4*mediatime.Second || all.TruePeak > -0.9 {
		t.Fatalf("%+v", all)
	}
	near(t, "the limiting", all.Limited[0].By, 2.6, 0.2)
	near(t, "the exported wave", level(exportedSamples(t, r, "lossless"), 12000, 4.3, 4.7), -1, 0.1)
}
