package scenes_test

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"caskfilm/e2e/testenv"
	"caskfilm/e2e/testkit"
	"caskfilm/engine/session"
	"caskfilm/film/document"
	"caskfilm/film/projects"
	"caskfilm/film/shots"
	"caskfilm/internal/fault"
	"caskfilm/mcp/client"
	"caskfilm/timeline"
)

func (s fixture) render(more args) shots.RenderResult {
	s.t.Helper()
	return testkit.Must(client.Run[shots.RenderResult](s.t.Context(), s.Call, "shot_render", onShot(more)))(s.t)
}

// problems lists the kinds of project_check's findings, but for those about a film that is too short.
func (s fixture) problems() (kinds []string) {
	for _, finding := range testenv.Ask[projects.CheckResult](s.Client, "project_check", nil).Findings {
		if finding.Kind != "empty" && finding.Kind != "flash_frame" {
			kinds = append(kinds, string(finding.Kind))
		}
	}
	return kinds
}

func (s fixture) expectProblems(after string, kinds ...string) {
	s.t.Helper()
	if got := s.problems(); !slices.Equal(got, kinds) {
		s.t.Errorf("after %s, project_check finds %v, want %v", after, got, kinds)
	}
}

func (s fixture) timelineColour(seconds float64) testenv.RGB {
	return testenv.At(s.Look("timeline_render_frame", args{"at": seconds, "format": "png"}), 0.5, 0.3)
}

func TestAVideoHasTheShotsFrames(t *testing.T) {
	t.Parallel()
	s := newVoid(t)
	slab := s.addProp("box", args{"position": vec{-2, -0.5, 0}, "size": vec{0.5, 1, 0.01}, "colour": "#e08020", "glows": true})
	s.addProp("box", args{"position": vec{0, 1.2, -40}, "size": vec{9, 2, 0.01}, "colour": "#202020", "glows": true})
	s.Do("prop_animate", args{"prop_id": slab, "time": 1.4, "position": vec{1.5, -0.5, 0}})
	s.Do("shot_set", onShot(args{"start": 1, "end": 1.6}))
	made := s.render(nil)
	frames := testenv.Frames(t, made.Path, frameSize)
	if len(frames) != 15 || made.Frames != 15 || made.Reused || filepath.Base(filepath.Dir(made.Path)) != "media" {
		t.Fatalf("%d frames: %+v", len(frames), made)
	}
	for n, picture := range frames { // it crosses 4 pixels a frame, and stops at the tenth
		ink := testenv.Ink(picture)
		near(t, "the slab's middle", float64(ink.Min.X+ink.Max.X)/2, 100+4*float64(min(n, 10)), 1)
	}
	if got := testenv.At(frames[0], 100.0/160, 0.5); got.From(testenv.RGB{0xe0, 0x80, 0x20}) > 3 {
		t.Errorf("the slab is %v", got)
	}
	s.Contains(s.JSON("asset_get", args{"asset_id": made.Asset}),
		`"kind":"video","duration":0.6,"width":160,"height":90,"fps":"25"`, `"render_of_shot":"shot_1"`)

	depth := s.render(args{"pass": "depth"})
	picture := testenv.Frame(t, depth.Path, 0, frameSize)
	level := func(metres float64) int {
		return int(255 * (1/metres - 1/depth.Depths.Far) / (1/depth.Depths.Near - 1/depth.Depths.Far))
	}
	for what, c := range map[string][2]int{
		"the slab":    {testenv.At(picture, 100.0/160, 0.5)[1], level(40)},
		"the far box": {testenv.At(picture, 0.2, 0.1)[1], level(80)},
		"the sky":     {testenv.At(picture, 0.2, 0.9)[1], 0},
	} {
		near(t, "the depth of "+what, float64(c[0]), float64(c[1]), 3)
	}
	near(t, "the depth in a look", float64(testenv.At(s.look(args{"pass": "depth"}), 0.2, 0.1)[1]), float64(level(80)), 1)
	if depth.Asset == made.Asset || depth.Card != made.Card {
		t.Errorf("the depth pass is %+v", depth)
	}
	s.Contains(s.JSON("card_get", args{"card_id": made.Card}), `"kind":"shot"`, `"shot_id":"shot_1"`, string(made.Asset))
}

func TestRenderingAgainUpdatesClipsAndUndoBringsTheOldOneBack(t *testing.T) {
	t.Parallel()
	s := newVoid(t)
	box := s.addProp("box", args{"colour": "red", "glows": true})
	s.Do("shot_set", onShot(args{"end": 0.4}))
	first := s.render(nil)
	s.Do("clip_add", args{"asset_id": first.Asset})
	s.Do("clip_add", args{"asset_id": first.Asset, "in": 0.28})
	if again := s.render(nil); !again.Unchanged || !again.Reused || again.Path != first.Path || again.Asset != first.Asset {
		t.Errorf("the same shot again gave %+v", again)
	}
	s.Do("prop_set", args{"prop_id": box, "name": "Crate"})
	s.Do("prop_animate", args{"prop_id": s.addProp("box", args{"position": vec{9, 0, 0}}), "time": 1})
	s.expectProblems("a new prop", "stale_shot")
	s.render(nil)
	s.Do("shot_set", onShot(args{"name": "Opening"}))
	s.Do("prop_animate", args{"prop_id": "prop_2", "time": 3, "position": vec{}})
	s.Do("prop_animate", args{"prop_id": box, "time": 10})
	s.Refuses("prop_add", onScene(args{"kind": "picture", "asset_id": first.Asset}), fault.InvalidArgument, "asset_save_frame")
	s.expectProblems("a new name, and action after the shot's end")
	for _, change := range []step{
		{"prop_animate", args{"prop_id": box, "time": 1, "size": 2}},
		{"camera_apply_move", onShot(args{"move": "pan"})},
		{"shot_set", onShot(args{"end": 1})},
		{"light_set", onScene(args{"name": "key", "kind": "spot"})}, {"scene_set", onScene(args{"fog": 9})},
	} {
		s.Do(change.tool, change.args)
		s.expectProblems(change.tool, "stale_shot")
		s.Do("history_undo", nil)
	}

	s.Do("prop_set", args{"prop_id": box, "colour": "blue"})
	s.Do("shot_set", onShot(args{"end": 0.2}))
	s.Contains(s.JSON("project_check", nil), `"shot_id":"shot_1"`, "2 clips play the old render", `"fix":"shot_render"`)
	s.Contains(s.JSON("shot_get", onShot(nil)), `"stale":["colour"]`)
	second := s.render(nil)
	s.Contains(strings.Join(second.Warnings, " "), "clip_1, so its last frame is held for 0.2 s", "clip_2, so its last frame is held for 0.12 s")
	if second.Asset != first.Asset || second.Card != first.Card || second.Path == first.Path {
		t.Errorf("the second render is %+v", second)
	}
	s.expectProblems("rendering again")
	for _, at := range []float64{0, 0.3, 0.48} {
		nearColour(t, "the film", s.timelineColour(at), testenv.RGB{0, 0, 255})
	}
	if countPixels(s.Look("card_render", args{"card_id": second.Card, "format": "png"}), testenv.RGB{0, 0, 255}, 20) < 100 {
		t.Error("the card does not show the new render")
	}
	s.Do("history_undo", nil)
	nearColour(t, "the second clip after undo", s.timelineColour(0.48), testenv.RGB{255, 0, 0})
	s.expectProblems("undo", "stale_shot")
	if _, err := os.Stat(second.Path); err != nil || !s.render(nil).Reused {
		t.Errorf("the second render was not kept: %v", err)
	}

	s.Do("scene_delete", onScene(nil))
	nearColour(t, "the film once its scene is gone", s.timelineColour(0), testenv.RGB{0, 0, 255})
	s.Contains(s.JSON("card_get", args{"card_id": first.Card}), `"kind":"media"`)
}

func TestALongerRenderTakesBackTheHoldOfAShorterOne(t *testing.T) {
	t.Parallel()
	s := newVoid(t)
	cutAfter := func(end float64) []timeline.Placed {
		s.Do("shot_set", onShot(args{"end": end}))
		s.render(nil)
		return s.Editor.Current().Snapshot().Timelines.ClipsIn("track_1", timeline.Always)
	}
	cutAfter(0.2)
	s.Do("board_create", args{"name": "Board", "card_ids": []string{"card_1"}})
	s.Do("board_to_timeline", args{"board_id": "board_1"})
	s.Do("clip_add", args{"asset_id": "asset_1"})
	whole := cutAfter(0.2)
	if held := cutAfter(0.08); len(held) != 4 || held[1].FreezeAt == nil || held[3].FreezeAt == nil || held[3].End() != whole[1].End() {
		t.Errorf("after a shorter render the cut is %+v", held)
	}
	dumped := testkit.Must(document.Of(s.Editor.Current().Snapshot(), s.Editor.Current().Dir))(t).Text("")
	testkit.Must(document.Read(testkit.Write(t, s.Path("film.json"), string(dumped))))(t)
	if again := cutAfter(0.24); !reflect.DeepEqual(again, whole) {
		t.Errorf("the cut was %+v, and after a longer render is %+v", whole, again)
	}
}

func TestARenderThatIsRemovedOrLostIsMadeAgain(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	s := newVoid(t)
	s.Do("shot_set", onShot(args{"end": 0.04}))
	first := s.render(nil)
	os.Remove(first.Path)
	s.render(nil)
	s.expectProblems("rendering what was lost")
	s.Do("card_delete", args{"card_id": first.Card})
	s.Do("asset_remove", args{"asset_id": first.Asset})
	if s.shot(nil).Asset != "" || s.render(nil).Asset == first.Asset {
		t.Error("the shot still has the asset that was removed")
	}
}

func TestACancelledRenderLeavesNothing(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	s := newPair(t)
	s.Do("shot_set", onShot(args{"end": 600}))
	s.Do("prop_set", args{"prop_id": "prop_1", "pose": "walking"})
	job := testenv.Ask[session.Pending](s.Client, "shot_render", onShot(nil)).JobID
	s.Contains(s.JSON("job_cancel", args{"job_id": job}), `"state":"cancelled"`)
	files, _ := filepath.Glob(filepath.Join(s.Editor.Current().Dir, "media", "*"))
	if len(files) > 0 || s.shot(args{"time": 0}).Asset != "" {
		t.Errorf("it left %v", files)
	}
	s.Refuses("shot_render", args{"shot_id": "shot_7"}, fault.NotFound)
}

// The test runs itself again on one core, which ffmpeg then sees too.
func TestAVideoIsTheSameOnAnyNumberOfCores(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	const saveTo = "CASKFILM_TEST_SAVE_TO"
	taskset, err := exec.LookPath("taskset")
	if err != nil {
		t.Skip(err)
	}
	s := newFixture(t, "room")
	s.Do("scene_set", onScene(args{"width": 640, "height": 360}))
	s.Do("prop_animate", args{"prop_id": s.addProp("figure", nil), "time": 1, "position": vec{1, 0, 0}})
	s.Do("shot_set", onShot(args{"end": 1}))
	made := s.render(nil).Path
	if to := os.Getenv(saveTo); to != "" {
		testenv.Copy(t, made, to)
		return
	}
	alone := exec.Command(taskset, "-c", "0", os.Args[0], "-test.run", t.Name())
	alone.Env = append(os.Environ(), saveTo+"="+s.Path("alone.mp4"))
	testkit.Must(alone.Output())(t)
	if !bytes.Equal(testkit.Must(os.ReadFile(made))(t), testkit.Must(os.ReadFile(s.Path("alone.mp4")))(t)) {
		t.Error("the files differ")
	}
}
