package export_test

import (
	"fmt"
	"image"
	"testing"

	"caskfilm/e2e/filmtest"
	"caskfilm/e2e/testenv"
	"caskfilm/film/clips"
	"caskfilm/film/edit"
	"caskfilm/film/timelines"
)

func lookAt(r *filmtest.Env, film string, time any) image.Image {
	return r.Look("timeline_render_frame", args{"timeline_id": film, "at": time, "format": "png"})
}

// dot is a black still with a small white square at a corner given in pixels.
func dot(t *testing.T, picture, corner image.Point) string {
	return testenv.Made(t, "dot.png", fmt.Sprintf("-f lavfi -i color=black:s=%dx%d,format=rgb24,drawbox=%d:%d:8:8:white:fill -frames:v 1", picture.X, picture.Y, corner.X, corner.Y))
}

func TestAnEndThatIsLeftOutStaysOpen(t *testing.T) {
	t.Parallel()
	r := filmtest.New(t)
	r.Start(format, quadrantImage(t), solidImage(t, "white"))
	r.Do("clip_add", args{"asset_ids": []string{"asset_1", "asset_2"}, "duration": at(6)})
	corner := args{"x": 0, "y": 0.5, "width": 0.4, "height": 0.4}
	r.Do("modifier_apply_preset", args{"clip_id": "clip_1", "preset": "punch_in", "region": corner})
	r.Do("modifier_add", args{"clip_id": "clip_1", "kind": "colour", "params": args{"saturation": 0}, "start": at(2)})
	r.Do("clip_ripple_trim", args{"clip_id": "clip_1", "out": at(8)})
	r.Do("transition_set", args{"clip_id": "clip_1", "kind": "wipe", "direction": "right", "duration": at(6)})
	film := testenv.Frames(t, r.Export("film.mp4", lossless).Path, size)
	for n, frame := range film[:10] {
		want := testenv.RGB{52, 52, 52}
		if n < 2 {
			want = blue
		}
		checkColours(t, n, frame, colourProbe{0.98, 0.2, want})
	}
	shown := testenv.Ask[clips.Detail](r.Client, "clip_get", args{"clip_id": "clip_1"}).Modifiers
	if shown[0].ModifierRange != (edit.ModifierRange{}) || shown[1].Start == nil || shown[1].End != nil {
		t.Errorf("open ends are read back as %+v", shown)
	}
}

func TestAMoveGoesOnThroughItsTransitions(t *testing.T) {
	t.Parallel()
	r := filmtest.New(t)
	r.Start(format, solidImage(t, "white"), quadrantImage(t))
	r.Do("timeline_set", args{"background": "yellow"})
	r.Do("clip_add", args{"asset_ids": []string{"asset_1", "asset_2", "asset_1"}, "duration": at(8)})
	r.Do("modifier_apply_preset", args{"clip_id": "clip_2", "preset": "pan_left", "amount": 3})
	r.Do("clip_split", args{"clip_id": "clip_2", "at": at(12)})
	r.Do("transition_set", args{"clip_id": "clip_1", "kind": "wipe", "direction": "down", "duration": at(6)})
	r.Do("transition_set", args{"clip_id": "clip_4", "kind": "wipe", "direction": "up", "duration": at(6)})
	// From frame 5 to frame 19 the card's middle crosses 96 pixels at one pace. The top row shows it in all but the outermost.
	for n, frame := range testenv.Frames(t, r.Export("film.mp4", lossless).Path, size)[6:18] {
		middle := (112 + 96*float64(n+1)/14) / 320
		checkColours(t, n, frame,
			colourProbe{0, 0, red}, colourProbe{middle - 0.015, 0, red},
			colourProbe{middle + 0.015, 0, green}, colourProbe{0.999, 0, green})
	}
}

func TestAPunchInFindsItsRegionAndCanBeRetimed(t *testing.T) {
	t.Parallel()
	r := filmtest.New(t)
	r.Start(format, dot(t, image.Pt(180, 320), image.Pt(130, 60)))
	r.Do("clip_add", args{"asset_id": "asset_1", "duration": 5, "fit": "contain"})
	region := args{"x": 0.475, "y": 0.1, "width": 0.2, "height": 0.2}
	punch := r.Do("modifier_apply_preset", args{"clip_id": "clip_1", "preset": "punch_in", "region": region, "start": 1, "end": 2}).IDs[0]
	r.Do("modifier_set", args{"modifier_id": punch, "start": 2, "end": 4})
	r.Do("modifier_apply_preset", args{"clip_id": "clip_1", "preset": "push_in", "region": region, "amount": 5, "start": 4, "end": 4.5})
	for _, want := range []struct{ time, x, y, side float64 }{
		{1.5, 184, 36, 4.5}, {2.4, 160, 90, 22.5}, {3.8, 172, 63, 13.5}, {4.5, 184, 36, 6.75},
	} {
		ink := testenv.Ink(lookAt(r, "timeline_1", want.time))
		near(t, fmt.Sprint("the dot's x at ", want.time), float64(ink.Min.X+ink.Max.X)/2, want.x, 3)
		near(t, fmt.Sprint("the dot's y at ", want.time), float64(ink.Min.Y+ink.Max.Y)/2, want.y, 3)
		near(t, fmt.Sprint("the dot's size at ", want.time), float64(ink.Dy()), want.side, 1.5)
	}
}

func TestARefreshKeepsOnlyWhatWasChosenInTheVersion(t *testing.T) {
	t.Parallel()
	r := filmtest.New(t)
	r.Start(format, quadrantImage(t))
	both := r.Do("clip_add", args{"asset_ids": []string{"asset_1", "asset_1"}, "duration": 1}).IDs
	upright := r.Do("timeline_reframe", args{"aspect": "9:16"}).ID
	second := testenv.Ask[timelines.Page](r.Client, "timeline_get", args{"timeline_id": upright}).Tracks[0].Clips[1]
	r.Do("clip_set_fit", args{"clip_id": second.ID, "focus_x": 0.9})
	r.Do("clip_set_fit", args{"clip_ids": both, "focus_x": 0.1})
	r.Do("timeline_reframe", args{"refresh": upright})
	r.Do("timeline_reframe", args{"refresh": upright})
	checkColours(t, "the original's focus", lookAt(r, upright, 0), colourProbe{0.95, 0.2, red})
	checkColours(t, "the version's own", lookAt(r, upright, 1), colourProbe{0.05, 0.2, green})
}

func TestReframingKeepsCropsAndInsets(t *testing.T) {
	t.Parallel()
	r := filmtest.New(t)
	r.Start(format, quadrantImage(t), solidImage(t, "white"), testenv.Made(t, "tall.png", "-f lavfi -i color=white:s=90x160 -frames:v 1"))
	r.Do("clip_add", args{"asset_ids": []string{"asset_1", "asset_2", "asset_3"}, "duration": 1, "fit": "contain"})
	r.Do("modifier_add", args{"clip_id": "clip_1", "kind": "crop", "params": args{"left": 0.2, "bottom": 0.5}})
	inset := args{"scale": 0.3, "x": 0.3, "y": -0.3}
	r.Do("modifier_add", args{"clip_ids": []string{"clip_2", "clip_3"}, "kind": "transform", "params": inset})
	upright := r.Do("timeline_reframe", args{"aspect": "9:16"}).ID
	checkColours(t, "a crop", lookAt(r, upright, 0),
		colourProbe{0.02, 0.2, red}, colourProbe{0.98, 0.48, green}, colourProbe{0.5, 0.52, black})
	for time, want := range map[int]image.Rectangle{1: image.Rect(117, 49, 171, 79), 2: image.Rect(135, 49, 153, 79)} {
		if got := testenv.Ink(lookAt(r, upright, time)); !got.In(want.Inset(-1)) || !want.Inset(1).In(got) {
			t.Errorf("the inset fills %v, not %v", got, want)
		}
	}
	r.Do("timeline_reframe", args{"refresh": upright, "fit": "blur"})
	checkColours(t, "a crop over a blurred fill", lookAt(r, upright, 0),
		colourProbe{0.3, 0.45, red}, colourProbe{0.95, 0.55, testenv.RGB{0, 127, 46}}, colourProbe{0.5, 0.85, testenv.RGB{0, 127, 46}})
}
