package export_test

import (
	"image"
	"slices"
	"testing"

	"caskfilm/e2e/filmtest"
	"caskfilm/e2e/testenv"
	"caskfilm/e2e/testkit"
	"caskfilm/e2e/testmedia"
	"caskfilm/internal/fault"
)

var frameSize = image.Pt(160, 90)

// movingPatchClip is two seconds of grey with a white patch, which jumps to the right and grows at frame 31.
func movingPatchClip(t *testing.T) string {
	return testenv.Made(t, "jumping.mp4", "-f lavfi -i color=0x404040:s=160x90:r=30:d=2,drawbox=16:18:32:18:white:fill:enable=lt(n\\,31),"+
		"drawbox=96:18:48:18:white:fill:enable=gte(n\\,31),setparams=colorspace=bt709 "+testmedia.Encoding+" -crf 1")
}

// redactPatch puts a redaction on asset_1 that follows the patch.
func redactPatch(r *filmtest.Env) string {
	box := r.Do("modifier_add", args{"asset_id": "asset_1", "kind": "redact", "params": args{"y": 0.2, "height": 0.2}}).ID
	r.Do("keyframe_set", args{"modifier_id": box, "easing": "hold", "keys": []args{
		{"param": "x", "time": 0, "value": 0.1}, {"param": "x", "time": at(31), "value": 0.6},
		{"param": "width", "time": at(10), "value": 0.2}, {"param": "width", "time": at(31), "value": 0.3},
	}})
	return box
}

// unredactedFrames lists the frames of the film that show any of the patch.
func unredactedFrames(t *testing.T, r *filmtest.Env) (bare []int) {
	t.Helper()
	for n, frame := range testenv.Luma(t, r.Export("film.mp4", lossless).Path, frameSize) {
		if slices.Max(frame) > 110 {
			bare = append(bare, n)
		}
	}
	return bare
}

func showsPatch(r *filmtest.Env, still string) bool {
	return !testenv.Ink(r.Look("asset_render_frame", args{"asset_id": still, "format": "png"})).Empty()
}

func TestARedactionTurnsWithItsPicture(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	r := filmtest.New(t)
	r.Start(nil, movingPatchClip(t))
	r.Do("clip_add", args{"asset_id": "asset_1", "in": at(29), "out": at(33)})
	box := redactPatch(r)
	for _, reading := range []args{
		{"rotation": 180}, {"rotation": 90, "mirrored": true}, {"rotation": 270, "mirrored": false}, {"reset": true},
	} {
		reading["asset_id"] = "asset_1"
		r.Do("asset_interpret", reading)
		if bare := unredactedFrames(t, r); bare != nil {
			t.Errorf("after %v, frames %v are bare", reading, bare)
		}
	}
	r.Do("keyframe_set", args{"modifier_id": box, "param": "width", "time": at(10), "value": 0.2, "easing": "linear"})
	r.Refuses("asset_interpret", args{"asset_id": "asset_1", "mirrored": true}, fault.InvalidArgument, box, "same times and easings")
}

func TestARedactionKeepsItsFramesWhenTimeZeroMoves(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	r := filmtest.New(t)
	// The second sound starts a second before the picture and the first sound do.
	r.Start(nil, testenv.Made(t, "early sound.mkv", "-itsoffset 1 -i $ -itsoffset 1 -f lavfi -i sine=d=2 -f lavfi -i sine=d=3 -map 0 -map 1 -map 2 -c:v copy -c:a pcm_s16le", movingPatchClip(t)))
	redactPatch(r)
	r.Do("asset_interpret", args{"asset_id": "asset_1", "sound_stream": 2})
	r.Contains(r.JSON("asset_get", args{"asset_id": "asset_1"}), `"duration":3`)
	r.Do("clip_add", args{"asset_id": "asset_1"})
	if bare := unredactedFrames(t, r); bare != nil {
		t.Errorf("frames %v are bare", bare)
	}
}

func TestARedactionIsNeverLeftOverOtherFootage(t *testing.T) {
	t.Parallel()
	r := filmtest.New(t)
	other := testenv.Made(t, "flipped.mp4", "-i $ -vf vflip "+testmedia.Encoding, movingPatchClip(t))
	path := testenv.Copy(t, movingPatchClip(t), r.Path("shot.mp4"))
	r.Start(nil, path)
	box := redactPatch(r)
	relink := args{"asset_id": "asset_1", "path": other, "replace": true}
	r.Refuses("asset_relink", relink, fault.InUse, box, "switch them off")

	testenv.Copy(t, other, path)
	r.Contains(r.JSON("library_import", args{"paths": []string{path}}), "not read anew")
	r.Refuses("asset_interpret", args{"asset_id": "asset_1", "reset": true}, fault.InUse, box)
	r.Refuses("asset_render_frame", args{"asset_id": "asset_1"}, fault.InUse, "has changed", box)

	r.Do("modifier_set", args{"modifier_id": box, "enabled": false})
	r.Do("asset_relink", relink)
}

func TestARedactionActsOnEveryFrameOfItsTimes(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	for _, path := range []string{movingPatchClip(t), testenv.Made(t, "jumping.mkv", "-i $ -c copy", movingPatchClip(t))} {
		r := filmtest.New(t)
		r.Start(nil, path)
		r.Do("clip_add", args{"asset_id": "asset_1", "in": at(28), "out": at(38)})
		box := redactPatch(r)
		for _, span := range [][2]any{{1.02, 1.18}, {at(30), at(36)}} {
			r.Do("modifier_set", args{"modifier_id": box, "in": span[0], "out": span[1]})
			if bare := unredactedFrames(t, r); !slices.Equal(bare, []int{0, 1, 8, 9}) {
				t.Errorf("%s, hidden in %v: frames %v are bare", path, span, bare)
			}
		}
	}
}

func TestARedactionReachesStillsSavedBeforeIt(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	r := filmtest.New(t)
	r.Start(nil, testenv.Made(t, "jumping.mkv", "-i $ -c copy", movingPatchClip(t)))
	save := func(of args) string { return r.Do("asset_save_frame", of).ID }
	shot := r.Do("clip_add", args{"asset_id": "asset_1"}).ID
	early, ofFilm := save(args{"asset_id": "asset_1", "time": at(29)}), save(args{"at": at(30)})
	r.Do("asset_interpret", args{"asset_id": "asset_1", "rotation": 90})
	turned, composed := save(args{"asset_id": "asset_1", "time": at(31)}), save(args{"at": at(31)})
	r.Do("asset_interpret", args{"asset_id": turned, "mirrored": true})
	ofStill := save(args{"asset_id": turned})
	r.Do("asset_interpret", args{"asset_id": "asset_1", "reset": true})

	r.Do("modifier_set", args{"modifier_id": redactPatch(r), "in": 1.02})
	r.Refuses("asset_render_frame", args{"asset_id": composed}, fault.InUse, "asset_save_frame it again")
	r.Contains(r.JSON("project_check", nil), "unredacted_still")
	r.Do("clip_set_fit", args{"clip_id": shot, "corner": "top_left", "size": 1})
	again := save(args{"at": at(31)})
	r.Do("clip_delete", args{"clip_ids": []string{shot}})
	r.Do("clip_add", args{"asset_ids": []string{early, ofFilm, turned, ofStill, again}, "duration": at(1), "at": 0})
	if bare := unredactedFrames(t, r); !slices.Equal(bare, []int{0}) {
		t.Errorf("stills %v are bare", bare)
	}

	r.Contains(r.JSON("export_interchange", args{"path": "cut.otio"}), "Redact it again", ofStill+" (")

	r.Refuses("asset_remove", args{"asset_id": "asset_1"}, fault.InUse, composed)
	r.Do("asset_remove", args{"asset_ids": []string{"asset_1", composed}})
	if showsPatch(r, ofStill) || !showsPatch(r, early) {
		t.Error("the stills changed when their video was removed")
	}
}

func TestARedactionThatHidesNothingIsRefused(t *testing.T) {
	t.Parallel()
	r := filmtest.New(t)
	r.Start(nil, movingPatchClip(t))
	for _, box := range []args{{"x": 1.5, "y": 1.5}, {"y": -0.5}, {"width": 0}} {
		r.Refuses("modifier_add", args{"asset_id": "asset_1", "kind": "redact", "params": box}, fault.OutOfRange, "would hide nothing")
	}
	box := r.Do("modifier_add", args{"asset_id": "asset_1", "kind": "redact"}).ID
	r.Refuses("keyframe_set", args{"modifier_id": box, "param": "x", "time": 0, "value": 1}, fault.OutOfRange, "would hide nothing")
	r.Do("keyframe_set", args{"modifier_id": box, "param": "x", "keys": []args{{"time": 0, "value": -1}, {"time": 1, "value": 1}}})
}
