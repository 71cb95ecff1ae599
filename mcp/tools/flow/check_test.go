package flow_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"caskfilm/e2e/flowtest"
	"caskfilm/e2e/testenv"
	"caskfilm/e2e/testkit"
	"caskfilm/engine/project"
	"caskfilm/flow"
	"caskfilm/flow/checks"
	"caskfilm/flow/property"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
)

// runScript makes a call for each line, which is a tool's name and its arguments.
func runScript(e *flowtest.Env, script string) {
	e.T.Helper()
	for line := range strings.Lines(strings.TrimSpace(script)) {
		tool, text, _ := strings.Cut(strings.TrimSpace(line), " ")
		var arguments args
		testkit.Must(0, json.Unmarshal([]byte(text), &arguments))(e.T)
		e.JSON(tool, arguments)
	}
}

// buildPiece makes one of the well-made films in testdata.
func buildPiece(t *testing.T, name string) *flowtest.Env {
	e := warmProject(t, args{"width": 1920, "height": 1080, "fps": 30})
	if name == "story" {
		// The photograph is a pale sky over dark ground.
		photo := testenv.Made(t, "horizon.jpg", "-f lavfi -i color=0xcfe4ff:s=180x160,pad=180:320:0:0:0x203018 -frames:v 1")
		clip := testenv.Made(t, "two_seconds.mp4", "-f lavfi -i testsrc=s=64x64:r=10:d=2 -pix_fmt yuv420p")
		e.JSON("library_import", args{"paths": []string{photo, clip}})
	}
	runScript(e, string(testkit.Must(os.ReadFile("testdata/pieces/"+name+".txt"))(t)))
	return e
}

func check(e *flowtest.Env, page args) checks.Result {
	e.T.Helper()
	return testenv.Ask[checks.Result](e, "composition_check", page)
}

func listFindings(result checks.Result) (list string) {
	for _, f := range result.Findings {
		list += fmt.Sprintf("\n  %s %s at %v: %s Fix: %s", f.Severity, f.Kind, f.At.Ticks(), f.Message, f.Fix)
	}
	return list
}

func TestEachFaultIsFoundOnceAndItsRemedyMendsIt(t *testing.T) {
	t.Parallel()
	for piece, faults := range pieceFaults {
		t.Run(piece, func(t *testing.T) {
			t.Parallel()
			e := buildPiece(t, piece)
			if result := check(e, nil); !result.OK || result.Total > 0 || result.Unchecked != nil {
				t.Fatalf("the piece is not clean: %v%s", result.Unchecked, listFindings(result))
			}
			e.JSON("checkpoint_create", args{"name": "Clean"})
			tried := map[string]bool{}
			for _, broken := range faults {
				if tried[broken.kind] && testing.Short() {
					continue
				}
				tried[broken.kind] = true
				e.JSON("checkpoint_restore", args{"checkpoint_id": "checkpoint_1"})
				runScript(e, broken.script)
				expectFinding(t, e, broken)
			}
		})
	}
}

func expectFinding(t *testing.T, e *flowtest.Env, broken pieceFault) {
	result := check(e, nil)
	if result.Total != 1 {
		t.Errorf("%s\ngave %d findings, want one %s:%s", broken.script, result.Total, broken.kind, listFindings(result))
		return
	}
	f := result.Findings[0]
	if string(f.Kind) != broken.kind || !strings.Contains(f.Message, broken.says) || !strings.HasPrefix(f.Fix, f.Tool+" ") {
		t.Errorf("%s\nwant %s, saying %q:%s", broken.script, broken.kind, broken.says, listFindings(result))
	}
	if result.OK != (f.Severity == checks.Note) || f.At < f.Start || f.At > f.End {
		t.Errorf("%s\ngave ok %v with %+v", broken.script, result.OK, f)
	}
	if (f.Arguments == nil) != broken.onlyAdvice {
		t.Errorf("%s\nhas the arguments %v", broken.script, f.Arguments)
	}
	if f.Arguments == nil {
		return
	}
	e.JSON(f.Tool, args(f.Arguments))
	for _, left := range check(e, nil).Findings {
		if left.Kind == f.Kind && left.Node == f.Node {
			t.Errorf("%s\nis not mended by %s: %s", broken.script, f.Fix, left.Message)
		}
	}
}

func TestTheCheckReadsChartsAndCode(t *testing.T) {
	t.Parallel()
	e := warmProject(t, args{"width": 1080, "height": 1920})
	runScript(e, `node_add_chart {"kind": "bar", "data": {"January": 3, "February": 5}, "place": "centre"}
		node_add_code {"code": "render(scene)", "x": 100, "y": 100}`)
	if result := check(e, nil); result.Total > 0 {
		t.Fatalf("they are not clean:%s", listFindings(result))
	}
	e.JSON("checkpoint_create", args{"name": "Clean"})
	for _, broken := range []pieceFault{
		{kind: "text_too_small", onlyAdvice: true, script: `node_add_code {"place": "bottom", "code": "` + strings.Repeat("wide ", 30) + `"}`},
		{kind: "text_too_small", onlyAdvice: true, script: `node_set {"node_ids": ["node_1"], "properties": {"scale": 0.4}}`},
		{kind: "text_overflow", says: "right of the frame", script: `node_set {"node_ids": ["node_2"], "properties": {"x": 900}}`},
		{kind: "text_overflow", says: "left of the frame", script: `node_add_chart {"kind": "bar", "data": [3, 5], "x": -200, "y": 1500, "height": 300}`},
		{kind: "text_low_contrast", says: "node_1", script: `node_set {"node_ids": ["node_1"], "properties": {"text_colour": "surface"}}`},
		{kind: "text_low_contrast", onlyAdvice: true, script: `node_set {"node_ids": ["node_2"], "properties": {"theme": "light", "fill": "none"}}`},
		{kind: "missing_glyphs", onlyAdvice: true, script: `node_set {"node_ids": ["node_2"], "properties": {"code": "a = \udbff\udffd"}}`},
		{kind: "missing_glyphs", onlyAdvice: true, script: `node_set {"node_ids": ["node_1"], "properties": {"title": "\udbff\udffd"}}`},
	} {
		e.JSON("checkpoint_restore", args{"checkpoint_id": "checkpoint_1"})
		runScript(e, broken.script)
		expectFinding(t, e, broken)
	}
}

func TestTheCheckFindsFilesThatAreGone(t *testing.T) {
	t.Parallel()
	e := warmProject(t, nil)
	for name, source := range map[string]string{"logo.png": redImage(t), "tone.wav": toneFile(t)} {
		testkit.Must(0, os.WriteFile(e.Path(name), testkit.Must(os.ReadFile(source))(t), 0o600))(t)
	}
	runScript(e, `
		library_import {"paths": ["logo.png"]}
		node_add_image {"asset_id": "asset_1", "place": "centre"}
		node_add_image {"asset_id": "asset_1", "place": "left"}
		audio_add {"path": "tone.wav"}`)
	if result := check(e, nil); result.Total != 0 {
		t.Fatal(listFindings(result))
	}
	testkit.Must(0, os.Remove(e.Path("logo.png")))(t)
	testkit.Must(0, os.Remove(e.Path("tone.wav")))(t)
	result := check(e, nil)
	if result.OK || result.Total != 2 {
		t.Fatal(listFindings(result))
	}
	e.Contains(listFindings(result), "offline_media", "logo.png is missing", "tone.wav is missing", "replace asset_1")
}

func TestFindingsComeGravestFirstAndInPages(t *testing.T) {
	t.Parallel()
	flowtest.Closed(t).Refuses("composition_check", nil, fault.NoProject)
	e := flowtest.New(t)
	e.Contains(listFindings(check(e, nil)), "error empty_frame", "Nothing is ever")
	runScript(e, `
		node_add_text {"name": "lost", "text": "Lost", "x": 500, "font_size": 10}
		node_duplicate {"node_id": "lost", "count": 119, "offset_y": 20}
		node_add_text {"text": "Wide words", "x": 100, "y": 30, "width": 200, "font_size": 20}`)
	first := check(e, nil)
	if first.Total != 121 || first.NextOffset == 0 || first.Findings[0].Kind != "text_overflow" {
		t.Fatalf("%d findings, the next at %d, the first %+v", first.Total, first.NextOffset, first.Findings[0])
	}
	if rest := check(e, args{"offset": first.NextOffset}); rest.NextOffset != 0 || len(first.Findings)+len(rest.Findings) != 121 {
		t.Errorf("the pages have %d and %d", len(first.Findings), len(rest.Findings))
	}
}

func TestTheCheckFindsAFontThatThisMachineLacks(t *testing.T) {
	t.Parallel()
	e := flowtest.New(t)
	title := e.Add("text", args{"text": "Hello", "place": "centre", "font_size": 20})
	// The tools refuse such a font, so it comes as it would with a project from elsewhere.
	testkit.Must(e.Editor.Current().Commit(t.Context(), project.Origin{}, func(draft *flow.State) error {
		node, _ := draft.Nodes.Get(title)
		node.Values = node.Values.With(property.Values{"font": property.Text("Nowhere Grotesk")})
		draft.Nodes.Put(title, node)
		return nil
	}))(t)
	e.Contains(listFindings(check(e, nil)), "error missing_font", "Nowhere Grotesk")
}

func TestTheCheckAnswersTheSameForAnyHeapOfNodes(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(1, 2))
	choices := map[string][]any{
		"x": {-1e6, -30, 40, 150}, "y": {-20, 10, 60}, "width": {0, 8, 100, "fill", 1e5}, "height": {0, 5, 40, "100%"},
		"scale": {0, -1, 0.001, 900}, "rotation": {30, 90}, "opacity": {0, 0.3, 1}, "fill": {"none", "red", "linear-gradient(red, #00f0)"},
		"visible": {false}, "fixed": {true}, "start": {0.45, 5}, "blur": {3}, "place": {"centre", "top_left"},
	}
	kinds := []struct {
		name string
		own  args
	}{
		{"container", args{"clip": true}}, {"container", args{"layout": "row"}}, {"container", args{"device": "phone"}},
		{"text", args{"text": "Some words", "font_size": 12}}, {"text", args{"text": " \n"}},
		{"text", args{"text": "שלום 你好", "font_size": 1}}, {"icon", args{"icon": "zap"}}, {"path", args{"d": "M0 9H90"}},
	}
	for round := range 2 {
		e := flowtest.New(t)
		parents, nodes := []id.Node{"root"}, []id.Node{"root"}
		for range 12 {
			kind := kinds[random.IntN(len(kinds))]
			properties := maps.Clone(kind.own)
			for _, name := range slices.Sorted(maps.Keys(choices)) {
				if random.IntN(5) == 0 {
					properties[name] = choices[name][random.IntN(len(choices[name]))]
				}
			}
			node := e.Add(kind.name, args{"parent_id": parents[random.IntN(len(parents))], "properties": properties})
			if nodes = append(nodes, node); kind.name == "container" {
				parents = append(parents, node)
			}
		}
		pick := func() id.Node { return nodes[1+random.IntN(len(nodes)-1)] }
		e.Add("pointer", nil)
		e.Do("pointer_perform", args{"to": pick(), "action": "click", "at": 0})
		e.Do("animation_apply_preset", args{"node_id": pick(), "preset": "wipe_in", "at": 1.8})
		e.Try("node_set_mask", args{"node_id": pick(), "mask_id": pick()}) // some pairs are refused
		if first, second := e.JSON("composition_check", nil), e.JSON("composition_check", nil); first != second {
			t.Errorf("round %d gave\n%s\nand then\n%s", round, first, second)
		}
	}
}
