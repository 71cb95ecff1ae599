package film_test

import (
	"fmt"
	"reflect"
	"testing"

	"caskfilm/e2e/filmtest"
	"caskfilm/e2e/testenv"
	"caskfilm/film/timelines"
)

// wantSpans holds a track's clips to their starts and ends.
func wantSpans(t *testing.T, r *filmtest.Env, track, want string) {
	t.Helper()
	got := ""
	for _, clip := range clipsOn(r, track) {
		got += fmt.Sprintf("[%s %s]", clip.Start.Ticks().Decimal(), clip.End.Ticks().Decimal())
	}
	if got != want {
		t.Errorf("%s has %s, not %s", track, got, want)
	}
}

func TestWhatLiesOverAClipKeepsToItsFramesAtAnotherSpeed(t *testing.T) {
	t.Parallel()
	r := threeClips(t)
	r.Do("title_add", args{"text": "Hi", "at": 0.6, "duration": 0.4})
	r.Do("clip_add", args{"asset_id": "asset_1", "track": "A1", "at": 0.4, "out": 0.2})
	r.Do("marker_add", args{"at": 0.6, "name": "here"})
	r.Do("modifier_add", args{"track": "V1", "kind": "blur", "start": 0.6, "end": 1.5})
	r.Contains(r.JSON("clip_set_speed", args{"clip_id": "clip_1", "speed": 2, "ripple": true}), `"at":0.3,`, `"start":0.3,"end":1}`)
	wantSpans(t, r, "V2", "[0.3 0.5]")
	wantSpans(t, r, "A1", "[0.2 0.4]")
}

func TestAFreezeTakesOverItsShotsEndAndStaysHiddenWithIt(t *testing.T) {
	t.Parallel()
	r := threeClips(t)
	r.Do("transition_set", args{"clip_id": "clip_1", "kind": "dissolve", "duration": 0.4})
	r.Do("clip_set_fades", args{"clip_id": "clip_3", "fade_out": 0.5})
	r.Do("clip_set_enabled", args{"clip_id": "clip_3", "hidden": true})
	r.Do("clip_freeze", args{"clip_id": "clip_3", "at": 3, "duration": 1})
	r.Do("clip_freeze", args{"clip_id": "clip_1", "at": 1, "duration": 1})
	clips := clipsOn(r, "V1")
	if clips[0].Transition != nil || clips[1].Transition == nil || clips[1].Transition.Start.Ticks().Decimal() != "1.8" {
		t.Errorf("the shot ends with %+v, and its freeze with %+v", clips[0].Transition, clips[1].Transition)
	}
	if clips[3].PictureFade.Out != 0 || clips[4].PictureFade.Out == 0 || !clips[4].Hidden {
		t.Errorf("a hidden shot that faded out became %+v", clips[3:])
	}
}

func TestAReorderCarriesATracksTimedModifiers(t *testing.T) {
	t.Parallel()
	r := threeClips(t)
	r.Do("modifier_add", args{"track": "V1", "kind": "blur", "start": 0, "end": 1})
	r.Do("modifier_add", args{"track": "V1", "kind": "pixelate", "start": 0.5, "end": 1.5})
	dimming := r.Do("modifier_add", args{"track": "V1", "kind": "opacity"}).ID
	r.Do("keyframe_set", args{
		"modifier_id": dimming, "param": "opacity",
		"keys": []args{{"time": 0, "value": 0.2}, {"time": 3, "value": 1, "easing": "ease_in"}},
	})
	sheet := func(times ...float64) (looks []any) {
		for _, time := range times {
			looks = append(looks, r.Look("timeline_render_frame", args{"at": time, "format": "png"}))
		}
		return looks
	}
	before := sheet(0.2, 0.7, 1.2, 1.7)
	r.Do("clip_reorder", args{"clip_id": "clip_1", "after": "clip_2"})
	if !reflect.DeepEqual(sheet(1.2, 1.7, 0.2, 0.7), before) {
		t.Errorf("frames are treated otherwise than they were: %+v", testenv.Ask[timelines.Page](r.Client, "timeline_get", nil).Tracks[0].Modifiers)
	}
}

func TestTheLeadOfAJCutIsTrimmedAtTheFilmsStart(t *testing.T) {
	t.Parallel()
	r := threeClips(t)
	sounds := r.Do("clip_detach_audio", args{"clip_ids": []string{"clip_1", "clip_2"}}).IDs
	r.Do("clip_roll", args{"clip_id": sounds[0], "at": 0.5, "alone": true})
	r.Do("clip_reorder", args{"clip_id": "clip_1", "after": "clip_2"})
	wantSpans(t, r, "A1", "[0 1][1 1.5]")
	r.Do("history_undo", nil)
	r.Contains(r.JSON("clip_ripple_delete", args{"clip_ids": "clip_1"}), `"track":"A1","start":0,"end":1,"in":1,"out":2`)
}
