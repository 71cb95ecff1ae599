package flow_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"caskfilm/e2e/flowtest"
	"caskfilm/e2e/inventory"
	"caskfilm/e2e/testenv"
	"caskfilm/engine/session"
	"caskfilm/flow/edit"
	"caskfilm/flow/nodes"
	"caskfilm/flow/property"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
)

// restingBox returns x, y, width and height.
func restingBox(e *flowtest.Env, node id.Node) [4]float64 {
	e.T.Helper()
	box := testenv.Ask[nodes.Measurements](e, "node_measure", args{"node_ids": node}).Nodes[0].Box
	return [4]float64{box.X, box.Y, box.Width, box.Height}
}

func wantBox(e *flowtest.Env, node id.Node, want [4]float64) {
	e.T.Helper()
	got := restingBox(e, node)
	if !slices.EqualFunc(got[:], want[:], func(a, b float64) bool { return math.Abs(a-b) < 0.03 }) {
		e.T.Fatalf("%s is at %v, want %v", node, got, want)
	}
}

func addBox(e *flowtest.Env, name string, x, y, width, height float64) id.Node {
	e.T.Helper()
	return e.Add("container", args{"name": name, "x": x, "y": y, "width": width, "height": height, "fill": "red"})
}

func TestAddingTakesPropertiesAsArgumentsAndAnswersWithTheBox(t *testing.T) {
	t.Parallel()
	e := flowtest.New(t)
	e.Do("marker_set", args{"name": "scene-2", "time": 1})
	card := e.Do("node_add_container", args{
		"name": "card", "place": "center", "size": []int{100, 40}, "layout": args{"mode": "row", "gap": 4}, "padding": []int{5, 10},
		"shadow": "0 2px 8px rgb(0 0 0 / 50%)", "start": "scene-2 - 0.25", "end": "end", "properties": args{"borderRadius": "6"}, "x": nil,
	})
	if *card.Box != (edit.Box{X: 30, Y: 25, Width: 100, Height: 40}) || len(card.Added) != 1 || len(card.Changed) != 0 {
		t.Fatalf("the card is at %v, with %s", card.Box, card.Changed)
	}
	e.Contains(string(card.Added[0]), `"start":0.75,"end":2`, `"corner_radius":6`, `"gap":4`, `"layout":"row"`, `"padding":"5 10"`,
		`"shadow_blur":8`, `"shadow_colour":"rgb(0 0 0 / 50%)"`)
	wantBox(e, e.Add("icon", args{"parent_id": "card", "icon": "zap", "size": 30}), [4]float64{40, 30, 30, 30})
	wantBox(e, e.Add("container", args{"parent_id": card.ID, "width": "fill"}), [4]float64{74, 30, 46, 30})
	wantBox(e, e.Add("path", args{"d": "M10 20h30v5z", "before": "card"}), [4]float64{10, 20, 30, 5})
	e.Contains(e.JSON("node_add_text", args{"value": 1200, "width": "", "place": ""}), `"number":"0,0"`)
	e.Contains(e.JSON("node_add_pointer", args{"style": "I-beam"}), `"style":"i_beam"`)
	e.Contains(e.JSON("node_get", args{"node_id": "root"}), `"children":["node_4","node_1","node_5","node_6"]`)
}

func TestAContainerIsAddedWithAllThatIsInIt(t *testing.T) {
	e := flowtest.New(t)
	row := e.Add("container", args{"layout": "row", "gap": 2, "children": []args{
		{"icon": "zap", "size": 10},
		{"padding": 1, "children": []args{{"name": "dot", "shape": "ellipse", "size": 4}, {"shape": "star", "size": 6}}},
		{"text": "", "width": 20, "height": 10},
		{"type": "pointer"},
		{"kind": "line", "values": []int{3, 5}, "number": "0%", "absolute": true},
	}})
	wantBox(e, row, [4]float64{0, 0, 42, 10})
	wantBox(e, "dot", [4]float64{13, 1, 4, 4})
	var kinds []property.Kind
	for node := range e.State().Subtree(row) {
		kinds = append(kinds, node.Kind)
	}
	want := []property.Kind{"container", "icon", "container", "container", "path", "text", "pointer", "chart"}
	if !slices.Equal(kinds, want) {
		t.Errorf("it made %v, want %v", kinds, want)
	}

	deep := args{}
	for range 30 {
		deep = args{"children": []args{deep}}
	}
	holding := func(child args) args { return args{"children": []args{{}, child}} }
	misspelled := holding(holding(args{"text": "Hi", "fill": "blu"}))
	e.Refuses("node_add_container", misspelled, fault.InvalidArgument, "children[1]: children[1]: ")
	e.Refuses("node_add_container", holding(args{"kind": "camera"}), fault.InvalidArgument, "pointer")
	e.Refuses("node_add_container", holding(args{"children": "Hi"}), fault.InvalidArgument, "list of objects")
	e.Refuses("node_add_container", holding(args{"text": "Hi", "children": []args{{}}}), fault.InvalidArgument, "container")
	e.Refuses("node_add_container", deep, fault.OutOfRange, "20 deep")
}

func TestBadNodesAreRefusedWithWhatWouldWork(t *testing.T) {
	t.Parallel()
	e := flowtest.New(t)
	text := e.Add("text", args{"text": "a"})
	before := e.State()
	e.Refuses("node_add_text", args{"text": "a", "font_sise": 3}, fault.InvalidArgument, "the nearest is font_size")
	e.Refuses("node_add_text", args{"text": "a", "animation": "fade_in"}, fault.InvalidArgument, "animation_apply_preset")
	e.Refuses("node_add_image", args{"path": "logo.png"}, fault.InvalidArgument, "library_import")
	e.Refuses("node_add_text", args{"text": "a", "font": "Intr"}, fault.NotFound, "Inter")
	e.Refuses("node_add_text", args{"runs": []args{{"text": "a", "font": "Intr"}}}, fault.NotFound, "Inter")
	e.Refuses("node_add_text", args{"text": "a", "runs": []string{"b"}}, fault.InvalidArgument, "not both")
	e.Refuses("node_add_text", args{}, fault.InvalidArgument, "give text")
	e.Refuses("node_add_text", args{"text": "a", "parent_id": text}, fault.InvalidArgument, "only a container has children")
	e.Refuses("node_add_text", args{"text": "a", "start": 2, "end": 1}, fault.OutOfRange, "never show")
	e.Refuses("node_add_text", args{"text": "a", "start": "beat 2"}, fault.InvalidArgument, "audio_set_tempo")
	e.Refuses("node_add_icon", args{"icon": "roket"}, fault.NotFound, "rocket")
	e.Refuses("node_add_image", args{"asset_id": "asset_4"}, fault.NotFound, "asset_4")
	e.Refuses("node_add_path", args{"d": "M0 0 L5 5 X"}, fault.InvalidArgument, "d: ", "X")
	e.Refuses("node_add_container", args{"shadow": "huge"}, fault.InvalidArgument, "small, soft, large")
	e.Refuses("node_set", args{"node_ids": "root", "properties": args{"width": 3}}, fault.InvalidArgument, "composition_set")
	e.Refuses("node_set", args{"node_ids": "node_11", "properties": args{"x": 3}}, fault.NotFound, "the nearest is node_1")
	e.Refuses("node_set", args{"node_ids": text, "properties": args{"opacity": 2}}, fault.OutOfRange, "from 0 to 1")
	e.Refuses("node_set_layout", args{"node_id": text, "layout": "row"}, fault.InvalidArgument, "container")
	e.Refuses("node_set_effects", args{"node_id": text, "blur": 1e6}, fault.OutOfRange, "1000")
	e.Refuses("node_measure", args{"node_ids": "camera"}, fault.InvalidArgument, "camera_get")
	e.Refuses("node_find", args{"point": "here"}, fault.InvalidArgument, "960, 540")
	if e.State() != before {
		t.Error("a refusal changed the project")
	}
}

func TestSettingChangesOnlyWhatIsGiven(t *testing.T) {
	t.Parallel()
	e := flowtest.New(t)
	text := e.Add("text", args{"runs": []string{"a", "b"}, "x": 5, "opacity": 0.5, "end": 1})
	e.Do("keyframe_set", args{"node_id": text, "property": "x", "time": 0, "value": 10, "easing": "linear"})
	e.Do("keyframe_set", args{"node_id": text, "property": "x", "time": 1, "value": 20})
	set := e.Do("node_set", args{"node_ids": text, "properties": args{"text": "c", "x": 7, "opacity": nil, "end": nil, "name": "Title"}})
	e.Contains(string(set.Changed[0]), `"name":"Title","properties":{"text":"c","x":7},"keyframes":{"x":2}`)
	e.Contains(strings.Join(set.Warnings, ""), "2 keyframes on x, which override")
	e.Contains(e.JSON("node_get", args{"node_id": "title", "at": 0.5}), `"x":15}`, `"resting":{"x":7}`, `"box":{"x":15,`)
	e.Contains(e.JSON("node_set_effects", args{"node_id": text, "glow": "accent", "shadow": args{"color": "red", "y": 3}}),
		`"glow_blur":40,"glow_colour":"accent","shadow_colour":"red","shadow_y":3`)
	e.Contains(e.JSON("node_set_effects", args{"node_id": text, "glow": false, "shadow": "none"}), `"properties":{"text":"c","x":7}`)
	e.Contains(e.JSON("node_get", args{"node_id": "camera", "at": 0}), `"kind":"camera"`)
}

func TestALayoutTakesItsChildrenAndLeavesThemWhereTheyStand(t *testing.T) {
	t.Parallel()
	e := flowtest.New(t)
	row := e.Add("container", args{"x": 10, "y": 10})
	e.Add("container", args{"parent_id": row, "size": 10, "x": 70, "y": 30})
	second := e.Add("container", args{"parent_id": row, "size": 20, "place": "bottom"})
	e.Do("node_set_layout", args{"node_id": row, "layout": "row", "gap": 5, "padding": 2})
	wantBox(e, second, [4]float64{27, 12, 20, 20})
	e.Do("node_set_layout", args{"node_id": row, "layout": "free"})
	wantBox(e, second, [4]float64{27, 12, 20, 20})
	wantBox(e, row, [4]float64{10, 10, 39, 24})
}

func TestFindingAndMeasuring(t *testing.T) {
	t.Parallel()
	e := flowtest.New(t)
	addBox(e, "Back", 0, 0, 100, 80)
	e.Add("text", args{"text": "Straße\nfast", "font_size": 20, "start": 1})
	e.Add("path", args{"d": "M100 0h30v40", "scale": 2})
	for want, query := range map[string]args{
		"[node_1]": {"name": "BACK"}, "[node_2]": {"text": "STRASSE fast"}, "[node_3]": {"kind": "path"}, "[]": {"query": "slow"},
		"[node_2 node_1]": {"point": []int{5, 5}, "at": 1}, "[node_1 node_3]": {"at": 0},
	} {
		var found []id.Node
		for _, node := range testenv.Ask[nodes.Found](e, "node_find", query).Nodes {
			found = append(found, node.ID)
		}
		if fmt.Sprint(found) != want {
			t.Errorf("%v finds %v, want %s", query, found, want)
		}
	}
	e.Do("camera_add", args{"zoom": 2})
	e.Contains(e.JSON("node_measure", args{"node_ids": []string{"node_1", "node_2", "node_3"}, "at": 0}),
		`"screen":{"x":-80,"y":-45,"width":200,"height":160}`, `"shows":false`, `{"text":"fast","width":`,
		`"box":{"x":85,"y":-20,"width":60,"height":80}`, `"width":30,"height":40,"shows":true,"opacity":1,"length":70`)
}

func TestTheCatalogueHasEveryPropertyAndFitsInAnAnswer(t *testing.T) {
	t.Parallel()
	e := flowtest.New(t)
	if whole := e.JSON("node_catalog", nil); len(whole) > session.MaxAnswerBytes {
		t.Errorf("it has %d bytes", len(whole))
	}
	for _, kind := range property.Kinds() {
		catalog := testenv.Ask[nodes.Catalog](e, "node_catalog", args{"kind": kind})
		if got := len(catalog.Common) + len(catalog.Kinds[0].Properties); got != len(kind.Properties()) {
			t.Errorf("it has %d of the %d properties of %s", got, len(kind.Properties()), kind)
		}
	}
}

func TestThePropertyReferenceIsCurrent(t *testing.T) {
	var page strings.Builder
	page.WriteString("# Properties\n\nThis page is made from the code, as `node_catalog` is. [Nodes](nodes.md) says how to set them.\n")
	table := func(title, doc string, properties []nodes.PropertyEntry) {
		fmt.Fprintf(&page, "\n## %s\n\n%s\n\n| Name | Takes | Default | Keyframes | |\n|---|---|---|---|---|\n", title, doc)
		for _, p := range properties {
			takes := strings.TrimSuffix(fmt.Sprintf("%s, %s", p.Type, p.Unit), ", ")
			if len(p.Choices) > 0 {
				takes = strings.Join(p.Choices, ", ")
			} else if p.Min != nil && p.Max != nil {
				takes += fmt.Sprintf(", %s to %s", property.Number(*p.Min), property.Number(*p.Max))
			}
			fmt.Fprintf(&page, "| `%s` | %s | %s | %s | %s |\n",
				p.Name, takes, p.Default, map[bool]string{true: "yes"}[p.Animatable], p.Doc)
		}
	}
	catalog := nodes.ListCatalog(nodes.CatalogArg{})
	table("Every node in the tree", "All kinds but the camera have these.", catalog.Common)
	for _, kind := range catalog.Kinds {
		if len(kind.Shared) > 0 {
			quoted := func(name property.Name) string { return "`" + string(name) + "`" }
			kind.Doc += " As above, it has " + fault.List(kind.Shared, len(kind.Shared), quoted) + "."
		}
		table(string(kind.Kind), kind.Doc, kind.Properties)
	}
	inventory.CheckPage(t, "../../../docs/flow/properties.md", page.String())
}

func TestACountersNumberMayBeItsValue(t *testing.T) {
	t.Parallel()
	e := flowtest.New(t)
	for shown, given := range map[string]args{
		"1,200.25": {"number": 1200.25},
		"$100":     {"number": 100, "format": "$0"},
		"5.0":      {"number": args{"value": 5, "format": "0.0"}},
		"3":        {"number": 0, "value": 3},
	} {
		e.Contains(e.JSON("node_measure", args{"node_ids": e.Add("text", given)}), `"text":"`+shown+`"`)
	}
}

func TestWhatCouldNotBeSeenIsSaid(t *testing.T) {
	t.Parallel()
	e := flowtest.New(t)
	text := e.Add("text", args{"text": "a", "font_size": 20})
	key := func(name string) args { return args{"node_id": text, "property": name, "time": 0, "value": 41} }
	e.Contains(e.JSON("keyframe_set", key("value")), "change nothing while node_1 has no number")
	e.Refuses("keyframe_set", key("stroke_width"), fault.OutOfRange, "twice its font_size")
	e.Refuses("node_add_icon", args{"icon": "zap", "stroke_width": 100}, fault.OutOfRange, "grid of 24")
	e.Refuses("camera_apply_move", args{"move": "frame", "node_id": text, "padding": 45}, fault.OutOfRange, "less than 45")
	e.Refuses("node_add_path", args{"shape": "circle"}, fault.InvalidArgument, "node_add_container")
}

func TestAMaskCanBeUngroupedAlongWithOthers(t *testing.T) {
	t.Parallel()
	e := flowtest.New(t)
	mask, group := e.Add("container", args{"width": 20, "height": 20, "fill": "#fff"}), e.Add("container", args{})
	e.Add("text", args{"parent_id": group, "text": "Masked", "mask_id": mask})
	e.Contains(e.JSON("node_delete", args{"node_ids": []id.Node{mask, group}, "keep_children": true}), "has lost its mask")
}
