package export_test

import (
	"image"
	"math"
	"slices"
	"testing"

	"caskfilm/e2e/filmtest"
	"caskfilm/e2e/testenv"
	"caskfilm/e2e/testkit"
	"caskfilm/e2e/testmedia"
	"caskfilm/export"
	"caskfilm/internal/fault"
	"caskfilm/media/mediatime"
)

var lossless = args{"preset": "lossless"}

func at(frames int) mediatime.Seconds { return seconds(thirty, frames) }

// retimedMarks returns the marks of some frames of a source that passes at so many tenths of a frame each.
func retimedMarks(source, first, count, tenths int) (shown testmedia.Marks) {
	for i := range count {
		shown = append(shown, testmedia.Mark{Source: source, Frame: first + i*tenths/10})
	}
	return shown
}

func reversedMarks(shown testmedia.Marks) testmedia.Marks {
	shown = slices.Clone(shown)
	slices.Reverse(shown)
	return shown
}

func TestEveryEditIsExactToTheFrame(t *testing.T) {
	t.Parallel()
	r := filmtest.New(t)
	r.Start(format, source(t, 1), source(t, 2))
	add := func(asset string, first, count int) string {
		return r.Do("clip_add", args{"asset_id": asset, "in": at(first), "out": at(first + count)}).ID
	}
	a, b, c := add("asset_1", 20, 20), add("asset_2", 50, 20), add("asset_1", 100, 20)
	r.Do("clip_roll", args{"clip_id": a, "at": at(23)})
	r.Do("clip_slip", args{"clip_id": b, "in": at(71)})
	r.Do("clip_slide", args{"clip_id": b, "at": at(18)})
	r.Do("clip_reorder", args{"clip_id": c, "before": b})
	want := slices.Concat(testmedia.Run(1, 20, 18), testmedia.Run(1, 95, 25), testmedia.Run(2, 71, 17))

	for _, c := range []struct{ first, count, tenths, frames int }{
		{29, 2, 1, 20}, {58, 7, 5, 14}, {13, 74, 37, 20}, {0, 240, 160, 15}, {237, 3, 5, 6},
	} {
		r.Do("clip_set_speed", args{"clip_id": add("asset_2", c.first, c.count), "speed": float64(c.tenths) / 10})
		want = append(want, retimedMarks(2, c.first, c.frames, c.tenths)...)
	}

	reversed := add("asset_1", 25, 80)
	r.Do("clip_set_speed", args{"clip_id": reversed, "speed": 2, "reverse": true})
	r.Do("clip_ripple_trim", args{"clip_id": reversed, "out": at(95)})
	r.Do("clip_freeze", args{"clip_id": reversed, "at": at(len(want) + 10), "duration": at(5)})
	shown := reversedMarks(retimedMarks(1, 25, 35, 20))
	want = slices.Concat(want, shown[:10], slices.Repeat(shown[10:11], 5), shown[10:])

	// A nest at twice the speed, backwards, of a clip that itself runs backwards and of one long enough to be copied.
	first, second := add("asset_1", 200, 10), add("asset_2", 28, 64)
	r.Do("clip_set_speed", args{"clip_id": first, "reverse": true})
	nest := r.Do("clip_nest", args{"clip_ids": []string{first, second}}).ID
	inner := slices.Concat(reversedMarks(testmedia.Run(1, 200, 10)), testmedia.Run(2, 28, 64))
	r.Do("clip_set_speed", args{"clip_id": r.Do("clip_duplicate", args{"clip_id": nest}).ID, "speed": 2, "reverse": true})
	nestStart := len(want)
	want = append(want, inner...)
	for i := len(inner) - 2; i >= 0; i -= 2 {
		want = append(want, inner[i])
	}

	film := r.Export("film.mp4", nil)
	testenv.Shows(t, film.Path, want)
	checkWithOpenH264(t, film.Path, want)
	if film.Copied < 60 {
		t.Errorf("nesting kept a clip from being copied: %+v", film.FrameCounts)
	}
	r.Do("clip_unnest", args{"clip_id": nest})
	if again := r.Export("film.mp4", nil); again.Encoded != 0 {
		t.Errorf("unfolding the nest at frame %d changed frames: %+v", nestStart, again.FrameCounts)
	}
}

func TestADissolveMixesTheRightFramesThroughSplitsAndSpeeds(t *testing.T) {
	t.Parallel()
	r := filmtest.New(t)
	r.Start(format, source(t, 1), source(t, 2))
	cut(r, thirty, 1, 30, 20)
	cut(r, thirty, 2, 60, 40)
	r.Do("clip_set_speed", args{"clip_id": "clip_2", "speed": 2})
	r.Do("transition_set", args{"clip_id": "clip_1", "kind": "dissolve", "duration": at(9)})
	r.Do("clip_split", args{"clip_id": "clip_1", "at": at(18)})
	r.Do("clip_split", args{"clip_id": "clip_2", "at": at(21)})
	film := testenv.Luma(t, r.Export("film.mp4", lossless).Path, size)
	outgoing, incoming := testenv.Luma(t, source(t, 1), size), testenv.Luma(t, source(t, 2), size)
	for n, got := range film {
		part := min(max((float64(n-16)+0.5)/9, 0), 1)
		for i, level := range got {
			if want := (1-part)*float64(outgoing[30+n][i]) + part*float64(incoming[60+2*(n-20)][i]); math.Abs(float64(level)-want) > 1 {
				t.Fatalf("pixel %d of frame %d is %d, not %.1f", i, n, level, want)
			}
		}
	}
	if len(film) != 40 {
		t.Errorf("the transition made the film %d frames long", len(film))
	}
}

func TestASlowPushInDoesNotJitter(t *testing.T) {
	t.Parallel()
	r := filmtest.New(t)
	r.Start(format, testenv.Made(t, "dot.png", "-f lavfi -i color=black:s=960x540,format=gray,geq=255*exp(-(pow(X-780\\,2)+pow(Y-120\\,2))/200) -frames:v 1"))
	r.Do("clip_add", args{"asset_id": "asset_1", "duration": 10})
	r.Do("modifier_apply_preset", args{"clip_id": "clip_1", "preset": "push_in", "amount": 0.5})
	r.Do("clip_split", args{"clip_id": "clip_1", "at": 3.3})
	worst := 0.0
	for n, frame := range testenv.Luma(t, r.Export("film.mp4", lossless).Path, size) {
		var x, y, mass float64
		for i, level := range frame {
			weight := max(float64(level)-20, 0)
			x, y, mass = x+weight*(float64(i%size.X)+0.5), y+weight*(float64(i/size.X)+0.5), mass+weight
		}
		scale := 1 + 0.05*float64(n)/300
		worst = max(worst, math.Hypot(x/mass-(160+(780.5/3-160)*scale), y/mass-(90+(120.5/3-90)*scale)))
	}
	t.Logf("the dot strays %.3f px", worst)
	if !(worst < 0.15) {
		t.Fail()
	}
}

func TestOnlyTheSecondsThatAreTreatedAreEncoded(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	r := filmtest.New(t)
	r.Start(nil, source(t, 1))
	cut(r, thirty, 1, 0, sourceFrames)
	title := r.Do("title_add", args{"text": "Hello", "at": 1, "duration": 3}).ID
	r.Do("clip_set_gain", args{"clip_id": "clip_1", "gain_db": -3})
	r.Do("modifier_add", args{"clip_id": "clip_1", "kind": "sharpen", "start": 6, "end": 7})
	film := r.Export("film.mp4", nil)
	testenv.Shows(t, film.Path, testmedia.Run(1, 0, sourceFrames))
	checkWithOpenH264(t, film.Path, testmedia.Run(1, 0, sourceFrames))
	r.Do("title_set", args{"clip_id": title, "text": "Goodbye"})
	again := testenv.Ask[export.Preview](r.Client, "export_plan", nil)
	if film.Encoded != 120 || film.Copied != 120 || again.Encoded != 90 {
		t.Errorf("at first %+v, and with other words %+v", film.FrameCounts, again.FrameCounts)
	}
}

func TestNothingShowsWhatARedactionHides(t *testing.T) {
	t.Parallel()
	r := filmtest.New(t)
	// The secret is a magenta patch, there from frame 31 to frame 88 of a grey film that could be copied.
	secret := testenv.Made(t, "secret.mp4", "-f lavfi -i color=gray:s=320x180:r=30:d=4,drawbox=101:51:60:40:magenta:fill:enable=between(n\\,31\\,88),setparams=colorspace=bt709 "+testmedia.Encoding+" -crf 1")
	r.Start(nil, secret)
	r.Do("clip_add", args{"asset_ids": []string{"asset_1", "asset_1", "asset_1"}, "in": 0.5, "out": 3.5})
	r.Do("modifier_add", args{"asset_id": "asset_1", "kind": "transform", "params": args{"x": 0.1}, "in": 2, "out": 2.5})
	r.Refuses("modifier_add", args{"clip_id": "clip_1", "kind": "redact"}, fault.InvalidArgument, "give asset_id asset_1")
	box := args{"x": 101.0 / 320, "y": 51.0 / 180, "width": 60.0 / 320, "height": 40.0 / 180}
	r.Do("modifier_add", args{"asset_id": "asset_1", "kind": "redact", "in": at(31), "out": at(89), "params": box})
	r.Do("modifier_add", args{"clip_id": "clip_2", "kind": "transform", "params": args{"scale": 3, "rotation": 20}})
	r.Do("clip_set_speed", args{"clip_id": "clip_2", "speed": 1.7, "reverse": true, "ripple": true})
	r.Do("clip_ripple_trim", args{"clip_id": "clip_3", "in": at(89)})
	r.Do("transition_set", args{"clip_ids": []string{"clip_1", "clip_2"}, "kind": "zoom", "duration": 0.4})
	r.Do("clip_freeze", args{"clip_id": "clip_1", "at": at(73), "duration": 0.1})
	upright := r.Do("timeline_reframe", args{"width": 180, "height": 320, "fit": "blur", "start": 0.4, "end": 0.7}).ID
	r.Do("clip_add", args{"asset_id": upright})

	path := r.Export("film.mp4", nil).Path
	reds := testkit.Must(testmedia.FFmpeg("-i", path, "-vf", "extractplanes=v", "-f", "rawvideo", "-"))(t)
	if i := slices.IndexFunc(reds, func(level byte) bool { return level > 132 }); i >= 0 {
		t.Errorf("frame %d shows some of the secret", i/(size.X*size.Y/4))
	}
	still := r.Do("asset_save_frame", args{"asset_id": "asset_1", "time": 1.5}).ID
	for _, look := range []image.Image{r.Look("asset_render_frame", args{"asset_id": still}), testenv.Frame(t, path, 16, size)} {
		if got := testenv.At(look, 0.4, 0.4); got.From(testenv.RGB{}) > 8 {
			t.Errorf("the box is %v", got)
		}
	}
	if got := testenv.At(testenv.Frame(t, path, 15, size), 0.4, 0.4); got.From(testenv.RGB{128, 128, 128}) > 8 {
		t.Errorf("the frame before the range is %v", got)
	}
}
