package anim

import (
	"encoding/json"
	"slices"
	"testing"

	"caskfilm/media/mediatime"
)

// letterKey is a key of another kind than a number.
type letterKey struct {
	Timing
	Letter string `json:"letter"`
}

func letterAt(time mediatime.Ticks, letter string) letterKey {
	return letterKey{Timing: Timing{Time: time}, Letter: letter}
}

func TestSpliceReplacesBothEndsOfItsRange(t *testing.T) {
	a, b, c, x := letterAt(10, "a"), letterAt(20, "b"), letterAt(30, "c"), letterAt(20, "x")
	track := []letterKey{a, b, c}
	for _, test := range []struct {
		from, to   mediatime.Ticks
		with, want []letterKey
	}{
		{20, 20, []letterKey{x}, []letterKey{a, x, c}},
		{10, 30, []letterKey{x}, []letterKey{x}},
		{11, 29, nil, []letterKey{a, c}},
		{21, 29, nil, []letterKey{a, b, c}},
	} {
		if got := Splice(track, test.from, test.to, test.with...); !slices.Equal(got, test.want) {
			t.Errorf("from %d to %d: got %v, want %v", test.from, test.to, got, test.want)
		}
	}
	if !slices.Equal(track, []letterKey{a, b, c}) {
		t.Errorf("the original became %v", track)
	}
}

func TestASegmentStartsAtItsKey(t *testing.T) {
	track := []letterKey{letterAt(10, "a"), letterAt(20, "b"), letterAt(30, "c")}
	for time, want := range map[mediatime.Ticks]struct {
		i       int
		between bool
	}{9: {0, false}, 10: {0, true}, 19: {0, true}, 20: {1, true}, 30: {2, false}, mediatime.Forever: {2, false}} {
		if i, between := Segment(track, time); i != want.i || between != want.between {
			t.Errorf("at %d: got %d and %v, want %+v", time, i, between, want)
		}
	}
}

func TestAKeyIsFoundByItsFrameAtAnotherRate(t *testing.T) {
	const second = mediatime.Second
	track, rate := []letterKey{letterAt(second*7/24, "a")}, mediatime.PerSecond(25)
	for frame, want := range map[mediatime.Ticks]mediatime.Ticks{second * 7 / 25: second * 7 / 24, second * 8 / 25: second * 8 / 25} {
		if got := TimeInFrame(track, frame, rate); got != want {
			t.Errorf("the frame at %s gives %s, want %s", frame, got, want)
		}
	}
}

func TestATimingIsStoredBesideItsValues(t *testing.T) {
	held := Timing{Time: 5, Easing: Hold}
	for easing, want := range map[Easing]string{
		"":     `{"time":5,"easing":"hold","letter":"a"}`,
		Jump:   `{"time":5,"easing":"jump","letter":"a"}`,
		Linear: `{"time":5,"letter":"a"}`,
	} {
		if got, _ := json.Marshal(letterKey{Timing: held.Eased(easing), Letter: "a"}); string(got) != want {
			t.Errorf("eased by %q: got %s, want %s", easing, got, want)
		}
	}
}
