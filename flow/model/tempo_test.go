package model

import (
	"math"
	"testing"

	"caskfilm/media/mediatime"
)

func TestBeatsFollowThePlayersAndAreSteadyOutsideThem(t *testing.T) {
	const ms = mediatime.Millisecond
	drifting := Tempo{BPM: 120, BeatsPerBar: 2, First: 1, Beats: []mediatime.Ticks{1000 * ms, 1400 * ms, 2000 * ms, 2700 * ms}}
	tempo := drifting.Following(Sound{ID: "sound_1", At: 10 * mediatime.Second})
	for beat, want := range map[float64]mediatime.Ticks{-1: 10500, 0: 11000, 1: 11400, 1.5: 11700, 3: 12700, 5: 13700} {
		if got := tempo.Beat(beat); got != want*ms || math.Abs(tempo.BeatAt(got)-beat) > 1e-6 {
			t.Errorf("beat %v is at %v, which is beat %v", beat, got, tempo.BeatAt(got))
		}
	}
	if trimmed := tempo.Following(Sound{In: 3000 * ms}); trimmed.Beat(1) != 700*ms {
		t.Errorf("past the last of its beats, beat 1 is at %v", trimmed.Beat(1))
	}
}

func TestLaterLandsOnUnevenBeats(t *testing.T) {
	const ms = mediatime.Millisecond
	tempo := Tempo{BPM: 120, BeatsPerBar: 4, Offset: -20 * ms, Beats: []mediatime.Ticks{0, 510 * ms, 990 * ms, 1523 * ms, 2001 * ms}}
	for beat := 1.0; beat < 7; beat += 0.5 {
		if got := tempo.Later(tempo.Beat(beat), 2); got != tempo.Beat(beat+2) {
			t.Errorf("two beats after beat %v is %v, not %v", beat, got, tempo.Beat(beat+2))
		}
	}
}
