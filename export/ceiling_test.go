package export_test

import (
	"slices"
	"strings"
	"testing"

	"caskfilm/e2e/filmtest"
	"caskfilm/e2e/testenv"
	"caskfilm/e2e/testkit"
	"caskfilm/e2e/testmedia"
	"caskfilm/engine/jobs"
	"caskfilm/export/mix"
	"caskfilm/export/preset"
	"caskfilm/media/dsp"
	"caskfilm/media/ffmpeg"
)

func TestALoudStartIsEncodedUnderFullScale(t *testing.T) {
	t.Parallel()
	r := filmtest.New(t)
	r.Start(tiny, synthesised(t, "low tone", "0.1*sin(2*PI*330*t)", 1))
	r.Do("clip_add", args{"asset_id": "asset_1", "out": 0.3})
	r.Do("modifier_add", args{"clip_id": "clip_1", "kind": "pan", "params": args{"pan": -1}})
	r.Do("modifier_add", args{"clip_id": "clip_1", "kind": "gain", "params": args{"gain_db": 40}})
	left := testkit.Must(testmedia.DecodeSound(r.Export("film.mp4", nil).Path, 0))(t)
	near(t, "the peak", dsp.Decibels(float64(max(slices.Max(left), -slices.Min(left)))), mix.Ceiling, 0.5)
}

func TestDenseNoiseIsEncodedUnderFullScale(t *testing.T) {
	t.Parallel()
	for name, preset := range map[string]string{"film.mp4": "web", "small.mp4": "web-small", "film.webm": "webm", "film.mp3": "audio"} {
		t.Run(name, func(t *testing.T) {
			testkit.Case(t)
			r := filmtest.New(t)
			r.Start(tiny, synthesised(t, "dense", "clip(6*random(0)-3,-1,1)|clip(6*random(1)*random(1)-2,-1,1)", 1))
			r.Do("clip_add", args{"asset_id": "asset_1"})
			r.Do("library_import", args{"paths": r.Export(name, args{"preset": preset}).Path})
			measured := testenv.Ask[struct {
				Peak float64 `json:"true_peak_dbtp"`
			}](r.Client, "asset_measure_loudness", args{"asset_id": "asset_2"})
			if measured.Peak >= 0 || measured.Peak < -4 {
				t.Errorf("it reaches %v dBTP", measured.Peak)
			}
		})
	}
}

func TestAPeakThatStaysOverIsSaidEveryTime(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	r := filmtest.New(t)
	r.Start(tiny, synthesised(t, "loud tone", "0.9*sin(2*PI*330*t)", 1))
	r.Do("clip_add", args{"asset_id": "asset_1", "out": 0.3})
	request, exporter := compiled(t, r, preset.Encoding{}), exporterIn(r.Dir)
	request.Path, request.Overwrite = r.Path("film.mp4"), true
	// This encoder overshoots by 2 dB whatever it is given.
	file := request.Preset.Files[0]
	file.Sound = file.Sound.With(ffmpeg.Options{"af": "aeval=1.26*sin(2*PI*330*t):c=same"})
	request.Preset.Files = []preset.File{file}
	for range 2 {
		result := testkit.Must(exporter.Export(t.Context(), request, func(jobs.Progress) {}))(t)
		r.Contains(strings.Join(result.Warnings, " "), "peaks at +2.")
	}
}
