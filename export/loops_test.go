package export_test

import (
	"math"
	"slices"
	"testing"

	"caskfilm/e2e/filmtest"
	"caskfilm/e2e/testenv"
	"caskfilm/e2e/testmedia"
	"caskfilm/internal/fault"
)

func TestALoopIsEditedAsItIsHeard(t *testing.T) {
	r := small(t)
	r.Do("clip_add", args{"asset_ids": []string{"asset_2", "asset_2"}})
	music := r.Do("clip_add", args{"asset_id": "asset_4", "loop": true}).ID
	r.Refuses("clip_set_fades", args{"clip_id": music, "fade_out": 9}, fault.OutOfRange, "it lasts 8 s")
	r.Do("clip_set_fades", args{"clip_id": music, "fade_out": 3})
	whole := exportedSamples(t, r, "lossless")
	near(t, "the fade over three passes", level(whole, 2000, 6.45, 6.55), -26, 0.1)
	if period := testmedia.SampleRate / 2; !slices.Equal(whole[period:4*period], whole[2*period:5*period]) {
		t.Error("the seams of a seamless loop can be heard")
	}

	r.Do("range_lift", args{"track": "M1", "start": 3.5, "end": 4.3})
	lifted := exportedSamples(t, r, "lossless")
	for _, kept := range [][2]int{{0, 167_000}, {207_000, len(whole)}} {
		if !slices.Equal(lifted[kept[0]:kept[1]], whole[kept[0]:kept[1]]) {
			t.Errorf("the lift changed samples %v", kept)
		}
	}
	if got := peak(lifted, 3.5, 4.3); got != 0 {
		t.Errorf("the lifted music reaches %v", got)
	}
}

func TestARoughLoopDoesNotClickAndStillFollowsTheFilmOnceSplit(t *testing.T) {
	t.Parallel()
	r := filmtest.New(t)
	// It goes from a crest to a trough, is played backwards, and is not a whole number of frames long.
	r.Start(tiny, testenv.Made(t, "rough.wav", "-f lavfi -i aevalsrc=0.1*cos(2*PI*100*t):s=48000 -af atrim=end_sample=47760"), synthesised(t, "hush", "0", 2))
	r.Do("clip_add", args{"asset_id": "asset_2"})
	music := r.Do("clip_add", args{"asset_id": "asset_1", "loop": true}).ID
	r.Do("clip_set_speed", args{"clip_id": music, "reverse": true})
	r.Do("clip_split", args{"clip_id": music, "at": 1.5})
	r.Do("clip_add", args{"asset_ids": []string{"asset_2", "asset_2"}})
	rough := exportedSamples(t, r, "lossless")
	near(t, "the loop in a longer film", peak(rough, 3.1, 3.9), 0.1, 0.001)
	for n := 1000; n < len(rough); n++ {
		if step := math.Abs(float64(rough[n] - rough[n-1])); step > 0.004 {
			t.Fatalf("there is a click of %.3f at sample %d", step, n)
		}
	}
}
