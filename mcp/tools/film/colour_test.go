package film_test

import (
	"strings"
	"testing"

	"caskfilm/e2e/filmtest"
	"caskfilm/e2e/testenv"
	"caskfilm/film/edit"
	"caskfilm/film/timelines"
	"caskfilm/internal/fault"
)

// colourShots starts a film of a shot, and then the same one through each of some filters. Each is 0.2 s long.
func colourShots(t *testing.T, filters ...string) *filmtest.Env {
	const scene = "-f lavfi -i testsrc2=s=160x90:r=25:d=0.2 -vf eq=saturation=0.5:contrast=0.8,"
	var paths []string
	for _, filter := range append([]string{"null"}, filters...) {
		paths = append(paths, testenv.Made(t, "shot.mp4", scene+filter+" -pix_fmt yuv420p -crf 8"))
	}
	r := filmtest.Warm(t)
	r.Start(args{"width": 160, "height": 90, "fps": "25"}, paths...)
	for i := range paths {
		r.Do("clip_add", args{"asset_id": "asset_" + string(rune('1'+i))})
	}
	return r
}

// levelsApart is the mean difference between the film's first frame and another.
func levelsApart(r *filmtest.Env, at float64) (mean float64) {
	a := r.Look("timeline_render_frame", args{"at": 0, "format": "png"})
	b := r.Look("timeline_render_frame", args{"at": at, "format": "png"})
	for i := range 400 {
		x, y := (float64(i%20)+0.5)/20, (float64(i/20)+0.5)/20
		mean += float64(testenv.At(a, x, y).From(testenv.At(b, x, y))) / 400
	}
	return mean
}

func TestMatchTakesOutAJumpInColourAndIsReplacedNotStacked(t *testing.T) {
	t.Parallel()
	r := colourShots(t, "colorchannelmixer=rr=0.9:gg=0.8:bb=0.6")
	findings := func() string {
		return strings.Join(testenv.Ask[timelines.Review](r, "timeline_review_cuts", nil).Cuts[0].Findings, " ")
	}
	r.Contains(findings(), "The colour jumps")
	r.Do("modifier_apply_preset", args{"clip_id": "clip_2", "preset": "auto_colour"})
	r.Do("modifier_apply_preset", args{"clip_id": "clip_1", "preset": "cool"})
	r.Do("modifier_apply_preset", args{"track": "V1", "preset": "match", "reference": "clip_1"})
	if apart := levelsApart(r, 0.2); apart > 3 || findings() != "" {
		t.Errorf("the shots are %.1f levels apart, and the review says %q", apart, findings())
	}
	if clip := r.JSON("clip_get", args{"clip_id": "clip_2"}); strings.Count(clip, `"kind":"colour"`) != 1 {
		t.Errorf("the clip should have one grade: %s", clip)
	}

	r.Do("modifier_add", args{"clip_id": "clip_2", "kind": "colour", "params": args{"exposure": 1}})
	replaced := r.JSON("clip_replace", args{"clip_id": "clip_2", "asset_id": "asset_1"})
	r.Contains(replaced, "has been taken off clip_2", "still has the old shot's")
	if clip := r.JSON("clip_get", args{"clip_id": "clip_2"}); strings.Contains(clip, "match") {
		t.Errorf("the new shot has the old one's match: %s", clip)
	}
}

func TestMatchGoesThroughTracksNestsAndAssets(t *testing.T) {
	if testing.Short() {
		t.Skip("it renders many looks")
	}
	t.Parallel()
	r := colourShots(t, "eq=gamma=1.2:gamma_b=0.9", "colorchannelmixer=rr=0.7:gg=0.8", "colorchannelmixer=gg=0.8")
	match := func(target args) {
		target["preset"], target["reference"] = "match", "clip_1"
		r.Do("modifier_apply_preset", target)
	}
	r.Do("modifier_apply_preset", args{"track": "V1", "preset": "warm"})
	r.Do("modifier_add", args{"asset_id": "asset_1", "kind": "colour", "params": args{"exposure": -0.3}})
	r.Do("track_add", args{"kind": "video"})
	r.Do("clip_move", args{"clip_id": "clip_2", "track": "V2", "at": 0.2})
	r.Do("modifier_apply_preset", args{"track": "V2", "preset": "cool"})
	match(args{"clip_id": "clip_2"})
	match(args{"asset_id": "asset_3"})
	match(args{"asset_id": "asset_3"})
	r.Do("clip_nest", args{"clip_ids": []string{"clip_4"}})
	match(args{"track": "V1", "start": 0.6})
	for _, at := range []float64{0.2, 0.4, 0.6} {
		if apart := levelsApart(r, at); apart > 3 {
			t.Errorf("the shot at %v is %.1f levels from the reference", at, apart)
		}
	}
	const tool = "modifier_apply_preset"
	r.Refuses(tool, args{"clip_id": "clip_2", "preset": "match"}, fault.InvalidArgument, "needs reference")
	r.Refuses(tool, args{"clip_id": "clip_2", "preset": "warm", "reference": "clip_1"}, fault.InvalidArgument, "only for the preset match")
	r.Refuses(tool, args{"clip_id": "clip_1", "preset": "match", "reference": "clip_1"}, fault.InvalidArgument, "is the reference")
	r.Refuses(tool, args{"asset_id": "asset_1", "preset": "match", "reference": "clip_1"}, fault.InvalidArgument, "would change with it")
}

func TestEveryLookCanBeMeasuredAndHaveAWaveform(t *testing.T) {
	if testing.Short() {
		t.Skip("it renders many looks")
	}
	t.Parallel()
	r := colourShots(t)
	for tool, of := range map[string]args{
		"timeline_render_frame": {"at": 0}, "timeline_render_sheet": {"count": 2},
		"asset_render_frame": {"asset_id": "asset_1", "grid": true}, "asset_render_sheet": {"asset_id": "asset_1", "count": 2},
	} {
		plain := testenv.Ask[edit.Picture](r, tool, of)
		of["measure"], of["waveform"] = true, true
		r.Contains(r.JSON(tool, of), `"exposure":{"black":`, `"cast":{`, `"saturation":`, `"clipping":{`)
		if scoped := testenv.Ask[edit.Picture](r, tool, of); scoped.Height <= plain.Height {
			t.Errorf("%s is %d high with a waveform, and %d without", tool, scoped.Height, plain.Height)
		}
	}
}
