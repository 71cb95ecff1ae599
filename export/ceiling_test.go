package export_test

import (
	"slices"
	"testing"

	"caskfilm/export/mix"
	"caskfilm/internal/marks"
	"caskfilm/internal/rig"
	"caskfilm/media/dsp"
)

func TestALoudStartIsEncodedUnderFullScale(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	r.Start(tiny, synthesised(t, "low tone", "0.1*sin(2*PI*330*t)", 1))
	r.Do("clip_add", args{"asset_id": "asset_1", "out": 0.3})
	r.Do("modifier_add", args{"clip_id": "clip_1", "kind": "pan", "params": args{"pan": -1}})
	r.Do("modifier_add", args{"clip_id": "clip_1", "kind": "gain", "params": args{"gain_db": 40}})
	left := rig.Must(marks.Listen(r.Export("film.mp4", nil).Path, 0))(t)
	near(t, "the peak", dsp.Decibels(float64(max(slices.Max(left), -slices.Min(left)))), mix.Ceiling, 0.5)
}

func TestDenseNoiseIsEncodedUnderFullScale(t *testing.T) {
	t.Parallel()
	for name, preset := range map[string]string{"film.mp4": "web", "small.mp4": "web-small", "film.webm": "webm", "film.mp3": "audio"} {
		t.Run(name, func(t *testing.T) {
			rig.Case(t)
			r := rig.New(t)
			r.Start(tiny, synthesised(t, "dense", "clip(6*random(0)-3,-1,1)|clip(6*random(1)*random(1)-2,-1,1)", 1))
			r.Do("clip_add", args{"asset_id": "asset_1"})
			r.Do("library_import", args{"paths": r.Export(name, args{"preset": preset}).Path})
			measured := rig.Ask[struct {
				Peak float64 `json:"true_peak_dbtp"`
			}](r.Client, "asset_measure_loudness", args{"asset_id": "asset_2"})
			if measured.Peak >= 0 || measured.Peak < -4 {
				t.Errorf("it reaches %v dBTP", measured.Peak)
			}
		})
	}
}
