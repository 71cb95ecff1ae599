package export_test

import (
	"image"
	"math/rand/v2"
	"slices"
	"testing"

	"caskfilm/e2e/filmtest"
	"caskfilm/e2e/testenv"
	"caskfilm/e2e/testkit"
	"caskfilm/film/timelines"
	"caskfilm/internal/fault"
	"caskfilm/media/effect"
	"caskfilm/media/transition"
)

var (
	red, green, blue, grey = testenv.RGB{200, 40, 40}, testenv.RGB{0, 177, 64}, testenv.RGB{40, 40, 200}, testenv.RGB{128, 128, 128}
	white, yellow, black   = testenv.RGB{255, 255, 255}, testenv.RGB{255, 255, 0}, testenv.RGB{}
)

// quadrantImage has red and green quarters over blue and grey ones.
func quadrantImage(t *testing.T) string {
	return testenv.Made(t, "card.png", "-f lavfi -i color=0x808080:s=320x180,format=rgb24,drawbox=0:0:160:90:0xc82828:fill,drawbox=160:0:160:90:0x00b140:fill,drawbox=0:90:160:90:0x2828c8:fill -frames:v 1")
}

func solidImage(t *testing.T, colour string) string {
	return testenv.Made(t, colour+".png", "-f lavfi -i color="+colour+":s=320x180,format=rgb24 -frames:v 1")
}

// colourProbe is the colour that a picture should have at a point given in fractions.
type colourProbe struct {
	x, y float64
	want testenv.RGB
}

func average(a, b testenv.RGB) testenv.RGB {
	return testenv.RGB{(a[0] + b[0]) / 2, (a[1] + b[1]) / 2, (a[2] + b[2]) / 2}
}

func checkColours(t *testing.T, what any, picture image.Image, spots ...colourProbe) {
	t.Helper()
	for _, s := range spots {
		if got := testenv.At(picture, s.x, s.y); got.From(s.want) > 9 {
			t.Errorf("%v: at %v, %v there is %v, not %v", what, s.x, s.y, got, s.want)
		}
	}
}

// checkLooksMatch holds a look at a random frame in each of some stretches to a lossless export.
func checkLooksMatch(t *testing.T, r *filmtest.Env, film []image.Image, stretch int) {
	t.Helper()
	random := rand.New(rand.NewPCG(5, 5))
	for first := 0; first < len(film); first += stretch {
		n := min(first+random.IntN(stretch), len(film)-1)
		if difference := testenv.Difference(r.Look("timeline_render_frame", args{"at": at(n), "format": "png"}), film[n]); difference > 1 {
			t.Errorf("the look at frame %d is %d levels from the export", n, difference)
		}
	}
}

func TestEveryPictureModifier(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	// Each is on the card, over yellow. The animated parameter gets to its value in the last frame, which is the one that is judged.
	cases := []struct {
		kind     effect.Kind
		params   args
		animated effect.ParamName
		from     float64
		spots    []colourProbe
		differs  bool
	}{
		{"transform", args{"scale": 0.5, "x": 0.25, "rotation": 180}, "rotation", 0, []colourProbe{
			{0.25, 0.5, yellow}, {0.62, 0.4, grey}, {0.88, 0.6, red}, {0.75, 0.2, yellow},
		}, false},
		{"transform", args{"scale": 2, "anchor_x": 0, "anchor_y": 0}, "scale", 1, []colourProbe{{0.95, 0.95, red}}, false},
		{"follow", args{"x": 0.9}, "", 0, []colourProbe{{0.02, 0.02, red}, {0.98, 0.98, grey}}, false}, // it has nothing cropped to show
		{"crop", args{"left": 0.25, "bottom": 0.25}, "left", 0, []colourProbe{
			{0.23, 0.2, yellow}, {0.27, 0.2, red}, {0.7, 0.73, grey}, {0.7, 0.77, yellow},
		}, false},
		{"opacity", args{"opacity": 0.5}, "opacity", 1, []colourProbe{{0.2, 0.8, average(blue, yellow)}}, false},
		{"opacity", args{"blend": "multiply"}, "", 0, []colourProbe{{0.8, 0.8, testenv.RGB{128, 128, 0}}}, false},
		{"colour", args{"saturation": 0, "exposure": 1}, "exposure", 0, []colourProbe{
			{0.8, 0.8, testenv.RGB{171, 171, 171}}, {0.2, 0.8, testenv.RGB{68, 68, 68}},
		}, false},
		{"colour", args{"temperature": 1, "lift": 0.1}, "temperature", 0, []colourProbe{{0.8, 0.8, testenv.RGB{158, 138, 120}}}, false},
		{"lut", args{"asset_id": "asset_3", "amount": 1}, "amount", 0, []colourProbe{
			{0.2, 0.2, testenv.RGB{40, 40, 200}}, {0.2, 0.8, testenv.RGB{200, 40, 40}},
		}, false},
		{"blur", args{"radius": 0.1}, "radius", 0, []colourProbe{{0.5, 0.97, average(blue, grey)}, {0.03, 0.03, red}}, false},
		{"sharpen", args{"amount": 2, "radius": 0.02}, "amount", 0, []colourProbe{{0.9, 0.9, grey}}, true},
		{"pixelate", args{"size": 1.0 / 3}, "size", 0, []colourProbe{
			{0.02, 0.35, average(red, blue)}, {0.02, 0.65, average(red, blue)},
		}, false},
		{"vignette", args{"amount": 1}, "amount", 0, []colourProbe{{0.999, 0.999, black}, {0.55, 0.55, grey}}, false},
		{"grain", args{"amount": 1}, "", 0, nil, true},
		{"chroma_key", nil, "", 0, []colourProbe{{0.8, 0.2, yellow}, {0.2, 0.2, red}, {0.8, 0.8, grey}}, false},
		{"mask", args{"x": 0.5, "y": 0.5, "feather": 0.2}, "x", 0, []colourProbe{
			{0.75, 0.75, grey}, {0.2, 0.2, yellow}, {0.75, 0.997, average(grey, yellow)},
		}, false},
		{"rounded_corners", args{"radius": 0.3}, "radius", 0, []colourProbe{{0.02, 0.03, yellow}, {0.02, 0.4, red}}, false},
		{"border", args{"width": 0.1, "color": "white"}, "width", 0, []colourProbe{{0.04, 0.4, white}, {0.07, 0.4, red}}, false},
		{"shadow", args{"opacity": 1, "blur": 0, "x": 0.2, "y": 0}, "x", 0, []colourProbe{
			{0.8, 0.5, black}, {0.9, 0.5, yellow}, {0.6, 0.6, grey},
		}, false},
		{"redact", args{"x": 0, "y": 0, "width": 0.25, "height": 0.25}, "", 0, []colourProbe{{0.2, 0.2, black}, {0.4, 0.4, red}}, false},
	}
	const frames = 5
	r := filmtest.New(t)
	swap := testkit.Write(t, r.Path("swap.cube"), "LUT_3D_SIZE 2\n0 0 0\n0 0 1\n0 1 0\n0 1 1\n1 0 0\n1 0 1\n1 1 0\n1 1 1\n")
	r.Start(format, quadrantImage(t), testenv.Made(t, "again.bmp", "-i $", quadrantImage(t)), swap)
	r.Do("timeline_set", args{"background": "yellow"})
	tried := map[effect.Kind]bool{effect.Stabilise: true} // which needs a camera that moves, and has tests of its own
	for _, c := range cases {
		owner := args{"asset_id": "asset_2"}
		tried[c.kind] = true
		if c.kind == effect.Redact {
			r.Do("clip_add", args{"asset_id": "asset_2", "duration": at(frames)})
		} else {
			owner = args{"clip_id": r.Do("clip_add", args{"asset_id": "asset_1", "duration": at(frames)}).ID}
		}
		if c.kind == "shadow" {
			r.Do("modifier_add", args{"clip_id": owner["clip_id"], "kind": "transform", "params": args{"scale": 0.5}})
		}
		owner["kind"], owner["params"] = c.kind, c.params
		if made := r.Do("modifier_add", owner).ID; c.animated != "" {
			keys := []args{{"time": 0, "value": c.from}, {"time": at(frames - 1), "value": c.params[string(c.animated)]}}
			r.Do("keyframe_set", args{"modifier_id": made, "param": c.animated, "easing": "ease_in_out", "keys": keys})
		}
	}
	for _, kind := range effect.Kinds {
		if kind.MediaType() == effect.Picture && !tried[kind.Kind] {
			t.Errorf("%s has no case", kind.Kind)
		}
	}
	film := testenv.Frames(t, r.Export("film.mp4", lossless).Path, size)
	for i, c := range cases {
		first, last := film[i*frames], film[(i+1)*frames-1]
		checkColours(t, c.kind, last, c.spots...)
		if (c.differs || c.animated != "") && testenv.Difference(first, last) < 20 {
			t.Errorf("%s does not change from frame to frame", c.kind)
		}
	}
	checkLooksMatch(t, r, film, frames)
	r.Refuses("asset_remove", args{"asset_id": "asset_3"}, fault.InUse, "clip_9")
}

func TestEveryTransition(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	// Each goes from the card to white in five frames, and is judged in the middle one.
	cases := []struct {
		style args
		spots []colourProbe
	}{
		{args{"kind": "dissolve"}, []colourProbe{{0.2, 0.2, average(red, white)}}},
		{args{"kind": "dip", "colour": "yellow"}, []colourProbe{{0.2, 0.2, yellow}}},
		{args{"kind": "wipe", "direction": "right"}, []colourProbe{{0.45, 0.2, white}, {0.55, 0.2, green}}},
		{args{"kind": "wipe", "direction": "up"}, []colourProbe{{0.2, 0.55, white}, {0.2, 0.45, red}}},
		{args{"kind": "slide"}, []colourProbe{{0.55, 0.2, white}, {0.45, 0.2, red}}},
		{args{"kind": "push"}, []colourProbe{{0.55, 0.2, white}, {0.45, 0.2, green}}},
		{args{"kind": "push", "direction": "down"}, []colourProbe{{0.2, 0.45, white}, {0.2, 0.55, red}}},
		{args{"kind": "zoom"}, []colourProbe{{0.2, 0.2, average(red, white)}}},
		{args{"kind": "iris"}, []colourProbe{{0.5, 0.1, white}, {0.05, 0.1, red}}},
		{args{"kind": "blur"}, []colourProbe{{0.5, 0.9, average(average(blue, grey), white)}}},
	}
	r := filmtest.New(t)
	r.Start(format, quadrantImage(t), solidImage(t, "white"))
	tried := map[any]bool{}
	for _, c := range cases {
		tried[transition.Kind(c.style["kind"].(string))] = true
		c.style["clip_id"] = r.Do("clip_add", args{"asset_ids": []string{"asset_1", "asset_2"}, "duration": at(4)}).IDs[0]
		c.style["duration"] = at(5)
		r.Do("transition_set", c.style)
	}
	if len(tried) != len(transition.Kinds) {
		t.Errorf("only %v have cases", tried)
	}
	film := testenv.Frames(t, r.Export("film.mp4", lossless).Path, size)
	for i, c := range cases {
		checkColours(t, c.style, film[8*i+1], colourProbe{0.2, 0.2, red}, colourProbe{0.8, 0.2, green})
		checkColours(t, c.style, film[8*i+4], c.spots...)
		checkColours(t, c.style, film[8*i+7], colourProbe{0.2, 0.2, white}, colourProbe{0.8, 0.8, white})
	}
	random := rand.New(rand.NewPCG(6, 6))
	for i := range cases {
		n := 8*i + 2 + random.IntN(5)
		if difference := testenv.Difference(r.Look("timeline_render_frame", args{"at": at(n), "format": "png"}), film[n]); difference > 1 {
			t.Errorf("the look at frame %d is %d levels from the export", n, difference)
		}
	}
}

func TestKeysAndFadesStayOnTheirFrames(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	r := filmtest.New(t)
	r.Start(format, testenv.Made(t, "white.mkv", "-f lavfi -i color=white:s=32x18:r=30:d=4"))
	r.Do("clip_add", args{"asset_id": "asset_1", "out": 2})
	fader := r.Do("modifier_add", args{"clip_id": "clip_1", "kind": "opacity"}).ID
	fadeKeys := []args{{"time": 0.5, "value": 1, "easing": "ease_in"}, {"time": 1.5, "value": 0.2}}
	r.Do("keyframe_set", args{"modifier_id": fader, "param": "opacity", "keys": fadeKeys})
	levels := func(more args) (levels []byte) {
		more["preset"] = "lossless"
		for _, frame := range testenv.Luma(t, r.Export("film.mp4", more).Path, size) {
			levels = append(levels, frame[0])
		}
		return levels
	}
	expect := func(after string, got, want []byte) {
		t.Helper()
		if !slices.Equal(got, want) {
			t.Fatalf("after %s:\n got %v\nwant %v", after, got, want)
		}
	}
	var whole []byte
	for n := range 60 {
		part := min(max(float64(n-15)/30, 0), 1)
		whole = append(whole, byte(16+219*(1-0.8*part*part*part)+0.5))
	}
	r.Do("clip_ripple_trim", args{"clip_id": "clip_1", "in": at(20)})
	r.Do("clip_slip", args{"clip_id": "clip_1", "in": 2})
	expect("a trim and a slip", levels(args{}), whole[20:])

	r.Do("clip_set_speed", args{"clip_id": "clip_1", "speed": 2, "reverse": true})
	r.Do("clip_set_fades", args{"clip_id": "clip_1", "fade_out": at(8)})
	r.Do("clip_split", args{"clip_id": "clip_1", "at": at(15)})
	r.Do("clip_split", args{"clip_id": "clip_1", "at": at(9)})
	var faded []byte
	for n := range 20 {
		part := min(max(float64(20+2*(19-n)-15)/30, 0), 1)
		faded = append(faded, byte(16+219*(1-0.8*part*part*part)*min(float64(19-n)/8, 1)+0.5))
	}
	got := levels(args{"start": at(5)})
	for i, level := range got {
		if max(level, faded[5+i])-min(level, faded[5+i]) > 1 {
			expect("a change of speed, a fade and two splits", got, faded[5:])
		}
	}
}

func TestFitsLayoutsAndReframing(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	r := filmtest.New(t)
	r.Start(format, quadrantImage(t), solidImage(t, "white"), testenv.Made(t, "logo.png", "-f lavfi -i color=yellow:s=64x64,format=rgba -frames:v 1"))
	r.Do("track_add", args{"kind": "video"})
	r.Do("clip_add", args{"asset_ids": slices.Repeat([]string{"asset_1"}, 3), "duration": 1})
	logo := r.Do("clip_add", args{"asset_id": "asset_3", "track": "V2", "duration": 1}).ID
	other := r.Do("clip_add", args{"asset_id": "asset_2", "track": "V2", "duration": 1}).ID
	r.Do("clip_set_fit", args{"clip_id": logo, "corner": "top-right", "size": 0.2})
	r.Do("clip_set_fit", args{"clip_id": "clip_1", "focus_x": 0.1})
	r.Do("clip_apply_layout", args{"clip_ids": []string{"clip_2", other}, "layout": "side_by_side"})
	r.Do("title_add", args{
		"text": "A long line of words that fits across a wide frame", "at": 2, "duration": 1,
		"style": "end_card", "background": "black", "accent": "none", "size": 0.06,
	})
	look := func(film string, at float64) image.Image {
		return r.Look("timeline_render_frame", args{"timeline_id": film, "at": at, "format": "png"})
	}
	checkColours(t, "a logo", look("timeline_1", 0.5), colourProbe{0.92, 0.14, yellow}, colourProbe{0.99, 0.14, green})
	checkColours(t, "side by side", look("timeline_1", 1.5),
		colourProbe{0.1, 0.2, red}, colourProbe{0.4, 0.2, green}, colourProbe{0.51, 0.5, white})

	upright := r.Do("timeline_reframe", args{"aspect": "9:16"}).ID
	checkColours(t, "cropped about its focus", look(upright, 0.5),
		colourProbe{0.95, 0.4, red}, colourProbe{0.95, 0.9, blue}, colourProbe{0.86, 0.08, yellow})
	checkColours(t, "stacked", look(upright, 1.5), colourProbe{0.2, 0.1, red}, colourProbe{0.8, 0.4, grey}, colourProbe{0.5, 0.51, white})
	wide, tall := testenv.Ink(look("timeline_1", 2.5)), testenv.Ink(look(upright, 2.5))
	if wide.Dy() > 14 || tall.Dy() < 20 || !tall.In(image.Rect(14, 0, 166, 320)) {
		t.Errorf("the title fills %v of the wide frame and %v of the upright one", wide, tall)
	}

	first := testenv.Ask[timelines.Page](r.Client, "timeline_get", args{"timeline_id": upright}).Tracks[0].Clips[0]
	r.Do("clip_set_fit", args{"clip_id": first.ID, "fit": "blur"})
	r.Do("clip_ripple_trim", args{"clip_id": "clip_3", "out": 2})
	r.Contains(r.JSON("timeline_reframe", args{"refresh": upright}), `"id":"`+upright, `"duration":4`)
	checkColours(t, "over a blurred fill", look(upright, 0.5),
		colourProbe{0.1, 0.4, red}, colourProbe{0.9, 0.6, grey}, colourProbe{0.02, 0.98, testenv.RGB{29, 29, 144}})
}
