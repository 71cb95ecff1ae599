package film_test

import (
	"testing"

	"caskfilm/common/analyses"
	"caskfilm/e2e/filmtest"
	"caskfilm/e2e/testenv"
	"caskfilm/e2e/testkit"
	"caskfilm/e2e/testmedia"
	"caskfilm/internal/fault"
	"caskfilm/media/mediatime"
)

// waltz has 13 bars at 125 bpm, with a new note in each, and then a second of silence. Its beats fall between a film's frames.
func waltz(t *testing.T) string {
	return sound(t, "waltz", "lt(t,18.7)*lt(mod(t,0.48),0.1)*sin(2*PI*(440+110*mod(floor(t/1.44),4))*mod(t,0.48))/2", 19.7)
}

const waltzBeat, waltzBar = 480 * mediatime.Millisecond, 1440 * mediatime.Millisecond

// stillsUnder starts a film of four stills, of so many seconds each, with the waltz as asset_1.
func stillsUnder(t *testing.T, each float64) *filmtest.Env {
	r := filmtest.New(t)
	r.Start(args{"width": 64, "height": 36, "fps": 30}, waltz(t), testenv.Made(t, "grey.png", "-f lavfi -i color=gray:s=64x36 -frames:v 1"))
	r.Do("clip_add", args{"asset_ids": []string{"asset_2", "asset_2", "asset_2", "asset_2"}, "duration": each})
	return r
}

func TestRefittedMusicKeepsItsBeatAndFollowsTheFilmWhenAskedAgain(t *testing.T) {
	t.Parallel()
	r := stillsUnder(t, 3.2)
	fit := args{"asset_id": "asset_1", "fit_to_film": true}
	check := func(length mediatime.Ticks) {
		t.Helper()
		clips := clipsOn(r, "M1")
		if last := clips[len(clips)-1]; len(clips) < 2 || last.End.Ticks() != length || last.Out.Ticks() < 18300*mediatime.Millisecond {
			t.Fatalf("a film of %s has the music %s", length, r.JSON("timeline_get", args{"track": "M1"}))
		}
		mixed := r.Export("mix.wav", args{"preset": "audio"})
		beeps := testmedia.Beeps(testkit.Must(testmedia.DecodeSound(mixed.Path, 0))(t))
		for i := 2; i < len(beeps); i++ { // the first may fade in
			if gap := beeps[i] - beeps[i-1]; (gap - waltzBeat).Abs() > 3*mediatime.Millisecond {
				t.Errorf("the beat at %s comes after %s", beeps[i], gap)
			}
		}
		if len(beeps) < int(length/waltzBeat)-3 {
			t.Errorf("%s has only %d beats", length, len(beeps))
		}
	}
	music := r.Do("clip_add", fit).ID
	check(12800 * mediatime.Millisecond)

	r.Do("clip_set_gain", args{"clip_id": music, "gain_db": -1})
	r.Do("clip_add", args{"asset_id": "asset_2", "duration": 17.2})
	r.Contains(r.JSON("project_check", nil), "music_not_fitted")
	r.Do("clip_add", fit)
	check(30 * mediatime.Second)
	for i, clip := range clipsOn(r, "M1") {
		if clip.Gain != -1 || i == 0 && string(clip.ID) != music {
			t.Errorf("the level or the id was not kept: %+v", clip)
		}
	}
}

func TestCutsGoBackOnTheBarsAfterARippleAndStayThroughARefit(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	r := stillsUnder(t, 4)
	found := testenv.Ask[analyses.Beats](r.Client, "asset_find_beats", args{"asset_id": "asset_1"})
	if found.PerBar != 3 || len(found.Downbeats) != 13 || (found.Downbeats[1].Ticks()-waltzBar).Abs() > 12*mediatime.Millisecond {
		t.Fatalf("the waltz is heard as %+v", found)
	}
	fit := args{"asset_id": "asset_1", "fit_to_film": true}
	music := r.Do("clip_add", fit).ID
	onBars := func(when string) {
		t.Helper()
		first := clipsOn(r, "M1")[0]
		for _, clip := range clipsOn(r, "V1")[:3] {
			since := clip.End.Ticks() - first.Start.Ticks() + first.In.Ticks()
			if (since - since.Round(waltzBar)).Abs() > mediatime.Second/30 {
				t.Errorf("%s, %s ends at %s", when, clip.ID, clip.End.Ticks())
			}
		}
	}
	r.Do("clip_cut_to_beats", args{"clip_id": music, "bars_per_clip": 2})
	onBars("once cut")
	r.Do("range_extract", args{"start": 0, "end": 0.6})
	r.Do("clip_cut_to_beats", args{"clip_id": music, "on_bars": true})
	onBars("after a ripple")
	r.Do("clip_add", fit)
	onBars("after a refit")

	r.Refuses("clip_add", args{"asset_id": "asset_2", "fit_to_film": true}, fault.InvalidArgument, "a file of music")
	r.Refuses("clip_add", args{"asset_id": "asset_1", "fit_to_film": true, "track": "V1"}, fault.InvalidArgument, "music track")
	r.Refuses("clip_add", args{"asset_id": "asset_1", "fit_to_film": true, "out": 2}, fault.InvalidArgument, "too few bars")
	r.Refuses("clip_add", args{"asset_id": "asset_1", "fit_to_film": true, "at": 50}, fault.InvalidArgument, "the film ends at")
}
