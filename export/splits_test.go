package export_test

import (
	"math"
	"testing"

	"caskfilm/e2e/filmtest"
	"caskfilm/e2e/testkit"
	"caskfilm/e2e/testmedia"
)

func TestASplitStaysUnheardWhereItsHalvesArePlayedApart(t *testing.T) {
	t.Parallel()
	// Each lays out a second of film, and returns the edit that parts it at 0.4 and 0.7 s.
	for name, arrange := range map[string]func(r *filmtest.Env) (edit func()){
		"detached from under a compressor": func(r *filmtest.Env) func() {
			r.Do("modifier_add", args{"track": "V1", "kind": "compressor", "params": args{"threshold_db": -40}})
			middle := middleOf(r, placeClip(r, "asset_1", "V1", 0, 1))
			return func() { r.Do("clip_detach_audio", args{"clip_id": middle}) }
		},
		"nested with a compressor": func(r *filmtest.Env) func() {
			r.Do("modifier_add", args{"track": "V1", "kind": "compressor", "params": args{"threshold_db": -40}})
			clips := []string{middleOf(r, placeClip(r, "asset_1", "V1", 0, 1)), placeClip(r, "asset_3", "A1", 0.4, 0.3)}
			return func() { r.Do("clip_nest", args{"clip_ids": clips}) }
		},
		"a part of a nest unnested": func(r *filmtest.Env) func() {
			clips := []string{placeClip(r, "asset_1", "V1", 0, 1), placeClip(r, "asset_4", "A1", 0, 1)}
			middle := middleOf(r, r.Do("clip_nest", args{"clip_ids": clips}).ID)
			return func() { r.Do("clip_unnest", args{"clip_id": middle}) }
		},
	} {
		t.Run(name, func(t *testing.T) {
			testkit.Case(t)
			r := smallRig(t)
			listen := func() []float32 {
				return testkit.Must(testmedia.DecodeSound(r.Export("film.wav", args{"preset": "audio"}).Path, 0))(t)
			}
			edit := arrange(r)
			before := listen()
			edit()
			for n, sample := range listen() {
				if math.Abs(float64(sample-before[n])) > 1e-4 {
					t.Fatalf("sample %d went from %v to %v", n, before[n], sample)
				}
			}
		})
	}
}

func middleOf(r *filmtest.Env, clip string) string {
	middle := r.Do("clip_split", args{"clip_id": clip, "at": 0.4}).ID
	r.Do("clip_split", args{"clip_id": middle, "at": 0.7})
	return middle
}
