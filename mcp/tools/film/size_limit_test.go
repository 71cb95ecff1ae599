package film_test

import (
	"bytes"
	"fmt"
	"os"
	"testing"

	"caskfilm/e2e/filmtest"
	"caskfilm/e2e/testenv"
	"caskfilm/e2e/testkit"
)

// noisyFilm starts a film whose picture and sound are both hard to compress.
func noisyFilm(t *testing.T, seconds int) *filmtest.Env {
	r := filmtest.New(t)
	command := fmt.Sprintf("-f lavfi -i testsrc2=s=160x90:r=15,noise=alls=25:allf=t -f lavfi -i anoisesrc=a=0.1:seed=1 -t %d "+
		"-pix_fmt yuv420p -preset ultrafast -crf 15", seconds)
	r.Start(nil, testenv.Made(t, "noisy.mp4", command))
	r.Do("clip_add", args{"asset_id": "asset_1"})
	return r
}

// exportAtShare exports a film as usual, and then within a share of that size.
func exportAtShare(t *testing.T, r *filmtest.Env, name, preset string, share float64) {
	t.Helper()
	limit := share * float64(r.Export("usual-"+name, args{"preset": preset}).Bytes)
	made := r.Export(name, args{"preset": preset, "max_megabytes": limit / 1e6})
	if size := float64(testkit.Must(os.Stat(made.Path))(t).Size()); size > limit || size < 0.85*limit {
		t.Errorf("%s takes %v bytes of %v", name, size, limit)
	}
}

func TestAnExportComesJustUnderItsLimit(t *testing.T) {
	t.Parallel()
	exportAtShare(t, noisyFilm(t, 2), "film.mp4", "web", 0.5)
}

func TestEveryLossyPresetMeetsALimit(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	r := noisyFilm(t, 3)
	presets := map[string]string{"a.mp4": "original", "b.mp4": "hevc", "c.webm": "webm", "d.mp3": "audio", "e.m4a": "audio"}
	for name, preset := range presets {
		exportAtShare(t, r, name, preset, 0.4)
	}
	exportAtShare(t, noisyFilm(t, 40), "sampled.mp4", "web", 0.3)
}

func TestALimitLeavesASmallFilmAloneAndIsRefusedWhereItCannotBeMet(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	r := noisyFilm(t, 3)
	usual := r.Export("usual.mp4", nil)
	limited := r.Export("limited.mp4", args{"max_megabytes": float64(usual.Bytes) / 1e6})
	if !bytes.Equal(testkit.Must(os.ReadFile(usual.Path))(t), testkit.Must(os.ReadFile(limited.Path))(t)) {
		t.Errorf("a film that just fits was changed: %+v", limited)
	}
	for _, c := range []struct{ path, preset, says string }{
		{path: "tiny.mp4", preset: "web", says: "at the lowest quality"},
		{path: "tiny.mov", preset: "master", says: "no quality to lower"},
	} {
		job := testenv.Ask[struct {
			ID string `json:"job_id"`
		}](r.Client, "export_start", args{"path": c.path, "preset": c.preset, "max_megabytes": 0.01})
		r.Contains(r.JSON("job_status", args{"job_id": job.ID, "wait_seconds": 45}), "max_megabytes is 0.01", c.says)
		if _, err := os.Stat(r.Path(c.path)); err == nil {
			t.Errorf("%s was left behind", c.path)
		}
	}
}
