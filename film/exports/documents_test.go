package exports_test

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"caskfilm/e2e/filmtest"
	"caskfilm/e2e/testenv"
	"caskfilm/e2e/testkit"
	"caskfilm/e2e/testmedia"
	"caskfilm/engine/project"
	"caskfilm/export"
	"caskfilm/export/destination"
	"caskfilm/export/preset"
	"caskfilm/film"
	"caskfilm/film/compile"
	"caskfilm/film/document"
	"caskfilm/film/exports"
	"caskfilm/internal/cache"
	"caskfilm/internal/fault"
	"caskfilm/library/probe"
	"caskfilm/media/draw"
	"caskfilm/media/mediatime"
)

func TestMain(m *testing.M) { testenv.Main(m) }

type args = testenv.Args

func footage(t *testing.T, number int) string {
	return testenv.Marked(t, testmedia.Footage{Source: number, Frames: 90, Width: 192, Height: 108})
}

// projectWithEverything makes a project with each kind of thing in it, and returns its folder.
func projectWithEverything(t *testing.T, r *filmtest.Env) string {
	gone := testenv.Copy(t, footage(t, 3), r.Path("gone.mp4"))
	table := testkit.Write(t, r.Path("look.cube"), "LUT_3D_SIZE 2\n0 0 0\n1 0 0\n0 1 0\n1 1 0\n0 0 1\n1 0 1\n0 1 1\n1 1 1\n")
	said := testkit.Write(t, r.Path("said.srt"), "1\n00:00:00,500 --> 00:00:01,200\nHello there, you.\n")
	path := r.Start(args{"width": 192, "height": 108, "fps": "29.97"}, footage(t, 1), footage(t, 2), gone, table).Path
	for _, step := range []struct {
		tool string
		args args
	}{
		{"project_set_brief", args{"brief": "Two lines,\n<\"quoted\"> & 日本語"}},
		{"asset_interpret", args{"asset_id": "asset_2", "rotation": 180, "channel": 1}},
		{"transcript_import", args{"asset_id": "asset_1", "speaker": "Ann", "path": said}},
		{"clip_add", args{"asset_id": "asset_1", "in": 0.5, "out": 1.2}},
		{"clip_add", args{"asset_id": "asset_2", "in": 1, "out": 2}},
		{"clip_add", args{"asset_id": "asset_1", "in": 2, "out": 2.3, "at": 1.9}},
		{"clip_set_speed", args{"clip_id": "clip_2", "speed": 1.37, "reverse": true}},
		{"transition_set", args{"clip_id": "clip_1", "kind": "wipe", "direction": "up", "duration": 0.2}},
		{"clip_detach_audio", args{"clip_ids": []string{"clip_1", "clip_2"}}},
		{"clip_set_fades", args{"clip_id": "clip_1", "fade_in": 0.1}},
		{"clip_set_fit", args{"clip_id": "clip_3", "corner": "top_left"}},
		{"modifier_add", args{"clip_id": "clip_2", "kind": "opacity"}},
		{"keyframe_set", args{"modifier_id": "modifier_1", "param": "opacity", "keys": []args{
			{"time": 0, "value": 0}, {"time": 0.3, "value": 1, "easing": "ease_in"},
		}}},
		{"modifier_add", args{"track": "V1", "kind": "lut", "params": args{"asset_id": "asset_4", "amount": 0.5}}},
		{"modifier_add", args{"asset_id": "asset_1", "kind": "redact", "in": 1}},
		{"asset_save_frame", args{"asset_id": "asset_1", "time": 2}},
		{"clip_freeze", args{"clip_id": "clip_3", "at": 2, "duration": 0.1}},
		{"clip_nest", args{"clip_id": "clip_3", "name": "Inner"}},
		{"title_add", args{"text": "Hi", "subtitle": "", "at": 0.2, "duration": 0.5, "x": 0, "colour": "#ff000080", "bold": false}},
		{"shape_add", args{"kind": "arrow", "x": 0.1, "y": 0.1, "width": 0.3, "height": 0.2, "at": 1, "duration": 0.4}},
		{"track_add", args{"kind": "music"}},
		{"clip_add", args{"asset_id": "asset_2", "track": "M1", "at": 0}},
		{"track_set_ducking", args{"track": "M1", "under": []string{"A1"}}},
		{"marker_add", args{"at": 1, "name": "Two", "kind": "chapter"}},
		{"marker_add", args{"at": 0.1, "end": 0.4, "name": "Check", "kind": "todo", "done": true}},
		{"captions_add", args{"preset": "karaoke", "language": "en"}},
		{"captions_set_wrap", args{"max_words": 2, "break_before": []string{"word_2"}}},
		{"captions_import", args{"language": "fr", "cues": []args{{"start": 0.1, "end": 0.9, "text": "Salut"}}}},
		{"timeline_reframe", args{"aspect": "9:16"}},
		{"timeline_create", args{"name": "Spare", "background": "navy", "start_timecode": "01:00:00:00"}},
		{"clip_add", args{"asset_id": "asset_3", "timeline_id": "timeline_4"}},
		{"track_set_locked", args{"track": "V1", "locked": true, "timeline_id": "timeline_4"}},
		{"timeline_create", args{"name": "Empty"}},
		{"board_create", args{"name": "Act one", "slots": 4, "columns": 2, "colour": "teal"}},
		{"asset_place_on_canvas", args{"asset_ids": []string{"asset_1", "asset_5"}}},
		{"card_create", args{"kind": "prompt", "name": "Dawn", "text": "A harbour", "duration": 4, "board_id": "board_1"}},
		{"card_create", args{"kind": "timeline", "x": 0, "y": -400}},
		{"card_create", args{"kind": "note", "text": "Slate", "board_id": "board_1"}},
		{"card_set", args{"card_id": "card_1", "in": 1, "out": 2, "z": -1, "width": 200, "colour": "red"}},
		{"card_set_references", args{"card_id": "card_3", "references": []string{"card_1", "card_4"}, "first_frame": "card_2"}},
		{"board_slot_card", args{"board_id": "board_1", "card_id": "card_1", "slot": 4}},
		{"generation_pick_take", args{"card_id": "card_3", "asset_id": "asset_5"}},
		{"generation_pick_take", args{"card_id": "card_3", "asset_id": "asset_2"}},
		{"board_to_timeline", args{"board_id": "board_1"}},
		{"timeline_import", args{"fps": 25, "path": testkit.Write(t, r.Path("cut.edl"),
			"TITLE: Theirs\n001  AX V C 01:00:00:00 01:00:01:00 00:00:00:00 00:00:01:00\n* FROM CLIP NAME: never seen.mov\n")}},
	} {
		r.JSON(step.tool, step.args)
	}
	os.Remove(gone)
	return path
}

// entitiesOf lists a project's entities, without what depends on where it is or on how its edits fell.
func entitiesOf(t *testing.T, dir string) (all []any) {
	open := testkit.Must(film.Format.Open(dir))(t)
	defer open.Close()
	state := open.Snapshot()
	all = append(all, state.Info(), project.Counts(state),
		slices.Collect(state.Timelines.All.Values()), slices.Collect(state.Timelines.Tracks.Values()),
		slices.Collect(state.Timelines.Markers.Values()),
		slices.Collect(state.Captions.Transcripts.Values()), slices.Collect(state.Captions.Lines.Values()),
		slices.Collect(state.Captions.Tracks.Values()), slices.Collect(state.Captions.Cues.Values()),
		slices.Collect(state.Canvas.Cards.Values()), slices.Collect(state.Canvas.Boards()), state.Canvas.Takes("card_3"))
	for asset := range state.Assets.Values() {
		asset.Relative = ""
		all = append(all, asset)
	}
	for clip := range state.Timelines.Clips() {
		clip.Order = 0
		all = append(all, clip)
	}
	return all
}

func TestAProjectSurvivesItsDocument(t *testing.T) {
	t.Parallel()
	r := filmtest.New(t)
	first, call := projectWithEverything(t, r), r.Editor.DirectCall()
	dump := func(dir, to string) []byte {
		if err := exports.DumpTo(r.Editor.DirectCall(), dir, destination.Destination{Path: r.Path(to)}); err != nil {
			t.Fatal(err)
		}
		return testkit.Must(os.ReadFile(r.Path(to)))(t)
	}
	text := dump(first, "first.json")
	r.Contains(string(text), `"path": "gone.mp4"`, `"awaited"`, `"reverse": true`, `"reframing"`, `"link": "link_1"`)
	second := testkit.Must(exports.CreateFrom(t.Context(), call, r.Path("first.json"), r.Path("elsewhere/Second.cask")))(t)
	if again := dump(second, "second.json"); !bytes.Equal(again, text) {
		t.Fatalf("it was\n%s\nand is now\n%s", text, again)
	}
	was, now := entitiesOf(t, first), entitiesOf(t, second)
	for i := range was {
		if !reflect.DeepEqual(was[i], now[i]) {
			t.Errorf("%+v has become %+v", was[i], now[i])
		}
	}

	r.Export("first.mp4", args{"timeline_id": "timeline_1"})
	r.Do("project_open", args{"path": second})
	result := r.Export("second.mp4", nil)
	firstFilm, secondFilm := testkit.Must(os.ReadFile(r.Path("first.mp4")))(t), testkit.Must(os.ReadFile(result.Path))(t)
	if result.Encoded > 0 || !bytes.Equal(firstFilm, secondFilm) {
		t.Errorf("the second film is another: %+v", result)
	}
	if made := r.Do("marker_add", args{"at": 0, "name": "New"}).ID; bytes.Contains(text, []byte(`"`+made+`"`)) {
		t.Errorf("%s was given out again", made)
	}

	t.Run("no value in it causes a fault", func(t *testing.T) {
		renders := cache.New(t.TempDir(), 1<<30)
		renderer := &compile.Renderer{
			Exporter: &export.Exporter{Cache: renders, Fonts: &draw.Fonts{Index: r.Path("home/fonts")}},
			Prober:   probe.NewProber(renders),
		}
		values := regexp.MustCompile(`": (-?[\d.]+|"[^"]*"|\{[^{}]*\})`).FindAllSubmatchIndex(text, -1)
		odd := []string{"0", "-1", "1e-9", "86399", "99999999", "1e300", `""`, `"forever"`, `"asset_4"`, `"timeline_1"`, "{}", "[]", "null"}
		for n := 0; n < len(values)*len(odd); n += testkit.Stress(47, 1) {
			at := values[n/len(odd)]
			path := testkit.Write(t, r.Path("odd.json"), string(text[:at[2]])+odd[n%len(odd)]+string(text[at[3]:]))
			if err := fault.Catch(func() error { return planExport(t, renderer, path) }); fault.Is(err, fault.Internal) {
				t.Errorf("%s with %s: %v", text[at[0]-20:at[1]], odd[n%len(odd)], err)
			}
		}
	})
}

// planExport goes as far towards exporting the start of a document's film as can be done without ffmpeg.
func planExport(t *testing.T, renderer *compile.Renderer, path string) error {
	read, err := document.Read(path)
	if err != nil {
		return err
	}
	state, err := read.Build(t.Context(), renderer.Prober, filepath.Dir(path))
	if err != nil {
		return err
	}
	subject := compile.Subject{State: state, Dir: filepath.Dir(path)}
	subject.Timeline, _ = state.Timelines.All.Get(read.Timelines[0].ID)
	start := mediatime.Span(0, min(subject.Duration(), subject.Timeline.Format.Rate.Time(90)))
	request, err := compile.NewRequest(subject, start, preset.Encoding{})
	if err == nil {
		_, err = renderer.Preview(t.Context(), request)
	}
	return err
}

func TestMistakesAreRefusedWithTheirPlaces(t *testing.T) {
	t.Parallel()
	r := filmtest.New(t)
	testenv.Copy(t, footage(t, 1), r.Path("a.mp4"))
	clips := func(list string) string {
		return `{"caskfilm": 1, "timelines": [{"tracks": [{"clips": [` + "\n" + list + `]}]}]}`
	}
	for _, c := range []struct{ text, says string }{
		{`{"name": "x"}`, "not a caskfilm document"},
		{`{"caskfilm": 2, "new": 1}`, "format 2"},
		{`{"caskfilm": 1}`, "no timeline"},
		{"{\"caskfilm\": 1\n\"x\": 1}", "not JSON: line 2"},
		{strings.Repeat("[", 100_000), "nested over"},
		{`{"caskfilm": 1, "timelines": [{"format": {"width": 15, "height": 100000}}]}`, "timelines[0]: 15x100000"},

		{clips(`{"asset": "a.mp4", "lenght": 1}`), "line 2: timelines[0].tracks[0].clips[0].lenght: there is no such field"},
		{clips(`{"asset": "a.mp4", "in": 1, "in": 2}`), "in: it is given twice"},
		{clips(`{"asset": "a.mp4", "in": "0:01"}`), "in: it must be a number of seconds"},
		{clips(`{"asset": "b.mp4"}`), "no file at " + r.Path("b.mp4")},
		{clips(`{"asset": "asset_7"}`), `clips[0]: there is no asset "asset_7"`},
		{clips(`{"asset": "a.mp4", "length": 4}`), "a.mp4 does not exist; in and out must lie within"},
		{clips(`{"asset": "a.mp4"}, {"asset": "a.mp4", "at": 1}`), "clips[1]: it starts at 1 s"},
		{clips(`{"asset": "a.mp4", "transition": {"kind": "dip"}}, {"asset": "a.mp4"}`), "clips[0]: its transition has room and spare source for only"},
		{clips(`{"asset": "a.mp4", "speed": 0}`), "speed: it must be a number from 0.1 to 16"},
		{clips(`{"asset": "a.mp4", "id": "clip_1"}, {"asset": "a.mp4", "id": "clip_1"}`), "clips[1].id: clip_1 is already"},
		{clips(`{"asset": "a.mp4", "link": "a"}, {"asset": "a.mp4", "link": "a"}`), "clips[1]: an earlier clip of this track"},
		{clips(`{"nested": "Main"}`), "inside itself"},
		{clips(`{"length": 1}`), "exactly one of"},
		{clips(`{"title": {"text": "x", "size": 40}}`), "title.size: it is 40, and must be from 0.01 to 1"},
		{clips(`{"title": {"text": "x", "style": "fancy"}}`), "use one of"},
		{clips(`{"asset": "a.mp4", "modifiers": [{"kind": "lut", "params": {"asset_id": "asset_1"}}]}`), "modifiers[0]: asset_1 is video, not a lut"},
		{clips(`{"asset": "a.mp4", "modifiers": [{"kind": "opacity", "keys": {"opacity": [{"value": 9}]}}]}`), "keys.opacity[0]"},
	} {
		_, err := exports.CreateFrom(t.Context(), r.Editor.DirectCall(), testkit.Write(t, r.Path("film.json"), c.text), r.Path("New.cask"))
		_, absent := os.Stat(r.Path("New.cask"))
		if !strings.Contains(fmt.Sprint(err), c.says) || fault.Is(err, fault.Internal) || absent == nil {
			t.Fatalf("%.200s\ngot %v, want %s", c.text, err, c.says)
		}
	}
}

func TestWhatIsLeftOutHasADefault(t *testing.T) {
	t.Parallel()
	r := filmtest.New(t)
	testenv.Copy(t, footage(t, 1), r.Path("a.mp4"))
	path := testkit.Write(t, r.Path("Short.json"), "\ufeff"+`{"caskfilm": 1, "timelines": [
		{"tracks": [{"clips": [{"nested": "inner"}, {"title": {"text": "[End]", "color": "red"}},]}]}, // a comment
		{"name": "Inner", "tracks": [{"clips": [{"asset": "a.mp4", "in": "1", "speed": 2.0}]}]}]}`)
	r.Do("project_open", args{"path": testkit.Must(exports.CreateFrom(t.Context(), r.Editor.DirectCall(), path, r.Dir))(t)})
	state := r.Editor.Current().Snapshot()
	inner, _ := state.Timelines.All.Get("timeline_2")
	want := mediatime.Format{Width: 192, Height: 108, Rate: mediatime.PerSecond(30)}
	if state.Info().Name != "Short" || state.Timelines.Duration("timeline_1") != 4*mediatime.Second || inner.Format != want {
		t.Errorf("%v lasts %s, and nests %+v", state.Info(), state.Timelines.Duration("timeline_1"), inner)
	}
}
