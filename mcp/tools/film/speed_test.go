package film_test

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"math"
	"os"
	"reflect"
	"slices"
	"testing"

	"caskfilm/e2e/filmtest"
	"caskfilm/e2e/testenv"
	"caskfilm/e2e/testkit"
	"caskfilm/e2e/testmedia"
	"caskfilm/export/destination"
	"caskfilm/film/edit"
	"caskfilm/film/exports"
	"caskfilm/internal/fault"
	"caskfilm/mcp/client"
	"caskfilm/media/anim"
	"caskfilm/media/mediatime"
)

var (
	rampSize = image.Pt(192, 108)
	rampKeys = anim.Keys{
		{Time: mediatime.Second / 5, Value: 1, Easing: anim.EaseInOut},
		{Time: mediatime.Second / 2, Value: 0.3, Easing: anim.EaseIn},
		{Time: mediatime.Second, Value: 4},
	}
	exactly = args{"preset": "lossless"}
)

func rampArgs(clip string) args {
	var keys []args
	for _, key := range rampKeys {
		keys = append(keys, args{"time": mediatime.Seconds(key.Time), "speed": key.Value, "easing": cmp.Or(key.Easing, anim.Linear)})
	}
	return args{"clip_id": clip, "keys": keys, "ripple": true}
}

// rampSource adds up the ramp's speed until a time, both in seconds.
func rampSource(until float64) (source float64) {
	const steps = 5000
	for i := range steps {
		source += rampKeys.At(mediatime.Ticks((float64(i)+0.5)/steps*until*float64(mediatime.Second))) * until / steps
	}
	return source
}

// rampMarks are the frames that the ramp shows of a source at 30 frames a second, from one on.
func rampMarks(first, frames int) (marks testmedia.Marks) {
	for n := range frames {
		marks = append(marks, testmedia.Mark{Source: 1, Frame: first + int((rampSource(float64(n)/30)+0.001)*30)})
	}
	return marks
}

func startSpeedTest(t *testing.T, paths ...string) *filmtest.Env {
	r := filmtest.New(t)
	r.Start(args{"width": rampSize.X, "height": rampSize.Y, "fps": 30}, paths...)
	return r
}

func rampFootage(t *testing.T) string {
	return testenv.Marked(t, testmedia.Footage{Source: 1, Frames: 90, Width: rampSize.X, Height: rampSize.Y})
}

// rampFrames is how long the ramp takes over two seconds of source.
const rampFrames = 37

func TestARampShowsTheFramesOfItsIntegral(t *testing.T) {
	t.Parallel()
	r := startSpeedTest(t, rampFootage(t))
	r.Do("clip_add", args{"asset_id": "asset_1", "in": 0.5, "out": 2.5})
	r.Do("clip_set_speed", rampArgs("clip_1"))
	r.Do("clip_split", args{"clip_id": "clip_1", "at": 0.7})
	testenv.Shows(t, r.Export("film.mp4", nil).Path, rampMarks(15, rampFrames))
}

func TestARampKeepsItsFramesThroughNestsReversalsAndDocuments(t *testing.T) {
	testkit.Slow(t)
	r := filmtest.New(t)
	project := r.Start(args{"width": rampSize.X, "height": rampSize.Y, "fps": 30}, rampFootage(t)).Path
	add := func() string { return r.Do("clip_add", args{"asset_id": "asset_1", "in": 0.5, "out": 2.5}).ID }
	nested := func(clip string) string { return r.Do("clip_nest", args{"clip_ids": []string{clip}}).ID }
	ramp, backwards := rampMarks(15, rampFrames), rampMarks(15, rampFrames)
	slices.Reverse(backwards)

	clip := add()
	r.Do("clip_set_speed", rampArgs(clip))
	r.Do("clip_set_speed", args{"clip_id": clip, "reverse": true})
	nested(r.Do("clip_split", args{"clip_id": clip, "at": 0.5}).ID)
	r.Do("clip_set_speed", rampArgs(nested(add())))
	clip = add()
	r.Do("clip_set_speed", rampArgs(clip))
	r.Do("clip_slip", args{"clip_id": clip, "in": 0.1})
	r.Do("clip_ripple_trim", args{"clip_id": clip, "in": 0.1 + rampSource(0.4)})
	clip = add()
	r.Do("clip_set_speed", args{"clip_id": clip, "reverse": true})
	r.Do("clip_set_speed", rampArgs(nested(clip)))
	want := slices.Concat(backwards, ramp, rampMarks(3, rampFrames)[12:])
	for _, mark := range rampMarks(0, rampFrames) {
		want = append(want, testmedia.Mark{Source: 1, Frame: 74 - mark.Frame})
	}
	testenv.Shows(t, r.Export("film.mp4", nil).Path, want)

	r.Contains(r.JSON("export_interchange", args{"path": r.Path("cut.otio")}), "speed ramps")
	call, document := r.Editor.DirectCall(), r.Path("film.json")
	if err := exports.DumpTo(call, project, destination.Destination{Path: document}); err != nil {
		t.Fatal(err)
	}
	r.Do("project_open", args{"path": testkit.Must(exports.CreateFrom(t.Context(), call, document, r.Path("Second.cask")))(t)})
	testenv.Shows(t, r.Export("second.mp4", nil).Path, want)
}

func TestALongRampCopiesItsSteadyPartsAndDecodesInStretches(t *testing.T) {
	testkit.Slow(t)
	r := startSpeedTest(t, testenv.Marked(t, testmedia.Footage{Source: 1, Frames: 1200, Width: rampSize.X, Height: rampSize.Y}))
	r.Do("clip_add", args{"asset_id": "asset_1"})
	r.Do("clip_set_speed", args{"clip_id": "clip_1", "keys": []args{{"time": 4, "speed": 1}, {"time": 28, "speed": 2}}})
	want := testmedia.Run(1, 0, 120)
	for n := range 720 {
		at := float64(n) / 30
		want = append(want, testmedia.Mark{Source: 1, Frame: 120 + int((at+at*at/48+0.001)*30)})
	}
	film := r.Export("film.mp4", nil)
	testenv.Shows(t, film.Path, want)
	if film.Copied < 100 {
		t.Errorf("the part before the ramp was encoded: %+v", film.FrameCounts)
	}
	r.Do("clip_set_speed", args{"clip_id": "clip_1", "reverse": true})
	slices.Reverse(want)
	testenv.Shows(t, r.Export("film.mp4", nil).Path, want)
}

func TestSpeedKeysBySourceCarryWhatLiesOverThem(t *testing.T) {
	testkit.Slow(t)
	r := startSpeedTest(t, rampFootage(t))
	r.Do("clip_add", args{"asset_id": "asset_1", "in": 0.5, "out": 2.5})
	r.Do("marker_add", args{"at": 1.1, "name": "there"})
	for _, refused := range []args{
		{"speed": 2, "keys": []args{{"time": 0, "speed": 1}}},
		{"keys": []args{{"time": 0, "speed": 1}, {"source": 1, "speed": 2}}},
		{"keys": []args{{"time": 1, "speed": 1}, {"time": 1, "speed": 2}}},
		{"keys": []args{{"time": 1, "speed": 0}, {"time": 2, "speed": 2}}},
	} {
		refused["clip_id"] = "clip_1"
		if _, err := client.Ask[edit.Report](t.Context(), r.Call, "clip_set_speed", refused); err == nil || fault.Is(err, fault.Internal) {
			t.Errorf("%v gave %v", refused, err)
		}
	}
	keys := []args{{"source": 1.6, "speed": 0.5}, {"source": 1, "speed": 1}}
	r.Contains(r.JSON("clip_set_speed", args{"clip_id": "clip_1", "keys": keys, "ripple": true, "frames": "blend"}),
		`"speed_keys":[{"time":0.5,"source":1,"speed":1},{"time":1.3,"source":1.6,"speed":0.5}]`, `"end":3.1,`, `"at":1.3,`, `"blend"`)
}

// The source is a tone that sounds for 60 ms at each half second.
func TestARampsSoundKeepsItsPitchAndItsPlace(t *testing.T) {
	testkit.Slow(t)
	r := startSpeedTest(t, testenv.Made(t, "pips.wav", `-f lavfi -i aevalsrc=0.5*sin(2*PI*1000*t)*lt(mod(t+0.03\,0.5)\,0.06):s=48000:d=2.2`),
		testenv.Made(t, "tone.wav", "-f lavfi -i aevalsrc=0.5*sin(2*PI*220*t):s=48000:d=2"))
	r.Do("clip_add", args{"asset_id": "asset_1"})
	r.Do("clip_set_speed", rampArgs("clip_1"))
	for _, keep := range []bool{true, false} {
		r.Do("clip_set_speed", args{"clip_id": "clip_1", "keep_pitch": keep})
		samples := listen(t, r)
		var energy, moment [5]float64
		for n := 0; n < len(samples); n += 5 {
			at, power := float64(n)/48000, float64(samples[n]*samples[n])
			if power > 1e-3 {
				pip := int(math.Round(rampSource(at) * 2))
				energy[pip], moment[pip] = energy[pip]+power, moment[pip]+power*at
			}
		}
		for pip := 1; pip < 4; pip++ {
			heard := moment[pip] / energy[pip]
			if !(rampSource(heard-0.012) < float64(pip)/2 && float64(pip)/2 < rampSource(heard+0.012)) {
				t.Errorf("keeping the pitch: %v: pip %d is heard at %.3f s, when the source is at %.3f s", keep, pip, heard, rampSource(heard))
			}
		}
	}
	r.Do("clip_delete", args{"clip_ids": []string{"clip_1"}})
	r.Do("clip_set_speed", rampArgs(r.Do("clip_add", args{"asset_id": "asset_2", "at": 0}).ID))
	samples, crossings := listen(t, r)[480:48480], 0
	for n := 2; n < len(samples); n++ {
		if bend := samples[n] - 2*samples[n-1] + samples[n-2]; math.Abs(float64(bend)) > 0.001 {
			t.Fatalf("there is a click at sample %d", n)
		}
		if samples[n-1] < 0 && samples[n] >= 0 {
			crossings++
		}
	}
	if crossings < 218 || crossings > 222 {
		t.Errorf("a tone of 220 Hz is heard at %d", crossings)
	}
}

func listen(t *testing.T, r *filmtest.Env) []float32 {
	return testkit.Must(testmedia.DecodeSound(r.Export("film.wav", args{"preset": "audio"}).Path, 0))(t)
}

func TestARetimedSplitStaysUnheardWhereItsHalvesArePlayedApart(t *testing.T) {
	testkit.Slow(t)
	voice := testenv.Made(t, "voice.wav", "-f lavfi -i aevalsrc=0.2*sin(2*PI*(150+40*t)*t)+0.1*sin(2*PI*930*t):s=48000:d=3")
	for i, retime := range []args{
		{"speed": 0.7}, {"speed": 1.6, "keep_pitch": false}, {"reverse": true}, {"speed": 1.3, "reverse": true}, rampArgs(""), rampArgs(""),
	} {
		for _, part := range []string{"clip_move", "clip_nest"} {
			t.Run(fmt.Sprint(i, part), func(t *testing.T) {
				r := startSpeedTest(t, voice)
				r.Do("track_add", args{"kind": "audio"})
				clip := r.Do("clip_add", args{"asset_id": "asset_1", "track": "A1", "in": 0.5, "out": 2.5}).ID
				if i == 5 {
					clip = r.Do("clip_nest", args{"clip_ids": []string{clip}}).ID
				}
				retime["clip_id"] = clip
				r.Do("clip_set_speed", retime)
				before := listen(t, r)
				middle := r.Do("clip_split", args{"clip_id": clip, "at": 0.4}).ID
				r.Do("clip_split", args{"clip_id": middle, "at": 0.7})
				if part == "clip_move" {
					r.Do(part, args{"clip_id": middle, "track": "A2", "at": 0.4})
				} else {
					r.Do(part, args{"clip_ids": []string{middle}})
				}
				for n, sample := range listen(t, r) {
					if math.Abs(float64(sample-before[n])) > 1e-4 {
						t.Fatalf("sample %d went from %v to %v", n, before[n], sample)
					}
				}
			})
		}
	}
}

// panning makes a second of texture that moves 3 pixels in a sixtieth, with some filters and options.
func panning(t *testing.T, name, filters, options string) string {
	return testenv.Made(t, name, "-f lavfi -i color=gray:s=96x28:r=60:d=1,trim=end_frame=1,noise=c0s=100,scale=480:140,format=gray,loop=59:1,"+
		"setpts=N,crop=192:108:3*n:0,"+filters+" -fps_mode passthrough "+options)
}

func meanSquare(a, b [][]byte) (sum float64) {
	for n := range a {
		for i := range a[n] {
			sum += math.Pow(float64(a[n][i])-float64(b[n][i]), 2) / float64(len(a)*len(a[n]))
		}
	}
	return sum
}

func TestFlowIsNearerTheTrueFramesThanBlend(t *testing.T) {
	testkit.Slow(t)
	const (
		everyOther = `select=not(mod(n\,2))`
		plain      = "-c:v libx264 -qp 1 -pix_fmt yuv420p"
		hdr        = "-c:v libx264 -qp 1 -pix_fmt yuv420p10le -colorspace bt2020nc -color_primaries bt2020 -color_trc arib-std-b67"
	)
	for name, c := range map[string]struct{ kept, options string }{
		"steady": {everyOther, plain}, "turned": {everyOther, plain}, "hdr": {everyOther, hdr},
		"variable": {`select=lt(mod(n\,7)\,3)*not(mod(mod(n\,7)\,2))+eq(mod(n\,7)\,5)`, plain},
	} {
		t.Run(name, func(t *testing.T) {
			paths := []string{panning(t, "all.mp4", "null", c.options), panning(t, "some.mp4", c.kept, c.options)}
			r := filmtest.New(t)
			for i := 0; name == "turned" && i < len(paths); i++ {
				data := testkit.Must(os.ReadFile(paths[i]))(t)
				paths[i] = r.Path(fmt.Sprint(i, ".mp4"))
				if err := errors.Join(os.WriteFile(paths[i], data, 0o600), testmedia.Turn(paths[i])); err != nil {
					t.Fatal(err)
				}
			}
			r.Start(args{"width": rampSize.X, "height": rampSize.Y, "fps": 30}, paths...)
			for _, asset := range []string{"asset_1", "asset_2", "asset_2"} {
				r.Do("clip_set_speed", args{"clip_id": r.Do("clip_add", args{"asset_id": asset, "out": 0.4}).ID, "speed": 0.5})
			}
			r.Do("clip_set_speed", args{"clip_id": "clip_2", "frames": "blend"})
			r.Do("clip_set_speed", args{"clip_id": "clip_3", "frames": "flow"})
			film := testenv.Luma(t, r.Export("film.mp4", exactly).Path, rampSize)
			truth, blend, flow := film[:24], film[24:48], film[48:]
			if gain := 10 * math.Log10(meanSquare(blend, truth)/meanSquare(flow, truth)); !(gain >= 3) {
				t.Errorf("flow is %.1f dB nearer than blend", gain)
			}
		})
	}
}

func TestMadeFramesAreTheSameInLooksAndPiecesAndBackwards(t *testing.T) {
	testkit.Slow(t)
	r := startSpeedTest(t, panning(t, "pan.mp4", "fps=15", "-c:v libx264 -g 4 -pix_fmt yuv420p"))
	r.Do("clip_add", args{"asset_id": "asset_1"})
	r.Do("clip_set_speed", rampArgs("clip_1"))
	r.Do("clip_set_speed", args{"clip_id": "clip_1", "frames": "flow"})
	path := r.Export("film.mp4", exactly).Path
	whole := testenv.Luma(t, path, rampSize)
	part := testenv.Luma(t, r.Export("part.mp4", args{"preset": "lossless", "start": 11.0 / 30, "end": 0.9}).Path, rampSize)
	if !reflect.DeepEqual(part, whole[11:27]) {
		t.Error("a part of the film has other frames than the whole")
	}
	r.Do("clip_set_speed", args{"clip_id": "clip_1", "reverse": true})
	backwards := testenv.Luma(t, r.Export("backwards.mp4", exactly).Path, rampSize)
	if slices.Reverse(backwards); !reflect.DeepEqual(backwards, whole) {
		t.Error("the film has other frames backwards")
	}
	r.Do("clip_set_speed", args{"clip_id": "clip_1", "reverse": false})
	look := func() any { return r.Look("timeline_render_frame", args{"at": 17.0 / 30, "format": "png"}) }
	made := look()
	r.Do("library_import", args{"paths": []string{path}})
	r.Do("clip_delete", args{"clip_ids": []string{"clip_1"}})
	r.Do("clip_add", args{"asset_id": "asset_2", "at": 0})
	if !reflect.DeepEqual(made, look()) {
		t.Error("a look is not the frame that was exported")
	}
}

// The secret is white, and is in the picture only for the frames that are redacted. The shot after it is a lighter grey.
func TestAJumpCutIsNotSmoothedOver(t *testing.T) {
	testkit.Slow(t)
	r := startSpeedTest(t, testenv.Made(t, "jump.mp4",
		`-f lavfi -i smptebars=s=216x108:r=10:d=0.8,crop=192:108:8*gte(n\,4):0 -c:v libx264 -qp 0 -pix_fmt yuv420p`))
	r.Do("clip_add", args{"asset_id": "asset_1"})
	for _, reverse := range []bool{false, true} {
		r.Do("clip_set_speed", args{"clip_id": "clip_1", "speed": 0.5, "frames": "flow", "reverse": reverse})
		film := testenv.Luma(t, r.Export("film.mp4", exactly).Path, rampSize)
		for n := range film {
			if min(meanSquare(film[n:n+1], film[:1]), meanSquare(film[n:n+1], film[len(film)-1:])) > 0 {
				t.Fatalf("frame %d is from neither side of the cut", n)
			}
		}
	}
}

func TestMadeFramesShowNoRedactedPixelAndMixNoCut(t *testing.T) {
	testkit.Slow(t)
	r := startSpeedTest(t, testenv.Made(t, "secret.mp4", `-f lavfi -i color=0x303030:s=192x108:r=10:d=1,`+
		`drawbox=x=80:y=40:w=16:h=16:c=white:t=fill:enable=between(n\,3\,4),drawbox=c=0x909090:t=fill:enable=gte(n\,7) -c:v libx264 -qp 0`))
	r.Do("clip_add", args{"asset_id": "asset_1"})
	box := args{"x": 0.41, "y": 0.36, "width": 0.1, "height": 0.17}
	r.Do("modifier_add", args{"asset_id": "asset_1", "kind": "redact", "params": box, "in": 0.3, "out": 0.5})
	for _, frames := range []string{"blend", "flow"} {
		r.Do("clip_set_speed", args{"clip_id": "clip_1", "speed": 0.5, "frames": frames})
		film := testenv.Luma(t, r.Export("film.mp4", exactly).Path, rampSize)
		for n, frame := range film[:42] {
			if lightest := slices.Max(frame); lightest > film[0][0] {
				t.Errorf("%s: frame %d has a level of %d, over a ground of %d", frames, n, lightest, film[0][0])
			}
		}
	}
}
