package flow_test

import (
	"path/filepath"
	"strings"
	"testing"

	"caskfilm/e2e/flowtest"
	"caskfilm/e2e/testenv"
	"caskfilm/e2e/testkit"
	"caskfilm/engine/session"
	"caskfilm/export/destination"
	"caskfilm/flow/compositions"
	"caskfilm/flow/exports"
	"caskfilm/internal/fault"
)

func TestTheCompositionIsSetAndOutlined(t *testing.T) {
	t.Parallel()
	e := flowtest.New(t)
	e.Do("composition_set", args{"name": "Launch", "brief": "Calm.", "width": 200, "fps": 29.97, "duration": 3, "motion_blur": true})
	e.Refuses("composition_set", args{"height": 91}, fault.OutOfRange, "even")
	e.Refuses("composition_set", args{"duration": 0}, fault.OutOfRange, "one frame")
	card := e.Add("container", args{"start": 1})
	text := e.Add("text", args{"parent_id": card, "runs": []string{"Ship ", "it"}})
	e.Do("keyframe_set", args{"node_id": text, "property": "opacity", "time": 1, "value": 0})
	e.Contains(e.JSON("composition_get", nil),
		`"name":"Launch","brief":"Calm.","width":200,"height":90,"fps":"30000/1001","duration":3,"shutter_angle":180`,
		`{"id":"node_1","kind":"container","start":1,"children":1},{"id":"node_2","kind":"text","parent_id":"node_1","text":"Ship it","animated":["opacity"]}`)
	e.Contains(e.JSON("composition_get", args{"depth": 1}), `"total":1`)

	e.Do("node_duplicate", args{"node_id": text, "count": 400})
	first := testenv.Ask[compositions.Outline](e, "composition_get", nil)
	rest := testenv.Ask[compositions.Outline](e, "composition_get", args{"offset": first.NextOffset})
	if size := len(e.JSON("composition_get", nil)); size > session.MaxAnswerBytes+100 || len(first.Nodes)+len(rest.Nodes) != 402 {
		t.Errorf("the pages have %d and %d nodes, and the first %d bytes", len(first.Nodes), len(rest.Nodes), size)
	}
}

func TestNodesFollowTheTheme(t *testing.T) {
	t.Parallel()
	e := flowtest.New(t)
	e.Do("composition_set_theme", args{"colors": args{"Brand": "#f00"}, "fonts": args{"quote": "Geist Mono"}})
	box := e.Add("container", args{"size": 40, "fill": "linear-gradient(brand, brand)"})
	e.Add("text", args{"text": "a", "font": "quote", "x": 100})
	e.Do("composition_set_theme", args{"preset": "paper", "colours": args{"brand": "lime"}})
	if frame := e.Frame(0); frame.RGB(20, 20).From(testenv.RGB{0, 255, 0}) > 2 || frame.RGB(60, 80) != (testenv.RGB{0xf4, 0xef, 0xe6}) {
		t.Errorf("the box is %v on %v", frame.RGB(20, 20), frame.RGB(60, 80))
	}
	e.Refuses("composition_set_theme", args{"colours": args{"brand": ""}}, fault.InUse, "node_1")
	e.Refuses("composition_set_theme", args{"fonts": args{"quote": ""}}, fault.InUse, "node_2")
	e.Refuses("composition_set_theme", args{"colours": args{"accent": ""}}, fault.InvalidArgument, "not removed")
	e.Refuses("composition_set_theme", args{"fonts": args{"body": "Intr"}}, fault.NotFound, "Inter")
	e.Refuses("composition_set_theme", args{"preset": "neon"}, fault.NotFound, "midnight")
	e.Do("node_delete", args{"node_ids": box})
	if answer := e.JSON("composition_set_theme", args{"colours": args{"brand": ""}}); strings.Contains(answer, "brand") {
		t.Error(answer)
	}
}

func TestTheBackgroundIsAPaintOrAnImageAndSurvivesADocument(t *testing.T) {
	t.Parallel()
	e := flowtest.New(t)
	addBox(e, "box", 0, 0, 10, 10)
	image := testenv.Made(t, "backdrop.png", "-f lavfi -i color=blue:s=32x32,format=rgb24 -frames:v 1")
	asset := e.Do("library_import", args{"paths": image}).IDs[0]
	e.Do("composition_set_background", args{"asset_id": asset})
	if frame := e.Frame(0); frame.RGB(5, 5) != (testenv.RGB{255, 0, 0}) || frame.RGB(159, 89).From(testenv.RGB{0, 0, 255}) > 4 {
		t.Errorf("the box is %v on %v", frame.RGB(5, 5), frame.RGB(159, 89))
	}

	call, dir := e.Editor.DirectCall(), e.Editor.Current().Dir
	testkit.Must(0, exports.DumpTo(call, dir, destination.Destination{Path: e.Path("piece.json")}))(t)
	again := testkit.Must(exports.CreateFrom(t.Context(), call, e.Path("piece.json"), filepath.Join(e.Dir, "Again.caskflow")))(t)
	first, second := string(testkit.Must(exports.Dump(call, dir))(t)), string(testkit.Must(exports.Dump(call, again))(t))
	if e.Contains(first, `"backdrop": "node_2"`, "backdrop.png"); first != second {
		t.Errorf("%s\nis dumped again as\n%s", first, second)
	}

	e.Contains(e.JSON("composition_set_background", args{"fill": "none"}), `"removed":["node_2"]`)
	if alpha := e.Frame(0).Alpha(80, 45); alpha != 0 {
		t.Errorf("the alpha is %d", alpha)
	}
	e.Contains(e.JSON("node_set", args{"node_ids": "root", "properties": args{"fill": nil}}), `"fill":"background"`)
	e.Refuses("composition_set_background", args{}, fault.InvalidArgument, "give fill")
}

func TestMarkersNameTimes(t *testing.T) {
	t.Parallel()
	e := flowtest.New(t)
	e.Do("marker_set", args{"name": "reveal", "time": "end-0.5"})
	e.Contains(e.JSON("marker_set", args{"name": "Tease", "time": "Reveal - 1s"}),
		`[{"name":"Tease","time":0.5},{"name":"reveal","time":1.5}]`)
	e.Refuses("marker_set", args{"name": "a", "time": "revael+1"}, fault.NotFound, `the nearest is "reveal"`)
	e.Refuses("marker_set", args{"name": "a", "time": "tease-1"}, fault.OutOfRange, "from 0")
	e.Refuses("marker_set", args{"name": "bar 2", "time": 1}, fault.InvalidArgument, "reads as a time")
	e.Contains(e.JSON("marker_set", args{"name": "tease"}), `"markers":[{"name":"reveal","time":1.5}]`)
}

func TestTimeOpensAndClosesAgain(t *testing.T) {
	t.Parallel()
	e := flowtest.New(t)
	first, second := e.Add("container", args{"end": 1}), e.Add("container", args{"start": 1, "end": 1.5})
	for _, time := range []float64{0.2, 0.8, 1.2} {
		e.Do("keyframe_set", args{"node_id": "camera", "property": "zoom", "time": time, "value": 2})
	}
	e.Do("animation_apply_preset", args{"node_ids": second, "preset": "fade_in", "at": 1})
	e.Do("marker_set", args{"name": "two", "time": 1})
	before := documentOf(e.State())
	e.Contains(e.JSON("composition_shift_time", args{"at": "two", "by": 2}), `"duration":4`, `"time":3`, `"start":3,"end":3.5`, `"at":3`)
	keys := e.State().Node("camera").Tracks["zoom"]
	if keys[1].Time.Decimal() != "0.8" || keys[2].Time.Decimal() != "3.2" || e.State().Node(first).End.Decimal() != "1" {
		t.Errorf("the keys are %v", keys)
	}
	if e.Do("composition_shift_time", args{"at": 3, "by": -2}); documentOf(e.State()) != before {
		t.Errorf("%s\nhas become\n%s", before, documentOf(e.State()))
	}
	e.Contains(e.JSON("composition_shift_time", args{"at": 1, "by": -0.5}), "camera has lost 1 keyframes")
	e.Refuses("composition_shift_time", args{"at": 0.7, "by": -0.6}, fault.InvalidArgument, "no time left")
}

func TestADocumentWithAMissingFontIsRefused(t *testing.T) {
	t.Parallel()
	e := flowtest.Closed(t)
	for part, says := range map[string]string{
		`"theme": {"fonts": {"body": "Nope"}}`:                                                 "the theme's font body",
		`"nodes": [{"kind": "text", "properties": {"runs": [{"text": "a", "font": "Nope"}]}}]`: "node_1",
	} {
		path := testkit.Write(t, e.Path("piece.json"), `{"caskflow": 1, `+part+`}`)
		_, err := exports.CreateFrom(t.Context(), e.Editor.DirectCall(), path, e.Path("New.caskflow"))
		if !fault.Is(err, fault.NotFound) || !strings.Contains(err.Error(), says) {
			t.Errorf("%s: got %v", part, err)
		}
	}
}

func TestAColourThatAPresetComesFromIsInUse(t *testing.T) {
	t.Parallel()
	e := flowtest.New(t)
	e.Do("composition_set_theme", args{"colours": args{"brand": "red"}})
	e.Do("animation_apply_preset", args{"node_ids": addBox(e, "box", 0, 0, 9, 9), "from": args{"fill": "brand"}})
	e.Refuses("composition_set_theme", args{"colours": args{"brand": ""}}, fault.InUse, "node_1")
}

func TestAFilmCanEndOnABar(t *testing.T) {
	t.Parallel()
	e := flowtest.New(t)
	e.Do("audio_set_tempo", args{"bpm": 120})
	e.Do("composition_set", args{"duration": "bar 3"})
	e.Contains(e.JSON("composition_get", nil), `"duration":4`)
}
