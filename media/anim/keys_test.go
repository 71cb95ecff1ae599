package anim

import (
	"encoding/json"
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"caskfilm/media/mediatime"
)

func TestKeysInterpolateByTheirEasing(t *testing.T) {
	// From 10 to 74, so that each 64th of the way adds 1. The cubics are t³, 1 − (1 − t)³ and 3t² − 2t³.
	for easing, want := range map[Easing][]float64{
		"":        {10, 10, 26, 42, 58, 74, 74},
		Linear:    {10, 10, 26, 42, 58, 74, 74},
		EaseIn:    {10, 10, 11, 18, 37, 74, 74},
		EaseOut:   {10, 10, 47, 66, 73, 74, 74},
		EaseInOut: {10, 10, 20, 42, 64, 74, 74},
		Hold:      {10, 10, 10, 10, 10, 74, 74},
		Jump:      {10, 10, 74, 74, 74, 74, 74},
	} {
		keys := Keys{{Time: 100, Value: 10, Easing: easing}, {Time: 500, Value: 74, Easing: Hold}}
		for i, value := range want {
			if got := keys.At(mediatime.Ticks(100 * i)); got != value {
				t.Errorf("%q gives %v at %d, want %v", easing, got, 100*i, value)
			}
		}
	}
}

func TestKeysAreStoredInOrderWithoutALinearEasing(t *testing.T) {
	first := Keys{}.With(Key{Time: 9, Value: 1, Easing: Hold}).With(Key{Time: 3, Value: 2, Easing: EaseIn})
	second := first.With(Key{Time: 9, Value: 5, Easing: Linear})
	got, _ := json.Marshal([]Keys{first, second})
	const want = `[[{"time":3,"value":2,"easing":"ease_in"},{"time":9,"value":1,"easing":"hold"}],` +
		`[{"time":3,"value":2,"easing":"ease_in"},{"time":9,"value":5}]]`
	if string(got) != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestMirroredKeysPlayBackwards(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var keys Keys
		for _, time := range rapid.SliceOfN(rapid.Int64Range(-20, 20), 1, 6).Draw(t, "times") {
			value, easing := rapid.Float64Range(-9, 9).Draw(t, "value"), rapid.SampledFrom(Easings).Draw(t, "easing")
			keys = keys.With(Key{Time: mediatime.Ticks(time), Value: value, Easing: easing})
		}
		const sum = 7
		mirror := keys.Mirrored(sum)
		for time := mediatime.Ticks(-22); time <= 22; time++ {
			if got, want := mirror.At(sum-time), keys.At(time); math.Abs(got-want) > 1e-9 {
				t.Fatalf("%v at %d became %v", want, time, got)
			}
		}
		if back := mirror.Mirrored(sum); !slices.Equal(back, keys) {
			t.Fatalf("mirrored twice, %v became %v", keys, back)
		}
	})
}
