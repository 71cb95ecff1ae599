package export_test

import (
	"strings"
	"testing"

	"caskfilm/e2e/testenv"
	"caskfilm/film/timelines"
	"caskfilm/internal/fault"
)

func TestATransitionGoesFromCameraToCamera(t *testing.T) {
	r := small(t)
	addTracks(r, "video")
	cameras := []string{placeClip(r, "asset_1", "V1", 0, 3), placeClip(r, "asset_2", "V2", 0, 3)}
	switches := []args{{"at": 0, "clip_id": cameras[0]}, {"at": 1, "clip_id": cameras[1]}, {"at": 2, "clip_id": cameras[0]}}
	r.Do("clip_switch_angle", args{"clip_ids": cameras, "switches": switches})
	upper := testenv.Ask[timelines.Page](r.Client, "timeline_get", args{"track": "V2"}).Tracks[0].Clips
	r.Do("transition_set", args{"clip_id": cameras[0], "kind": "dissolve", "duration": 0.6})
	r.Do("transition_set", args{"clip_id": upper[1].ID, "kind": "dissolve", "duration": 0.6})
	film := testenv.Luma(t, r.Export("film.mp4", lossless).Path, smallSize)
	first, second := float64(film[0][0]), float64(film[15][0])
	for n, frame := range film {
		part := min(max(min(float64(n)-6.5, 22.5-float64(n))/6, 0), 1)
		near(t, n, float64(frame[0]), first+part*(second-first), 1)
	}
	r.Do("transition_remove", args{"clip_ids": []any{cameras[0], upper[1].ID}})
	if page := r.JSON("timeline_get", nil); strings.Contains(page, "dissolve") {
		t.Errorf("half a transition is left: %s", page)
	}
	r.Do("clip_delete", args{"clip_ids": upper[0].ID})
	r.Refuses("transition_set", args{"clip_id": cameras[0], "kind": "dissolve"}, fault.OutOfRange, "both cameras on both sides")
}
