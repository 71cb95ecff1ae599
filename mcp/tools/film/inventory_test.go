package film_test

import (
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"caskfilm/e2e/filmtest"
	"caskfilm/e2e/inventory"
	"caskfilm/e2e/testenv"
	"caskfilm/e2e/testkit"
	"caskfilm/film/edit"
	"caskfilm/film/filmapp"
	"caskfilm/internal/fault"
	"caskfilm/internal/process"
	"caskfilm/mcp/host"
	filmtools "caskfilm/mcp/tools/film"
)

// fixture is a project with something of every kind, and a tool to try on it.
// A new tool is covered without a word here, unless it needs a kind of thing that the fixture lacks.
type fixture struct {
	*filmtest.Env
	*inventory.Trial
	t      *testing.T
	tool   host.Tool
	random *rand.Rand
	path   string
	// values are likely ones for arguments, by name.
	values map[string][]any
}

// pulse has a beat, and silences.
func pulse(t *testing.T) string {
	return sound(t, "pulse", "sin(900*t)*exp(-60*mod(t,0.5))*lt(t,7)/2", 8)
}

func newFixture(t *testing.T, tool host.Tool) *fixture {
	f := &fixture{Env: filmtest.Warm(t), t: t, tool: tool, random: rand.New(rand.NewPCG(3, 4))}
	first := testenv.Copy(t, shortSource(t, 1), f.Path("media/first.mp4"))
	f.path = f.Start(args{"width": 64, "height": 36}, first, shortSource(t, 2), still(t), pulse(t)).Path
	f.Do("checkpoint_create", args{"name": "empty"})
	words := testkit.Write(t, f.Path("words.srt"), "1\n00:00:00,500 --> 00:00:03,000\nOne um two three.\n")
	for _, step := range []struct {
		tool      string
		arguments args
	}{
		{"clip_add", args{"asset_ids": []string{"asset_1", "asset_2", "asset_1", "asset_2"}, "in": 0.1, "out": 0.7}},
		{"clip_split", args{"clip_id": "clip_3", "at": 1.5}},
		{"clip_nest", args{"clip_id": "clip_4"}},
		{"title_add", args{"text": "Hello", "at": 2, "duration": 1}},
		{"clip_add", args{"asset_id": "asset_2", "track": "V2"}},
		{"clip_move", args{"clip_id": "clip_8", "at": 0}},
		{"clip_add", args{"asset_id": "asset_4", "loop": true}},
		{"clip_add", args{"asset_id": "asset_4", "at": 3}},
		{"clip_link", args{"clip_ids": []string{"clip_1", "clip_8"}}},
		{"transition_set", args{"clip_id": "clip_2", "kind": "wipe", "duration": 0.1}},
		{"modifier_apply_preset", args{"clip_id": "clip_1", "preset": "push_in"}},
		{"modifier_add", args{"clip_id": "clip_1", "kind": "blur"}},
		{"marker_add", args{"at": 1, "name": "Here"}},
		{"transcript_import", args{"asset_id": "asset_4", "path": words}},
		{"captions_add", nil},
		{"cue_add", args{"start": 0, "end": 1, "text": "Hello"}},
		{"timeline_duplicate", nil},
		{"asset_place_on_canvas", args{"asset_ids": []string{"asset_1", "asset_2"}}},
		{"board_create", args{"name": "Board", "card_ids": []string{"card_1"}}},
		{"generation_pick_take", args{"card_id": "card_1", "asset_id": "asset_2"}},
		{"track_add", args{"kind": "video"}},
		{"history_undo", nil},
	} {
		f.Do(step.tool, step.arguments)
	}
	f.Trial = inventory.NewTrial(t, f.Editor.Session, f.Client.Client, tool)
	f.values = map[string][]any{
		"asset_id":       {"asset_1", "asset_2", "asset_3"},
		"clip_id":        {"clip_1", "clip_2", "clip_3", "clip_6", "clip_7", "clip_8", "clip_9", "clip_10"},
		"checkpoint_id":  {"checkpoint_1"},
		"other_asset_id": {"asset_2"}, "timeline_id": {"timeline_1", "timeline_1", "timeline_3"}, "track": {"V1", "V2", "A1"},
		"job_id": {"job_1"}, "revision": {1, 5},
		"name": {"Film", "Other", "Third"}, "path": {"film.mp4", f.path, "media", testenv.Copy(t, first, f.Path("twin.mp4"))},
		"paths": {shortSource(t, 3)}, "fps": {"25"},
		"width": {128, 0.5}, "height": {72, 0.5}, "aspect": {"9:16"}, "marker_id": {"marker_1"},
		"modifier_id": {"modifier_1", "modifier_2"},
		"param":       {"scale", "radius"}, "params": {args{}, args{"radius": 0.1}}, "before": {"clip_1"}, "after": {"clip_3"},
		"to_clip_id": {"clip_2"},
		"clip_ids":   {"clip_2", "clip_7", []string{"clip_1", "clip_8"}, []string{"clip_2", "clip_7"}},
		"switches":   {args{"at": 0.3, "clip_id": "clip_1"}},
		"colour":     {"red"}, "font": {"Inter"}, "target_lufs": {-20}, "threshold_db": {-30},
		"keys": {args{"param": "scale", "time": 0.1, "value": 2}},
	}
	maps.Copy(f.values, map[string][]any{
		"captions_id": {"captions_1"}, "cue_id": {"cue_1", "captions_1/word_1"}, "line_id": {"line_1"}, "word_id": {"word_1"},
		"from": {"word_2"}, "language": {"en"},
		"break_before": {"word_3"}, "no_break_before": {"word_2"}, "encoding": {"utf-8"}, "recogniser": {"pocketsphinx"},
		"card_id": {"card_1", "card_2"}, "board_id": {"board_1"}, "take_id": {"take_1"}, "references": {[]string{"card_2"}},
		"first_frame": {"card_2"}, "last_frame": {"card_1"},
		"card_width": {200}, "card_height": {400},
	})
	if strings.HasPrefix(tool.Name, "captions_") || strings.HasPrefix(tool.Name, "transcript_") {
		f.values["path"], f.values["asset_id"] = []any{words, "out.vtt"}, []any{"asset_1", "asset_4"}
	}
	if tool.Area == filmapp.Generation && tool.Name != "generation_pick_take" {
		f.addFreeModels()
	}
	if tool.Area == filmapp.Scenes {
		f.addScene()
	}
	if tool.Name == "export_frame" {
		f.values["path"] = []any{"still.png"}
	}
	for _, name := range []string{"outline", "box", "shadow", "accent", "background", "highlight_colour"} {
		f.values[name] = f.values["colour"]
	}
	if tool.Name == "export_interchange" || tool.Name == "timeline_import" {
		f.Do("export_interchange", args{"path": "cut.otio"})
		f.values["path"] = []any{"cut.otio", "cut.fcpxml", "cut.xml", "cut.edl"}
	}
	if tool.Input.Properties["job_id"] != nil {
		f.Export("job.mp4", nil)
	}
	return f
}

// addFreeModels makes a stand-in's model of each kind free, since a made-up call has no quote.
func (f *fixture) addFreeModels() {
	free := func(model string) args { return args{"id": model, "price": args{"dollars": 0}} }
	testenv.NewServices(f.t).Install(f.Editor.Home, free("fal/nano-banana-2"), free("fal/veo-3.1-fast"), free("elevenlabs/sound-effects"))
	f.Do("voice_save", args{"name": "Ann"})
	f.Do("timeline_duplicate", nil)
	f.Do("history_undo", nil)
	f.values["model"], f.values["voice"], f.values["params"] = []any{"local/flite"}, []any{"Ann", "rms"}, []any{args{}}
	switch f.tool.Name { // few made-up arguments go together
	case "generation_estimate":
		f.values[""] = []any{args{"kind": "video", "prompt": "one", "first_frame": "asset_3"}, args{"kind": "speech", "text": "one"}}
	case "generation_start_image", "generation_start_video", "generation_start_sound":
		f.values[""] = []any{args{"prompt": "one", "card_id": "card_1"}}
	case "generation_start_speech":
		f.values[""] = []any{args{"text": "one", "voice": "Ann"}}
	}
}

// addScene is only for the tools that need one.
func (f *fixture) addScene() {
	f.Do("scene_create", args{"name": "Set"})
	f.Do("prop_add", args{"scene_id": "scene_1", "kind": "figure", "name": "Ann", "position": []int{-1, 0, 0}})
	f.Do("prop_add", args{"scene_id": "scene_1", "kind": "figure", "name": "Bo"})
	f.Do("prop_add", args{"scene_id": "scene_1", "kind": "wall", "position": []int{0, 0, -2}})
	f.Do("prop_animate", args{"prop_id": "prop_2", "time": 0.5, "position": []int{1, 0, 0}})
	f.Do("light_set", args{"scene_id": "scene_1", "name": "sun", "shadows": false})
	f.Do("shot_create", args{"scene_id": "scene_1", "end": 0.5})
	f.Do("shot_create", args{"scene_id": "scene_1", "end": 0.7})
	points, props := []any{[]int{0, 1, 3}, []int{2, 1, -1}, []float64{0.5, 0.5, 0.5}}, []any{"Ann", "prop_2", "prop_3", "none"}
	maps.Copy(f.values, map[string][]any{
		"scene_id": {"scene_1"}, "prop_id": {"prop_1", "prop_2", "prop_3"}, "shot_id": {"shot_1", "shot_2"},
		"name": {"sun", "Other"}, "lens": {24, 85}, "cone": {40},
		"position": points, "target": points, "rotation": append(points, 90), "size": append(points, 2), "sky": {"navy"},
		"ground":  {"tan", "none"},
		"subject": props, "other": props, "parent": props, "facing": props, "watches": props,
	})
}

func (f *fixture) pick(values ...any) any { return values[f.random.IntN(len(values))] }

// plausibleValue makes up a value that has a fair chance of being accepted.
func (f *fixture) plausibleValue(name string, schema *host.Schema) any {
	switch values := f.values[name]; {
	case schema.Enum != nil:
		return schema.Enum[f.random.IntN(len(schema.Enum))]
	case schema.Type == "array" && values == nil:
		return []any{f.plausibleValue(strings.TrimSuffix(name, "s"), schema.Items)}
	case values != nil:
		return f.pick(values...)
	case schema.Type == "object":
		object := args{}
		for _, field := range slices.Sorted(maps.Keys(schema.Properties)) {
			if slices.Contains(schema.Required, field) || f.random.IntN(3) == 0 {
				object[field] = f.plausibleValue(field, schema.Properties[field])
			}
		}
		return object
	case schema.Type == "number":
		return f.pick(0, 0.1, 0.3, 0.5, 0.7, 1.2, 3)
	case schema.Type == "integer":
		return f.pick(1, 2)
	case schema.Type == "boolean":
		return f.pick(true, false)
	}
	return f.pick("one", "two")
}

func TestEveryToolKeepsItsPromises(t *testing.T) {
	for _, tool := range filmtools.Inventory(new(edit.Editor)) {
		t.Run(tool.Name, func(t *testing.T) {
			testkit.Case(t)
			f := newFixture(t, tool)
			var accepted []args
			var writing args
			mustWrite := tool.Kind == host.Edit
			for tries := 0; len(accepted) < 3 || (mustWrite && writing == nil); tries++ {
				if tries == 300 && len(accepted) > 0 && !mustWrite {
					break
				} else if tries == 300 {
					t.Fatal("no made-up call had an effect; give the fixture what this tool needs")
				}
				arguments := f.plausibleValue("", tool.Input).(args)
				if ok, wrote := f.Trial.Try(arguments); wrote {
					accepted, writing = append(accepted, arguments), arguments
				} else if ok {
					accepted = append(accepted, arguments)
				}
			}

			f.TryJunk(f.random, accepted)

			if err := inventory.Reopen(t, f.Editor.Session).TakeLease(t.Context()); err != nil {
				t.Fatal(err)
			}
			before := f.Everything()
			if writing != nil {
				f.Refuses(tool.Name, writing, fault.ReadOnly, process.Machine(), "caskfilm lease take")
			} else if err := f.Trial.Call(accepted[0]); fault.Is(err, fault.ReadOnly) {
				t.Fatalf("it writes nothing, yet needs the lease: %v", err)
			}
			if f.Everything() != before {
				t.Fatal("it wrote without the lease")
			}
		})
	}
}

func TestEveryToolIsFitForRealClients(t *testing.T) {
	inventory.CheckListing(t, filmtools.Inventory(new(edit.Editor)), 512)
}
