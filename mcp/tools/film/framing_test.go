package film_test

import (
	"image"
	"math"
	"slices"
	"testing"
	"time"

	"caskfilm/e2e/filmtest"
	"caskfilm/e2e/testenv"
	"caskfilm/e2e/testkit"
	"caskfilm/e2e/testmedia"
	"caskfilm/engine/jobs"
	"caskfilm/engine/session"
	"caskfilm/film/edit"
	"caskfilm/film/projects"
	"caskfilm/film/timelines"
	"caskfilm/internal/fault"
	"caskfilm/mcp/client"
	"caskfilm/timeline"
)

var tallFormat = args{"width": 90, "height": 160, "fps": 30}

// talk has a speaker on the left, who after a second walks to the right, and after a cut at 3 s is on the left again.
func talk(t *testing.T) string {
	return testenv.Shared(t, "talk.mp4", nil, testmedia.FaceFootage{Frames: 120, Cuts: []int{90}, Faces: func(frame int) []testmedia.Face {
		x := 0.2 + 0.55*min(max(float64(frame-30)/45, 0), 1)
		if frame >= 90 {
			x = 0.25
		}
		return []testmedia.Face{{X: x, Y: 0.48, Size: 0.25}}
	}}.Make)
}

// skinAt returns the middle of the skin in a picture as a fraction of its width, which is not a number if there is none.
func skinAt(picture image.Image) float64 {
	var sum, count float64
	size := picture.Bounds().Size()
	for y := range size.Y {
		for x := range size.X {
			if r, g, b, _ := picture.At(x, y).RGBA(); r>>8 > 170 && r > g+20<<8 && g > b+15<<8 {
				sum, count = sum+float64(x), count+1
			}
		}
	}
	return sum / count / float64(size.X)
}

func checkSpeakerInFrame(t *testing.T, r *filmtest.Env, name string, size image.Point) {
	t.Helper()
	for n, frame := range testenv.Frames(t, r.Export(name+".mp4", nil).Path, size) {
		if x := skinAt(frame); !(math.Abs(x-0.5) < 0.25) {
			t.Fatalf("%s: in frame %d the face is %.2f of the way across", name, n, x)
		}
	}
}

func checkFindings(t *testing.T, r *filmtest.Env, want ...projects.FindingKind) {
	t.Helper()
	var kinds []projects.FindingKind
	for _, finding := range testenv.Ask[projects.CheckResult](r.Client, "project_check", nil).Findings {
		if finding.Kind != "upscaled" {
			kinds = append(kinds, finding.Kind)
		}
	}
	if kinds = slices.Compact(kinds); !slices.Equal(kinds, want) {
		t.Errorf("the findings are %v, want %v", kinds, want)
	}
}

func firstClipOf(r *filmtest.Env) edit.Clip {
	return testenv.Ask[timelines.Page](r.Client, "timeline_get", args{"track": "V1"}).Tracks[0].Clips[0]
}

func TestAReframedTalkKeepsItsSpeakerInFrame(t *testing.T) {
	t.Parallel()
	r := filmtest.Warm(t)
	r.Start(nil, talk(t))
	r.Do("clip_add", args{"asset_id": "asset_1"})
	made := r.Do("timeline_reframe", args{"width": 90, "height": 160})
	if len(made.Added) != 1 {
		t.Errorf("the answer lists %s", made.Added)
	}
	r.Do("timeline_activate", args{"timeline_id": made.ID})
	checkSpeakerInFrame(t, r, "tall", image.Pt(90, 160))
}

func TestAPathStaysWithItsFrames(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	r, size := filmtest.Warm(t), image.Pt(90, 160)
	r.Start(tallFormat, talk(t))
	r.Do("clip_add", args{"asset_id": "asset_1", "in": 1, "out": 3.2})
	checkSpeakerInFrame(t, r, "added", size)
	r.Do("clip_slip", args{"clip_id": "clip_1", "in": 1.6})
	r.Do("clip_set_speed", args{"clip_id": "clip_1", "speed": 2, "reverse": true})
	r.Do("clip_split", args{"clip_id": "clip_1", "at": 0.6})
	checkSpeakerInFrame(t, r, "retimed", size)
	r.Do("clip_set_fit", args{"clip_ids": []string{"clip_1", "clip_2"}, "follow": true})
	r.Do("modifier_add", args{"clip_id": "clip_1", "kind": "sharpen"})
	r.Do("modifier_copy", args{"clip_id": "clip_1", "to_clip_ids": []string{"clip_2"}, "replace": true})
	checkSpeakerInFrame(t, r, "followed backwards", size)
	checkFindings(t, r)

	r.Do("clip_set_fit", args{"clip_id": "clip_1", "focus_x": 1})
	r.Do("clip_set_fit", args{"clip_id": "clip_2", "fit": "contain"})
	checkFindings(t, r, "mostly_bars", "face_cut_off")
	r.Refuses("clip_set_fit", args{"clip_id": "clip_1", "follow": true, "fit": "blur"}, fault.InvalidArgument, "follow crops")
}

func TestAPathKeepsToARampBothWaysAndInTurnedFootage(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	r, size := filmtest.Warm(t), image.Pt(90, 160)
	turned := r.Path("turned.mp4")
	testkit.Must(testmedia.FFmpeg("-i", talk(t), "-vf", "transpose=cclock", turned))(t)
	testkit.Must(0, testmedia.Turn(turned))(t)
	r.Start(tallFormat, turned)
	r.Do("clip_add", args{"asset_id": "asset_1", "in": 1.5, "out": 3.3})
	keys := []args{{"source": 1.5, "speed": 3, "easing": "ease_in_out"}, {"source": 2.9, "speed": 0.4}}
	r.Do("clip_set_speed", args{"clip_id": "clip_1", "keys": keys, "frames": "flow"})
	checkSpeakerInFrame(t, r, "ramped", size)
	r.Do("clip_set_speed", args{"clip_id": "clip_1", "reverse": true})
	checkSpeakerInFrame(t, r, "reversed", size)
	r.Do("clip_set_speed", args{"clip_id": "clip_1", "frames": "repeat"})
	checkSpeakerInFrame(t, r, "repeated", size)
}

func TestAPathGrowsWithItsClip(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	footage := testmedia.FaceFootage{Frames: 240, Faces: func(frame int) []testmedia.Face {
		walked := func(from int) float64 { return min(max(float64(frame-from)/40, 0), 1) }
		return []testmedia.Face{{X: 0.2 + 0.3*walked(15) + 0.3*walked(185), Y: 0.48, Size: 0.25}}
	}}
	r := filmtest.Warm(t)
	r.Start(tallFormat, testenv.Shared(t, "stroll.mp4", nil, footage.Make))
	r.Do("clip_add", args{"asset_id": "asset_1", "out": 1})
	r.Do("clip_add", args{"asset_id": "asset_1", "in": 7})
	r.Do("clip_add", args{"asset_id": "asset_1", "out": 1})
	r.Do("clip_ripple_trim", args{"clip_id": "clip_1", "out": 8})
	r.Do("clip_ripple_trim", args{"clip_id": "clip_2", "in": 0})
	r.Do("clip_slip", args{"clip_id": "clip_3", "in": 7})
	checkSpeakerInFrame(t, r, "grown", image.Pt(90, 160))
}

func TestMuchFootageIsAddedAtOnceAndFollowedBeforeItIsExported(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	r := filmtest.New(t)
	r.Start(tallFormat, talk(t))
	added := r.Do("clip_add", args{"asset_ids": slices.Repeat([]string{"asset_1"}, 32)})
	if len(added.IDs) != 32 || added.JobID == "" {
		t.Fatalf("the answer has the clips %v and the job %q", added.IDs, added.JobID)
	}
	r.Do("clip_delete", args{"clip_ids": added.IDs[1:]})
	r.Do("clip_split", args{"clip_id": "clip_1", "at": 2})
	checkSpeakerInFrame(t, r, "followed", image.Pt(90, 160))
}

func TestALongReframeIsMadeByItsJobAndKeepsCorrections(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	dir := t.TempDir()
	patient := filmtest.In(t, dir, session.Options{})
	path := patient.Start(nil, talk(t)).Path
	patient.Do("clip_add", args{"asset_id": "asset_1"})
	patient.Do("clip_nest", args{"clip_id": "clip_1"})
	patient.Editor.Close()
	r := filmtest.In(t, dir, session.Options{MaxWait: time.Nanosecond})
	r.Do("project_open", args{"path": path})
	job := r.Do("timeline_reframe", args{"width": 90, "height": 160}).JobID
	made := testkit.Must(client.Await[edit.Report](t.Context(), r.Call, job, 45, func(jobs.Status) {}))(t).ID
	r.Do("timeline_activate", args{"timeline_id": made})
	checkSpeakerInFrame(t, r, "nested", image.Pt(90, 160))

	r.Do("modifier_set", args{"modifier_id": firstClipOf(r).Modifiers[0].ID, "params": args{"x": 0.9}})
	r.Do("timeline_reframe", args{"refresh": made})
	if kept := firstClipOf(r).Modifiers; len(kept) != 1 || kept[0].Params["x"].Number != 0.9 {
		t.Errorf("the refresh left %+v", kept)
	}
}

func TestTextKeepsOffAFaceUnlessItIsPlaced(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	low := testmedia.FaceFootage{Frames: 1, Faces: func(int) []testmedia.Face { return []testmedia.Face{{X: 0.5, Y: 0.66, Size: 0.36}} }}
	r := filmtest.Warm(t)
	r.Start(args{"width": 320, "height": 180, "fps": 30}, testenv.Shared(t, "low.png", nil, low.Make))
	r.Do("clip_add", args{"asset_id": "asset_1", "duration": 6})
	title := r.Do("title_add", args{"text": "Welcome", "at": 0}).ID
	checkFindings(t, r)
	r.Do("title_set", args{"clip_id": title, "y": 0.6})
	checkFindings(t, r, "face_covered")
	r.Do("clip_delete", args{"clip_ids": []string{title}})

	r.Do("captions_import", args{"cues": []args{{"start": 0, "end": 4, "text": "Good morning to you"}}, "preset": "social"})
	checkFindings(t, r)
	r.Do("captions_set_style", args{"y": 0.66})
	checkFindings(t, r, "face_covered")
}

func TestPunchInsAlternateAndAimAtTheFace(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	r := filmtest.Warm(t)
	r.Start(nil, talk(t))
	for _, in := range []float64{0, 0.4, 0.7, 2.6, 3.2} { // the third goes on from the second
		r.Do("clip_add", args{"asset_id": "asset_1", "in": in, "duration": 0.3})
	}
	for range 2 {
		r.Do("modifier_apply_preset", args{"preset": "punch_in", "track": "V1", "alternate": true})
	}
	var punches []int
	for _, clip := range clipsOn(r, "V1") {
		punches = append(punches, len(clip.Modifiers))
		if len(clip.Modifiers) > 0 && clip.Modifiers[0].Params["scale"].Number != 1.2 {
			t.Errorf("%s has %+v", clip.ID, clip.Modifiers)
		}
	}
	if !slices.Equal(punches, []int{0, 1, 1, 0, 1}) {
		t.Errorf("the clips have %v punch-ins", punches)
	}
	// About the middle, the face would go from 0.2 to 0.14.
	if x := skinAt(r.Look("timeline_render_frame", args{"at": 0.4})); !(x > 0.22) {
		t.Errorf("the face is %.2f of the way across", x)
	}
}

func TestANewClipGetsTheFitThatSuitsIt(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	picture := func(name, size string) string {
		return testenv.Made(t, name, "-f lavfi -i color=red:s="+size+" -frames:v 1")
	}
	r := filmtest.Warm(t)
	r.Start(args{"width": 160, "height": 90, "fps": 30},
		picture("wide.jpg", "64x36"), picture("boxy.jpg", "64x48"), picture("tall.jpg", "36x64"), picture("slide.png", "64x48"))
	r.Do("clip_add", args{"asset_ids": []string{"asset_1", "asset_2", "asset_3", "asset_4"}})
	r.Do("clip_add", args{"asset_id": "asset_3", "fit": "stretch"})
	var fits []timeline.FitMode
	for _, clip := range clipsOn(r, "V1") {
		fits = append(fits, clip.Fit.Mode)
	}
	if want := []timeline.FitMode{"", timeline.Cover, timeline.Blurred, timeline.Blurred, timeline.Stretch}; !slices.Equal(fits, want) {
		t.Errorf("the fits are %q, want %q", fits, want)
	}
}

func TestAStripAcrossAFaceIsReported(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	r := filmtest.Warm(t)
	r.Start(tallFormat, talk(t), testenv.Made(t, "cutaway.jpg", "-f lavfi -i color=blue:s=160x90 -frames:v 1"))
	r.Do("clip_add", args{"asset_id": "asset_1"})
	r.Do("track_add", args{"kind": "video"})
	cutaway := r.Do("clip_add", args{"asset_id": "asset_2", "track": "V2", "at": 0, "duration": 1}).ID
	checkFindings(t, r)
	r.Do("clip_set_fit", args{"clip_id": cutaway, "fit": "contain"})
	checkFindings(t, r, "face_covered")
}
