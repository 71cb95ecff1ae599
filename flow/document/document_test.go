package document

import (
	"context"
	"reflect"
	"strings"
	"testing"

	"caskfilm/engine/jobs"
	"caskfilm/flow"
	"caskfilm/flow/model"
	"caskfilm/flow/property"
	"caskfilm/library"
	"caskfilm/media/anim"
	"caskfilm/media/stabilise"
)

// handWritten has no media, so it needs no prober.
const handWritten = `{
  "caskflow": 1, // as a person might write it
  "format": {"width": 640, "height": 360},
  "theme": {"colors": {"accent": "tomato", "brand": "#123"}},
  "markers": [{"name": "late", "time": 2}, {"name": "early", "time": 0.1}],
  "root": {"properties": {"gap": 1}}, "camera": {"keyframes": {"zoom": [{"time": 0, "value": 1, "easing": "Ease_In"}, {"time": 1, "value": "2"}]}},
  "nodes": [
    {"kind": "container", "end": 3, "properties": {"layout": "row", "padding": [8, 16,], "color": "brand", "mask_id": "node_7"},
      "children": [{"kind": "text", "properties": {"runs": [{"text": "<b>", "weight": "bold"}]}, "animations": [{"preset": "fade_in", "at": 1}]}]},
    {"id": "node_7", "kind": "path", "properties": {"d": "M0 0h9v9z"}},
  ],
}`

func build(text string) (*flow.State, error) {
	d, err := parse([]byte(text))
	if err != nil || len(d.Assets) > 0 {
		return nil, err
	}
	return d.Build(context.Background(), nil, "")
}

func rewritten(t *testing.T, state *flow.State) string {
	t.Helper()
	text := string(Of(state, "").Text(""))
	again, err := build(text)
	if err != nil {
		t.Fatalf("%v in\n%s", err, text)
	}
	if second := string(Of(again, "").Text("")); second != text {
		t.Fatalf("%s\nis written again as\n%s", text, second)
	}
	return text
}

func TestAHandWrittenDocumentIsCompleted(t *testing.T) {
	state, err := build(handWritten)
	if err != nil {
		t.Fatal(err)
	}
	text := rewritten(t, state)
	for _, part := range []string{
		`"rate": "30"`, `"accent": "#ff6347"`, `"surface"`, `"id": "node_8"`, `"fill": "brand"`,
		`"padding": "8 16"`, `"fill": "background"`,
		`"runs": [{"font_weight":700,"text":"<b>"}]`, `"id": "animation_1"`, `"duration": 0.5`,
		`"easing": "ease_in"`, `{"time": 1, "value": 2}`,
	} {
		if !strings.Contains(text, part) {
			t.Errorf("%s is not in\n%s", part, text)
		}
	}
	if first := state.Composition().Markers[0]; first.Name != "early" {
		t.Errorf("the first marker is %v", first)
	}
}

func TestErrorsGiveThePath(t *testing.T) {
	for _, c := range []struct{ old, new, says string }{
		{`"weight": "bold"`, `"wieght": 1`, `nodes[0].children[0].properties: runs[0]: text nodes have no property "wieght"`},
		{`"value": "2"`, `"value": 0`, "camera.keyframes.zoom[1]: zoom is 0"},
		{`"kind": "path"`, `"kind": "video"`, "line 10: nodes[1].kind: it cannot be"},
		{`"preset": "fade_in"`, `"preset": "explode"`, `nodes[0].children[0]: there is no preset "explode"`},
		{`"at": 1`, `"from": {"fill": "zzz"}`, `children[0].animations[0]: fill: "zzz" is not a colour`},
		{`"mask_id": "node_7"`, `"mask_id": "node_70"`, "nodes[0]: there is no node"},
		{`"d": "M0 0h9v9z"`, `"mask_id": "node_7"`, "cycle"},
		{`"kind": "container"`, `"id": "node_7", "kind": "container"`, "node_7 is already the id"},
		{`"end": 3`, `"start": 4, "end": 3`, "nodes[0]: it would never show"},
		{`"time": 1, "value"`, `"time": 0, "value"`, "is not after the one before"},
		{`"width": 640`, `"width": 641`, "even numbers"},
		{`"nodes"`, `"sounds": [{"asset": "asset_1"}], "nodes"`, `there is no asset "asset_1"`},
		{`"caskflow"`, `"caskfilm"`, "not a caskflow document"},
	} {
		if _, err := build(strings.Replace(handWritten, c.old, c.new, 1)); err == nil || !strings.Contains(err.Error(), c.says) {
			t.Errorf("%s: got %v, want %q", c.new, err, c.says)
		}
	}
}

func TestTheDeepestTreeIsReadBack(t *testing.T) {
	state, err := flow.Assemble(model.NewComposition(), func(draft *flow.State) (err error) {
		for parent, depth := model.Root, 0; depth < flow.MaxDepth && err == nil; depth++ {
			keys := model.Tracks{"x": {{Value: property.Number(1)}}}
			parent, err = draft.Add(model.Node{Kind: property.ContainerKind, Parent: parent, Tracks: keys})
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	rewritten(t, state)
}

func TestEveryStoredFieldCanBeReadAndChecked(t *testing.T) {
	for _, fault := range dialect.Audit(reflect.TypeFor[Document](),
		reflect.TypeFor[string](), reflect.TypeFor[jobs.ID](), reflect.TypeFor[library.Converter](), reflect.TypeFor[library.Content](),
		reflect.TypeFor[stabilise.Packed](), // which only Film reads
		reflect.TypeFor[property.Name](), reflect.TypeFor[property.Font](), reflect.TypeFor[anim.Easing](),
		reflect.TypeFor[model.OperationKind](), reflect.TypeFor[model.Direction](),
		reflect.TypeFor[model.TextUnit](), reflect.TypeFor[model.Order](),
	) {
		t.Error(fault)
	}
	const placed = 5 // the composition, assets, nodes, sounds and takes
	if state, _ := flow.Assemble(model.NewComposition(), nil); len(state.Collections()) != placed {
		t.Error("the state has a table that a document has no place for")
	}
}

func FuzzDocument(f *testing.F) {
	f.Add(handWritten)
	f.Fuzz(func(t *testing.T, text string) {
		if state, err := build(text); err == nil && state != nil {
			rewritten(t, state)
		}
	})
}
