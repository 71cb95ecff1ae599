package export_test

import (
	"image"
	"math"
	"strings"
	"testing"

	"caskfilm/e2e/filmtest"
	"caskfilm/e2e/testenv"
	"caskfilm/e2e/testkit"
	"caskfilm/e2e/testmedia"
	"caskfilm/film/clips"
	"caskfilm/internal/fault"
	"caskfilm/media/mediatime"
)

var smallSize = image.Pt(64, 36)

func small(t *testing.T) *filmtest.Env {
	t.Parallel()
	return smallRig(t)
}

// smallRig starts a film at 10 fps with four assets: an orange shot that hums, a silent blue one, a voice and a seamless bed.
func smallRig(t *testing.T) *filmtest.Env {
	r := filmtest.New(t)
	r.Start(args{"width": smallSize.X, "height": smallSize.Y, "fps": 10},
		testenv.Made(t, "orange.mov", "-f lavfi -i color=0xc08040:s=64x36:r=10:d=4 -f lavfi -i sine=440:r=48000:d=4 -c:v mjpeg -c:a pcm_s16le"),
		testenv.Made(t, "blue.mov", "-f lavfi -i color=0x4080c0:s=64x36:r=10:d=4 -c:v mjpeg"),
		synthesised(t, "voice", "0.2*sin(2*PI*300*t)*between(t,0.2,0.6)", 4), synthesised(t, "seamless", "0.1*cos(2*PI*2000*t)", 1))
	return r
}

// rendering is a film's decoded frames and samples.
type rendering struct {
	frames  []image.Image
	samples []float32
}

func render(t *testing.T, r *filmtest.Env) rendering {
	t.Helper()
	path := r.Export("film.mp4", lossless).Path
	return rendering{testenv.Frames(t, path, smallSize), testkit.Must(testmedia.DecodeSound(path, 1))(t)}
}

func (want rendering) checkUnchanged(t *testing.T, r *filmtest.Env, edit string) {
	t.Helper()
	got := render(t, r)
	if len(got.frames) != len(want.frames) || len(got.samples) != len(want.samples) {
		t.Fatalf("%s left %d of %d frames, and %d of %d samples", edit, len(got.frames), len(want.frames), len(got.samples), len(want.samples))
	}
	for n := range want.frames {
		if apart := testenv.Difference(got.frames[n], want.frames[n]); apart > 0 {
			t.Fatalf("%s changed frame %d by %d levels", edit, n, apart)
		}
	}
	for n := range want.samples {
		if math.Abs(float64(got.samples[n]-want.samples[n])) > 1e-4 {
			t.Fatalf("%s changed sample %d from %v to %v", edit, n, want.samples[n], got.samples[n])
		}
	}
}

// placeClip puts so many seconds of an asset, from its first second on if it is a shot, at a time.
func placeClip(r *filmtest.Env, asset, track string, at, length float64) string {
	in := 0.0
	if track[0] == 'V' {
		in = 1
	}
	return r.Do("clip_add", args{"asset_id": asset, "track": track, "at": at, "in": in, "out": in + length}).ID
}

func addTracks(r *filmtest.Env, kinds ...string) {
	for _, kind := range kinds {
		r.Do("track_add", args{"kind": kind})
	}
}

// Each scene is a stretch of one film on tracks of its own, so that three exports check them all.
func TestNestingAndUnnestingChangeNoFrameOrSample(t *testing.T) {
	testkit.Slow(t)
	r := small(t)
	var groups [][]string
	start := 0.0
	scene := func(build func(track func(kind string) string, put func(asset, track string) string) []string) {
		track := func(kind string) string {
			name := strings.ToUpper(kind[:1]) + "-" + r.Do("track_add", args{"kind": kind}).ID
			r.Do("track_rename", args{"track": name[2:], "name": name})
			return name
		}
		groups = append(groups, build(track, func(asset, track string) string { return placeClip(r, asset, track, start, 1) }))
		start += 2
	}
	type (
		tracks = func(string) string
		puts   = func(string, string) string
	)
	duck := func(track string, under ...string) {
		r.Do("track_set_ducking", args{"track": track, "under": under, "attack": 0.1, "release": 0.1})
	}
	scene(func(track tracks, put puts) []string { // a muted track under a voice with a modifier
		picture, voice := track("video"), track("audio")
		r.Do("track_set_enabled", args{"track": picture, "muted": true})
		r.Do("modifier_add", args{"track": voice, "kind": "gain", "params": args{"gain_db": -10}})
		return []string{put("asset_1", picture), put("asset_3", voice)}
	})
	scene(func(track tracks, put puts) []string { // a treated track under a title and a compressed voice
		picture, titles, voice := track("video"), track("video"), track("audio")
		r.Do("modifier_apply_preset", args{"track": picture, "preset": "black_and_white"})
		r.Do("modifier_add", args{"track": picture, "kind": "gain", "params": args{"gain_db": -10}})
		r.Do("modifier_add", args{"track": voice, "kind": "compressor"})
		r.Do("track_set_gain", args{"track": voice, "gain_db": -4})
		title := args{"text": "Red", "colour": "red", "track": titles, "at": start, "duration": 1}
		return []string{put("asset_1", picture), put("asset_3", voice), r.Do("title_add", title).ID}
	})
	scene(func(track tracks, put puts) []string { // speech that ducks music outside
		picture, voice, music := track("video"), track("audio"), track("music")
		put("asset_4", music)
		duck(music, voice)
		return []string{put("asset_2", picture), put("asset_3", voice)}
	})
	scene(func(track tracks, put puts) []string { // a duck wholly inside, under a gain
		picture, voice := track("video"), track("audio")
		r.Do("track_set_gain", args{"track": picture, "gain_db": 20})
		duck(picture, voice)
		r.Do("track_set_gain", args{"track": voice, "gain_db": -12})
		shot := put("asset_1", picture)
		r.Do("clip_set_gain", args{"clip_id": shot, "gain_db": -20})
		return []string{shot, put("asset_3", voice)}
	})
	scene(func(track tracks, put puts) []string { // a track that is ducked from outside
		bed, voice := track("audio"), track("audio")
		put("asset_3", voice)
		duck(bed, voice)
		return []string{put("asset_4", bed)}
	})
	scene(func(track tracks, put puts) []string { // a blend, under a clip that stays outside
		put("asset_1", track("video"))
		blended := put("asset_2", track("video"))
		r.Do("modifier_add", args{"clip_id": blended, "kind": "opacity", "params": args{"blend": "screen"}})
		faint := put("asset_2", track("video"))
		r.Do("modifier_add", args{"clip_id": faint, "kind": "opacity", "params": args{"opacity": 0.3}})
		r.Do("clip_set_fit", args{"clip_id": put("asset_2", track("video")), "corner": "top_left", "size": 0.6})
		return []string{blended, faint}
	})
	scene(func(track tracks, _ puts) []string { // a title over a clip that stays outside
		first := placeClip(r, "asset_1", track("video"), start, 0.5)
		placeClip(r, "asset_2", track("video"), start+0.5, 0.5)
		return []string{first, r.Do("title_add", args{"text": "Over", "track": track("video"), "at": start + 0.5, "duration": 0.5}).ID}
	})
	scene(func(track tracks, _ puts) []string { // a dissolve at each end, on a graded track
		picture := track("video")
		r.Do("modifier_apply_preset", args{"track": picture, "preset": "black_and_white"})
		clips := []string{
			placeClip(r, "asset_2", picture, start, 0.4),
			placeClip(r, "asset_1", picture, start+0.4, 0.6),
			placeClip(r, "asset_2", picture, start+1, 0.4),
		}
		r.Do("transition_set", args{"clip_ids": clips[:2], "kind": "dissolve", "duration": 0.4})
		return clips[1:2]
	})
	scene(func(track tracks, put puts) []string { // the middle of a shot, between splits
		middle := r.Do("clip_split", args{"clip_id": put("asset_1", track("video")), "at": start + 0.3}).ID
		r.Do("clip_split", args{"clip_id": middle, "at": start + 0.7})
		return []string{middle}
	})

	before := render(t, r)
	var nests []string
	for _, group := range groups {
		report := r.Do("clip_nest", args{"clip_ids": group})
		nests = append(nests, report.ID)
		if report.Duration.Ticks() != mediatime.Ticks(len(before.frames))*mediatime.Second/10 {
			t.Errorf("nesting says that the film lasts %s", report.Duration.Ticks())
		}
	}
	before.checkUnchanged(t, r, "nesting")
	for _, nest := range nests {
		r.Do("clip_unnest", args{"clip_id": nest})
	}
	before.checkUnchanged(t, r, "unnesting")
}

func TestANestKeepsItsBlendWhenItIsTreated(t *testing.T) {
	r := small(t)
	addTracks(r, "video")
	placeClip(r, "asset_1", "V1", 0, 0.5)
	blended := placeClip(r, "asset_2", "V2", 0, 0.5)
	r.Do("modifier_add", args{"clip_id": blended, "kind": "opacity", "params": args{"blend": "screen"}})
	before := r.Look("timeline_render_frame", args{"at": 0, "format": "png"})
	r.Do("modifier_add", args{"clip_id": r.Do("clip_nest", args{"clip_id": blended}).ID, "kind": "blur"})
	look := r.Look("timeline_render_frame", args{"at": 0, "format": "png"})
	if got, want := testenv.At(look, 0.5, 0.5), testenv.At(before, 0.5, 0.5); got.From(want) > 2 {
		t.Errorf("the blurred nest is %v, not %v", got, want)
	}
}

func TestUnnestedMusicStopsWithItsNest(t *testing.T) {
	testkit.Slow(t)
	r := small(t)
	inner := r.Do("timeline_create", args{"name": "Opening", "width": smallSize.X, "height": smallSize.Y, "fps": 10}).ID
	for _, clip := range []args{
		{"asset_id": "asset_2", "out": 3}, {"asset_id": "asset_3", "out": 3}, {"asset_id": "asset_4", "loop": true},
	} {
		clip["timeline_id"] = inner
		r.Do("clip_add", clip)
	}
	r.Do("track_set_ducking", args{"track": "M1", "timeline_id": inner})
	whole := r.Do("clip_add", args{"asset_id": inner}).ID
	placeClip(r, "asset_1", "V1", 3, 2)
	part := r.Do("clip_add", args{"asset_id": inner, "out": 0.9}).ID
	before := render(t, r)
	r.Do("clip_unnest", args{"clip_id": whole})
	r.Do("clip_unnest", args{"clip_id": part})
	before.checkUnchanged(t, r, "unnesting")
}

func TestDetachedSoundIsTheSameAndStillTakesItsPicturesEdits(t *testing.T) {
	testkit.Slow(t)
	r := small(t)
	addTracks(r, "video", "video", "music", "audio")
	clips := []string{
		placeClip(r, "asset_1", "V1", 0, 1),
		placeClip(r, "asset_1", "V1", 1, 1),
		placeClip(r, "asset_1", "V2", 2, 1),
		placeClip(r, "asset_1", "V3", 3, 1),
	}
	r.Do("transition_set", args{"clip_id": clips[0], "kind": "dissolve"})
	half := r.Do("clip_split", args{"clip_id": placeClip(r, "asset_1", "V1", 3, 1), "at": 3.5}).ID
	r.Do("track_set_gain", args{"track": "V1", "gain_db": -12})
	r.Do("modifier_add", args{"track": "V2", "kind": "compressor", "params": args{"threshold_db": -40}})
	r.Do("track_set_enabled", args{"track": "V3", "muted": true})
	r.Do("clip_add", args{"asset_id": "asset_4", "loop": true})
	r.Do("track_set_ducking", args{"track": "M1", "under": []string{"V2"}, "threshold_db": -60})
	before := render(t, r)
	r.Refuses("clip_detach_audio", args{"clip_id": clips[0]}, fault.InvalidArgument, "detach both")
	r.Refuses("clip_detach_audio", args{"clip_id": clips[2], "track": "A1"},
		fault.InvalidArgument, "A1 has other modifiers", "name no track")
	r.Do("clip_detach_audio", args{"clip_ids": append(clips, half)})
	before.checkUnchanged(t, r, "detaching")

	r.Do("clip_set_gain", args{"clip_id": clips[0], "gain_db": -32})
	r.Do("clip_set_fades", args{"clip_id": clips[1], "fade_out": 0.4})
	r.Do("clip_set_enabled", args{"clip_id": clips[2], "enabled": false})
	after := exportedSamples(t, r, "lossless")
	for from, lower := range map[float64]float64{0.2: 20, 1.78: 6} {
		near(t, "the detached sound", level(after, 440, from, from+0.04), level(before.samples, 440, from, from+0.04)-lower, 0.2)
	}
	if got := level(after, 440, 2.2, 2.8); got > -90 {
		t.Errorf("a disabled clip sounds at %.0f dB", got)
	}
}

func TestWhatNestingCannotKeepIsRefused(t *testing.T) {
	r := small(t)
	addTracks(r, "video", "video", "music")
	low := placeClip(r, "asset_1", "V1", 0, 1)
	middle := placeClip(r, "asset_2", "V2", 0, 1)
	high := placeClip(r, "asset_2", "V3", 0, 1)
	voice := placeClip(r, "asset_3", "A1", 0, 1)
	refused := func(says string, clips ...string) {
		t.Helper()
		r.Refuses("clip_nest", args{"clip_ids": clips}, fault.InvalidArgument, says)
	}
	refused(middle+" on V2 is over some of these clips and under others", low, high)
	music := placeClip(r, "asset_4", "M1", 0, 1)
	r.Do("track_set_ducking", args{"track": "M1", "under": []string{"A1"}})
	refused("M1 ducks under A1 but not under V1", low, voice)
	r.Do("track_set_ducking", args{"track": "M1", "depth_db": 0})
	r.Do("track_set_ducking", args{"track": "V1", "under": []string{"M1"}})
	refused("V1 ducks under sound that would stay outside", low, voice)
	r.Do("clip_delete", args{"clip_ids": music})
	placeClip(r, "asset_2", "V1", 1, 1)
	r.Do("transition_set", args{"clip_id": low, "kind": "dissolve"})
	refused("transition_remove it first", low, middle)

	nest := testenv.Ask[clips.Detail](r.Client, "clip_get", args{"clip_id": r.Do("clip_nest", args{"clip_ids": []string{middle, high}}).ID})
	r.Do("modifier_add", args{"track": nest.Track, "kind": "vignette"})
	r.Refuses("clip_unnest", args{"clip_id": nest.ID}, fault.InvalidArgument, "the modifiers of V2", "plain track")
}

func TestABlendModeHoldsThroughATransition(t *testing.T) {
	t.Parallel()
	r := filmtest.New(t)
	r.Start(args{"width": 64, "height": 36, "fps": "30"})
	r.Do("track_add", args{"kind": "video"})
	fill := func(colour, track string, at, duration float64) {
		r.Do("shape_add", args{
			"kind": "fill", "colour": colour, "track": track, "at": at, "duration": duration, "entrance": "none", "exit": "none",
		})
	}
	fill("#ff0000", "V1", 0, 3)
	for at := range 3 {
		fill("#0000ff", "V2", float64(at), 1)
	}
	r.Do("modifier_add", args{"clip_ids": []string{"clip_2", "clip_3"}, "kind": "opacity", "params": args{"blend": "screen"}})
	r.Do("modifier_add", args{"clip_id": "clip_4", "kind": "opacity", "params": args{"blend": "normal"}})
	r.Do("transition_set", args{"clip_id": "clip_2", "kind": "dissolve", "duration": 0.4})
	r.Do("transition_set", args{"clip_id": "clip_3", "kind": "wipe", "duration": 0.4})
	magenta, blue := testenv.RGB{255, 0, 255}, testenv.RGB{0, 0, 255}
	if got := testenv.At(r.Look("timeline_render_frame", args{"at": 1}), 0.5, 0.5); got.From(magenta) > 12 {
		t.Errorf("between two screened clips it is %v", got)
	}
	wipe := r.Look("timeline_render_frame", args{"at": 2})
	left, right := testenv.At(wipe, 0.1, 0.5), testenv.At(wipe, 0.9, 0.5)
	if min(max(left.From(magenta), right.From(blue)), max(left.From(blue), right.From(magenta))) > 12 {
		t.Errorf("between a screened clip and a plain one it is %v and %v", left, right)
	}
}
