package film_test

import (
	"image"
	"math"
	"os"
	"slices"
	"sync"
	"testing"

	"caskfilm/e2e/filmtest"
	"caskfilm/e2e/flowtest"
	"caskfilm/e2e/testenv"
	"caskfilm/e2e/testkit"
	"caskfilm/e2e/testmedia"
	"caskfilm/engine/session"
	"caskfilm/film/projects"
	"caskfilm/internal/cache"
	"caskfilm/internal/fault"
)

var (
	pureRed, pureGreen = testenv.RGB{255, 0, 0}, testenv.RGB{0, 255, 0}
	pureBlue           = testenv.RGB{0, 0, 255}
)

// linked is a film of 320 by 180 at 20 fps, beside a Flow project of half that size and rate, 2 s long, with no background.
type linked struct {
	*filmtest.Env
	flow *flowtest.Env
	// project is the Flow project's folder.
	project string
}

// newLinked has draw fill the Flow project, and then imports it as asset_1.
func newLinked(t *testing.T, draw func(*flowtest.Env)) linked {
	dir := testenv.Folder(t)
	l := linked{Env: filmtest.In(t, dir, session.Options{}), flow: flowtest.In(t, dir, session.Options{})}
	l.project = l.Path("graphics/Piece.caskflow")
	l.flow.Start(args{"path": l.project})
	l.flow.Do("composition_set_background", args{"fill": "none"})
	l.flow.Do("composition_set_theme", args{"colours": args{"accent": "#f00"}})
	draw(l.flow)
	l.Start(args{"width": 320, "height": 180, "fps": 20, "path": l.Path("Film.cask")}, l.project)
	return l
}

// slider is a red bar of 10 pixels that goes right at 60 a second.
func slider(f *flowtest.Env) {
	f.Add("container", args{"name": "bar", "width": 10, "height": 90, "fill": "accent"})
	f.Do("keyframe_set", args{"node_id": "bar", "property": "x", "time": 0, "value": 0, "easing": "linear"})
	f.Do("keyframe_set", args{"node_id": "bar", "property": "x", "time": 2, "value": 120, "easing": "linear"})
}

func lowerThird(f *flowtest.Env) {
	f.Add("text", args{"text": "{{Name}}", "font_size": 24, "fill": "accent"})
	f.Add("text", args{"text": "{{role}}", "font_size": 24, "fill": "#0f0", "y": 50})
}

func (l linked) frame(at float64) flowtest.Picture {
	l.T.Helper()
	return flowtest.Picture{Image: l.Look("timeline_render_frame", args{"at": at, "width": 320, "format": "png"})}
}

func (l linked) exported(name string) (frames []flowtest.Picture) {
	l.T.Helper()
	l.Export(l.Path(name), nil)
	return l.framesOf(name)
}

func (l linked) framesOf(name string) (frames []flowtest.Picture) {
	for _, frame := range testenv.Frames(l.T, l.Path(name), image.Pt(320, 180)) {
		frames = append(frames, flowtest.Picture{Image: frame})
	}
	return frames
}

// barTime reads from a frame the source time of a slider of some colour, or gives -1.
func barTime(frame flowtest.Picture, colour testenv.RGB) float64 {
	bar := frame.Where(colour)
	if bar.Empty() {
		return -1
	}
	return (float64(bar.Min.X+bar.Max.X)/2 - 10) / 120
}

func wantBarTimes(t *testing.T, frames []flowtest.Picture, want ...float64) {
	t.Helper()
	if len(frames) != len(want) {
		t.Fatalf("there are %d frames, not %d", len(frames), len(want))
	}
	for i, frame := range frames {
		if got := barTime(frame, pureRed); math.Abs(got-want[i]) > 0.015 {
			t.Errorf("frame %d shows %.3f s, not %.3f", i, got, want[i])
		}
	}
}

func blueFootage(t *testing.T) string {
	return testenv.Made(t, "blue.png", "-f lavfi -i color=blue:s=320x180,format=rgb24 -frames:v 1")
}

func TestAFlowClipIsRetimedAndNestedAsFootageIs(t *testing.T) {
	t.Parallel()
	l := newLinked(t, slider)
	l.Do("clip_add", args{"asset_ids": []string{"asset_1", "asset_1", "asset_1", "asset_1"}, "in": 1, "out": 1.2})
	l.Do("clip_freeze", args{"clip_id": "clip_4", "at": 0.7, "duration": 0.1})
	l.Do("clip_set_speed", args{"clip_id": "clip_2", "speed": 2, "ripple": true})
	l.Do("clip_set_speed", args{"clip_id": "clip_3", "speed": 1, "reverse": true})
	l.Do("clip_nest", args{"clip_ids": []string{"clip_2", "clip_3"}})
	// The film has twice the project's frames, and each is drawn at its own time.
	wantBarTimes(t, l.exported("out.mp4"), 1, 1.05, 1.1, 1.15, 1, 1.1, 1.15, 1.1, 1.05, 1, 1, 1.05, 1.1, 1.1, 1.1, 1.15)
}

func TestAFlowClipKeepsItsAlphaAndItsEdgesUnderModifiers(t *testing.T) {
	t.Parallel()
	l := newLinked(t, func(f *flowtest.Env) {
		f.Add("container", args{"x": 75, "y": 40, "width": 5, "height": 10, "fill": "white"})
		f.Add("container", args{"x": 80, "y": 40, "width": 10, "height": 10, "fill": "accent/50"})
	})
	l.Do("library_import", args{"paths": []string{blueFootage(t)}})
	l.Do("clip_add", args{"asset_id": "asset_2", "duration": 1})
	l.Do("track_add", args{"kind": "video"})
	l.Do("clip_add", args{"asset_id": "asset_1", "track": "V2", "out": 1})
	l.Do("modifier_add", args{"clip_id": "clip_2", "kind": "transform", "params": args{"scale": 4}})
	// Eight times as large as it is in Flow, the white box starts at 120, and an enlarged picture would fade in over eight pixels.
	frame := l.frame(0)
	outside, inside := frame.RGB(117, 90), frame.RGB(122, 90)
	if outside.From(pureBlue) > 24 || inside.From(testenv.RGB{255, 255, 255}) > 24 {
		t.Errorf("the edge goes from %v to %v", outside, inside)
	}
	if half := frame.RGB(200, 90); half.From(testenv.RGB{128, 0, 127}) > 8 {
		t.Errorf("half red over blue is %v", half)
	}
	l.Do("modifier_add", args{"asset_id": "asset_1", "kind": "opacity", "params": args{"opacity": 0}})
	if gone := l.frame(0).RGB(140, 90); gone.From(pureBlue) > 8 {
		t.Errorf("the asset's own modifier left %v", gone)
	}
}

func TestAFlowClipDissolvesFromItsHeldLastFrame(t *testing.T) {
	t.Parallel()
	l := newLinked(t, slider)
	l.Do("library_import", args{"paths": []string{blueFootage(t)}})
	l.Do("clip_add", args{"asset_ids": []string{"asset_1", "asset_2"}})
	l.Do("transition_set", args{"clip_id": "clip_1", "kind": "dissolve", "duration": 1})
	if both := l.frame(2).RGB(238, 90); both[0] < 90 || both[2] < 90 {
		t.Errorf("half way, the bar is %v", both)
	}
}

func TestAChangeInFlowIsSeenAndOnlyItsPiecesAreEncodedAgain(t *testing.T) {
	t.Parallel()
	l := newLinked(t, func(f *flowtest.Env) {
		f.Do("composition_set", args{"duration": 5})
		f.Add("container", args{"width": 20, "height": 20, "fill": "#00f"})
		f.Add("container", args{"x": 80, "width": 20, "height": 20, "fill": "accent", "start": 4.5})
	})
	l.Do("clip_add", args{"asset_id": "asset_1"})
	l.Export(l.Path("first.mp4"), nil)
	l.frame(4.5)
	l.flow.Do("composition_set_theme", args{"colours": args{"accent": "#0f0"}})
	if second := l.Export(l.Path("second.mp4"), nil); second.Reused != 80 || second.Encoded != 20 {
		t.Errorf("%d frames were reused and %d encoded", second.Reused, second.Encoded)
	}
	look, last := l.frame(4.5).RGB(180, 20), l.framesOf("second.mp4")[99].RGB(180, 20)
	if max(look.From(pureGreen), last.From(pureGreen)) > 8 {
		t.Errorf("a look shows %v, and the export %v", look, last)
	}
}

func TestAFlowProjectMayChangeItsLengthAndShape(t *testing.T) {
	t.Parallel()
	l := newLinked(t, slider)
	l.Do("clip_add", args{"asset_id": "asset_1", "in": 0.8, "out": 1.1})
	l.flow.Do("composition_set", args{"duration": 1})
	wantBarTimes(t, l.exported("out.mp4"), 0.8, 0.85, 0.9, 0.9, 0.9, 0.9)
	if added := l.Do("clip_add", args{"asset_id": "asset_1"}); added.Duration.Ticks().Decimal() != "1.3" {
		t.Errorf("with all of the project added, the film lasts %s", added.Duration.Ticks())
	}
	l.flow.Do("composition_set", args{"width": 90, "height": 90})
	if bar := l.frame(0.3).Where(pureRed); bar.Min.X < 69 || bar.Min.X > 72 {
		t.Errorf("a square project's left edge is at %d", bar.Min.X)
	}
	l.Contains(l.JSON("library_list", nil), `"name":"Piece.caskflow"`, `"duration":1,`, `"width":90,`, `"flow_project":true`)
}

func TestValuesFillAFlowProjectsNames(t *testing.T) {
	t.Parallel()
	l := newLinked(t, lowerThird)
	l.Contains(l.JSON("asset_get", args{"asset_id": "asset_1"}), `"value_names":["name","role"]`)
	l.Refuses("clip_add", args{"asset_id": "asset_1", "values": args{"nmae": "Al"}}, fault.NotFound, "{{nmae}}", "{{name}}, {{role}}")
	added := l.JSON("clip_add", args{"asset_id": "asset_1", "values": args{"NAME": "I"}})
	l.Contains(added, `"values":{"name":"I"}`, "shows {{role}} as written")
	l.Contains(l.JSON("project_check", nil), "unfilled_title")
	l.Do("clip_add", args{"asset_id": "asset_1", "values": args{"name": "IIIIII", "role": 1999}})
	l.Do("title_set", args{"clip_id": "clip_1", "values": args{"role": ""}})
	l.Contains(l.JSON("timeline_get", nil), `"values":{"name":"I","role":""}`, `"values":{"name":"IIIIII","role":"1999"}`)
	first, second := l.frame(0), l.frame(2)
	if short, long := first.Where(pureRed).Dx(), second.Where(pureRed).Dx(); short == 0 || long < 5*short {
		t.Errorf("the names are %d and %d wide", short, long)
	}
	if !first.Where(pureGreen).Empty() || second.Where(pureGreen).Empty() {
		t.Error("only the second should show a role")
	}

	l.Refuses("title_set", args{"clip_id": "clip_1", "values": args{"age": "3"}}, fault.NotFound, "{{name}}, {{role}}")
	l.Refuses("title_set", args{"clip_id": "clip_1", "values": args{"name": []int{1}}}, fault.InvalidArgument, "a text or a number")
	l.Refuses("title_set", args{"clip_id": "clip_1", "text": "Hi"}, fault.InvalidArgument, "takes values")
	title := l.Do("title_add", args{"text": "{{name}}", "at": 0}).ID
	l.Refuses("title_set", args{"clip_id": title, "values": args{"name": "Al"}}, fault.InvalidArgument, "Flow project")
	l.flow.Add("text", args{"text": "{{age}}"})
	l.Do("title_set", args{"clip_id": "clip_1", "values": args{"age": "3"}})
}

func TestAFlowProjectsSoundIsInTheMix(t *testing.T) {
	t.Parallel()
	l := newLinked(t, slider)
	l.Do("clip_add", args{"asset_id": "asset_1", "in": 0.5, "out": 1.5})
	l.Do("clip_add", args{"asset_id": "asset_1"})
	l.Do("clip_set_speed", args{"clip_id": "clip_2", "speed": 2, "keep_pitch": false})
	// It had no sound when it was placed.
	beep := testenv.Made(t, "beep.wav", "-f lavfi -i sine=f=1000:r=48000:d=0.1,volume=5")
	l.flow.Do("audio_add", args{"path": beep, "role": "effect", "at": 0.8, "gain_db": 0})
	l.Export(l.Path("out.wav"), args{"preset": "audio"})
	samples := testkit.Must(testmedia.DecodeSound(l.Path("out.wav"), 0))(t)
	loud := func(from, to float64) (peak float32) {
		for _, sample := range samples[int(from*48000):int(to*48000)] {
			peak = max(peak, sample)
		}
		return peak
	}
	if heard := min(loud(0.31, 0.32), loud(0.38, 0.39), loud(1.41, 1.44)); heard < 0.3 {
		t.Errorf("a beep peaks at %v", heard)
	}
	if stray := max(loud(0, 0.29), loud(0.41, 1.39), loud(1.46, 1.99)); stray > 0.01 {
		t.Errorf("between the beeps it peaks at %v", stray)
	}
}

func TestALookShowsOneRevisionWhileFlowIsWriting(t *testing.T) {
	t.Parallel()
	l := newLinked(t, func(f *flowtest.Env) { f.Add("container", args{"width": "fill", "height": "fill", "fill": "accent"}) })
	l.Do("clip_add", args{"asset_ids": []string{"asset_1", "asset_1"}})
	var writing sync.WaitGroup
	writing.Go(func() {
		for i := range 20 {
			if err := l.flow.Try("composition_set_theme", args{"colours": args{"accent": []string{"#0f0", "#f00"}[i%2]}}); err != nil {
				t.Error(err)
			}
		}
	})
	for range 3 {
		sheet := flowtest.Picture{Image: l.Look("timeline_render_sheet", args{"count": 4, "format": "png"})}
		if sheet.Where(pureRed).Empty() == sheet.Where(pureGreen).Empty() {
			t.Error("a sheet has both colours, or neither")
		}
	}
	writing.Wait()
}

func TestWhatCannotTakeAFlowProjectSaysSo(t *testing.T) {
	t.Parallel()
	l := newLinked(t, slider)
	l.Do("clip_add", args{"asset_id": "asset_1"})
	l.Refuses("asset_find_shots", args{"asset_id": "asset_1"}, fault.InvalidArgument, "is a Flow project")
	l.Refuses("asset_interpret", args{"asset_id": "asset_1", "rotation": 90}, fault.InvalidArgument, "is a Flow project")
	l.Refuses("modifier_add", args{"asset_id": "asset_1", "kind": "redact"}, fault.InvalidArgument, "hide that part in Cask Flow")
	l.Contains(l.JSON("export_interchange", args{"path": l.Path("cut.otio")}), "Flow projects", "clip_1")
	l.Refuses("library_import", args{"paths": []string{l.Path("Film.cask/project.db")}}, fault.InvalidArgument, "not a caskflow project")
	fake := testkit.Write(t, l.Path("Fake.caskflow/project.db"), "not a database, but long enough to be looked at")
	l.Refuses("library_import", args{"paths": []string{fake}}, fault.Damaged, "Fake.caskflow")
	l.flow.Refuses("library_import", args{"paths": []string{l.project}}, fault.BadMedia, "is a project")
	again := l.JSON("library_import", args{"paths": []string{l.Path("graphics"), l.project + "/project.db"}})
	l.Contains(again, `"ids":["asset_1","asset_1"]`)
}

func TestSoundThatIsAddedInFlowCanBeEditedAtOnce(t *testing.T) {
	t.Parallel()
	l := newLinked(t, slider)
	l.Do("clip_add", args{"asset_id": "asset_1"})
	stamp := func() cache.Key { return testkit.Must(projects.Observe(t.Context(), l.Editor.DirectCall()))(t).Stamp }
	before := stamp()
	if l.frame(0); stamp() != before {
		t.Error("a look would make the monitor read the film again")
	}
	l.flow.Do("audio_add", args{"path": testenv.Made(t, "tone.wav", "-f lavfi -i sine=f=1000:r=48000:d=2"), "role": "effect", "gain_db": 0})
	if stamp() == before {
		t.Error("the monitor would not see the change")
	}
	picture := testkit.Write(t, l.Path("picture.png"), string(testkit.Must(os.ReadFile(blueFootage(t)))(t)))
	l.flow.Do("library_import", args{"paths": picture})
	before = stamp()
	testkit.Write(t, picture, "another")
	if stamp() == before {
		t.Error("the monitor would not see that a file of the project was replaced")
	}
	for tool, with := range map[string]args{
		"clip_detach_audio": {"clip_id": "clip_1"},
		"clip_set_fades":    {"clip_id": "clip_1", "fade_in": 0.5},
		"clip_set_gain":     {"clip_id": "clip_1", "target_lufs": -30},
	} {
		l.Do(tool, with)
		l.Export(l.Path(tool+".wav"), args{"preset": "audio"})
		peak := slices.Max(testkit.Must(testmedia.DecodeSound(l.Path(tool+".wav"), 0))(t)[:4800])
		if lowered := peak < 0.05; peak < 0.01 || lowered == (tool == "clip_detach_audio") {
			t.Errorf("after %s it opens at %v", tool, peak)
		}
		l.Do("history_undo", nil)
	}
}
