package flow_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"caskfilm/e2e/flowtest"
	"caskfilm/e2e/testkit"
	"caskfilm/flow"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/media/vector"
)

func wantChildren(e *flowtest.Env, parent id.Node, want string) {
	e.T.Helper()
	if got := fmt.Sprint(e.State().Node(parent).Children); got != want {
		e.T.Fatalf("%s has %s, want %s", parent, got, want)
	}
}

func TestAReparentedNodeKeepsItsPlace(t *testing.T) {
	t.Parallel()
	e := flowtest.New(t)
	node := e.Add("container", args{"place": "bottom_right", "x": -10, "width": "25%", "height": 10, "rotation": 10, "fill": "red"})
	e.Do("animation_apply_preset", args{"node_ids": node, "preset": "pop_in", "at": 0})
	was := restingBox(e, node)
	for _, properties := range []args{
		{"x": 30, "y": 20, "size": 50, "padding": 7},
		{"x": 30, "size": 50, "rotation": 30, "scale": 2},
		{"size": 50, "scale_x": -1, "rotation": 15},
		{"place": "centre", "fill": "blue", "padding": 5},
		{"scale": 0.5, "rotation": 90},
		{"device": "window", "size": 80},
	} {
		parent := e.Add("container", properties)
		e.Do("node_reparent", args{"node_ids": node, "parent_id": parent})
		wantChildren(e, parent, "[node_1]")
		wantBox(e, node, was)
	}
	e.Do("node_reparent", args{"node_ids": node, "before": "node_2"})
	wantBox(e, node, was)
	wantChildren(e, "root", "[node_1 node_2 node_3 node_4 node_5 node_6 node_7]")
	e.Contains(e.JSON("node_reparent", args{"node_ids": []string{"node_2", "node_1"}}), `"node_7","node_2","node_1"]`)
}

func TestKeyframesMoveWithAReparentedNode(t *testing.T) {
	t.Parallel()
	e := flowtest.New(t)
	addBox(e, "parent", 30, 20, 50, 50)
	node := addBox(e, "child", 0, 0, 10, 10)
	e.Do("keyframe_set", args{"node_id": node, "property": "x", "time": 1, "value": 100})
	e.Do("node_reparent", args{"node_ids": node, "parent_id": "parent"})
	e.Contains(e.JSON("node_measure", args{"node_ids": node, "at": 1}), `"box":{"x":100,"y":0,`)
}

func TestGroupingAndUngroupingMoveNothing(t *testing.T) {
	t.Parallel()
	e := flowtest.New(t)
	a, b := addBox(e, "a", 20, 30, 10, 10), addBox(e, "b", 50, 10, 10, 20)
	addBox(e, "front", 0, 0, 5, 5)
	group := id.Node(e.Do("node_group", args{"node_ids": []id.Node{b, a}, "padding": 4, "fill": "surface", "start": 1, "opacity": 0.5}).ID)
	wantChildren(e, "root", "[node_4 node_3]")
	wantChildren(e, group, "[node_1 node_2]")
	wantBox(e, group, [4]float64{16, 6, 48, 38})
	wantBox(e, a, [4]float64{20, 30, 10, 10})
	e.Contains(e.JSON("node_delete", args{"node_ids": group, "keep_children": true}), `"start":1`, `"opacity":0.5`, `"removed":["node_4"]`)
	wantChildren(e, "root", "[node_1 node_2 node_3]")
	wantBox(e, b, [4]float64{50, 10, 10, 20})

	row := id.Node(e.Do("node_group", args{"node_ids": []id.Node{a, b, "front"}, "layout": "row", "gap": 2, "place": "centre"}).ID)
	wantBox(e, row, [4]float64{65.5, 35, 29, 20})
	e.Do("node_group", args{"node_ids": []id.Node{b, "front"}})
	wantBox(e, "front", [4]float64{89.5, 35, 5, 5})
}

func TestCyclesAreRefusedAlsoThroughMasks(t *testing.T) {
	t.Parallel()
	e := flowtest.New(t)
	outer, other := addBox(e, "outer", 0, 0, 9, 9), addBox(e, "other", 0, 0, 9, 9)
	inner := e.Add("container", args{"parent_id": outer})
	e.Refuses("node_reparent", args{"node_ids": outer, "parent_id": inner}, fault.InvalidArgument, "cycle")
	e.Refuses("node_reparent", args{"node_ids": "root", "parent_id": inner}, fault.InvalidArgument, "always there")
	e.Refuses("node_reparent", args{"node_ids": other, "parent_id": outer, "before": outer}, fault.InvalidArgument, "not a child")
	e.Refuses("node_set_mask", args{"node_id": inner, "mask_id": inner}, fault.InvalidArgument, "cycle")
	e.Refuses("node_set_mask", args{"node_id": inner, "mask_id": outer}, fault.InvalidArgument, "node_3 > node_1 > node_3")
	e.Refuses("node_add_container", args{"parent_id": outer, "mask_id": "root"}, fault.InvalidArgument, "cycle")
	e.Contains(e.JSON("node_set_mask", args{"node_id": inner, "mask_id": "other", "mode": "luma"}), `"mask_id":"node_2","mask_mode":"luma"`)
	e.Refuses("node_set_mask", args{"node_id": other, "mask_id": outer}, fault.InvalidArgument, "cycle")
	e.Refuses("node_reparent", args{"node_ids": outer, "parent_id": other}, fault.InvalidArgument, "cycle")
	if e.Do("node_set_mask", args{"node_id": inner}); len(e.State().Node(inner).Values) != 0 {
		t.Errorf("without its mask it has %v", e.State().Node(inner).Values)
	}
}

func TestDeletingMendsWhatNeededTheNode(t *testing.T) {
	t.Parallel()
	e := flowtest.New(t)
	parent := addBox(e, "parent", 0, 0, 9, 9)
	button := e.Add("container", args{"parent_id": parent, "size": 5})
	masked, pointer := e.Add("text", args{"text": "a", "mask_id": button}), e.Add("pointer", nil)
	e.Do("pointer_perform", args{"node_id": pointer, "to": button, "at": 0})
	deleted := e.Do("node_delete", args{"node_ids": []id.Node{button, parent}})
	e.Contains(strings.Join(deleted.Warnings, ""), "node_3 has lost its mask", "node_4 has lost animation_1")
	if len(deleted.Removed) != 2 || e.State().Node(masked).Mask() != "" || e.State().Node(pointer).Animated() {
		t.Errorf("it removed %v", deleted.Removed)
	}
	e.Contains(e.JSON("node_delete", args{"node_ids": parent}), `"unchanged":true`)
	e.Refuses("node_get", args{"node_id": parent}, fault.NotFound, "has been deleted")
	e.Refuses("node_delete", args{"node_ids": "camera"}, fault.InvalidArgument, "always there")
}

func TestCopiesHaveTheirOwnWordsMasksAndTimes(t *testing.T) {
	t.Parallel()
	e := flowtest.New(t)
	card := addBox(e, "card", 5, 0, 40, 40)
	icon := e.Add("icon", args{"parent_id": card, "icon": "zap"})
	e.Add("text", args{"parent_id": card, "name": "title", "text": "Fast", "mask_id": icon, "start": 0.5})
	e.Do("keyframe_set", args{"node_id": card, "property": "x", "time": 1, "value": 10})
	e.Do("animation_apply_preset", args{"node_ids": card, "preset": "fade_in", "at": 0})
	addBox(e, "front", 0, 0, 1, 1)
	e.Contains(e.JSON("node_duplicate", args{"node_id": card, "offset_x": 50, "offset_time": 0.25, "properties": []args{
		{"title.text": "Safe", "icon.icon": "lock"}, {"fill": "blue", "children": args{"Title": args{"text": "Small"}}},
	}}), `"ids":["node_5","node_8"]`, `"icon":"lock"`, `"start":0.75,"properties":{"mask_id":"node_6","text":"Safe"}`, `"text":"Small"`,
		`"id":"animation_3"`, `"at":0.5`)
	wantChildren(e, "root", "[node_1 node_5 node_8 node_4]")
	last := e.State().Node("node_8")
	if last.Start != 0 || last.Tracks["x"][0].Time.Decimal() != "1.5" || last.Tracks["x"][0].Value.Float() != 110 {
		t.Errorf("the last copy is %v", last)
	}
	e.Refuses("node_duplicate", args{"node_id": card, "properties": args{"titel.text": "a"}}, fault.NotFound, "node_3 (title)")
	e.Refuses("node_duplicate", args{"node_id": card, "count": 3, "properties": []args{{}, {}}}, fault.InvalidArgument, "one for each copy")
	e.Refuses("node_get", args{"node_id": "title"}, fault.InvalidArgument, "3 nodes are named")
	e.Do("node_duplicate", args{"node_id": icon, "count": 9})
	e.Refuses("node_duplicate", args{"node_id": card, "count": 5000}, fault.OutOfRange, fmt.Sprint(flow.MaxNodes))
}

func TestCopiesAreNumberedSoThatNamesStillServeAsIDs(t *testing.T) {
	t.Parallel()
	e := flowtest.New(t)
	e.Add("container", args{"name": "title", "parent_id": addBox(e, "card", 0, 0, 10, 10)})
	addBox(e, "Card 3", 0, 0, 10, 10)
	unnamed := e.Add("container", args{"width": 10})
	e.Do("node_duplicate", args{"node_id": "card", "count": 2})
	e.Do("node_duplicate", args{"node_id": "card 2", "properties": []args{{}, {"name": "last"}}})
	e.Do("node_duplicate", args{"node_id": unnamed})
	var names []string
	for node := range e.State().Subtree("root") {
		names = append(names, node.Name)
	}
	const want = `["" "card" "title" "card 2" "title" "card 5" "title" "last" "title" "card 4" "title" "Card 3" "" ""]`
	if got := fmt.Sprintf("%q", names); got != want {
		t.Errorf("the names are %s, want %s", got, want)
	}
}

func TestAligningAndDistributing(t *testing.T) {
	t.Parallel()
	e := flowtest.New(t)
	a, b, c := addBox(e, "a", 0, 0, 10, 10), addBox(e, "b", 12, 30, 20, 20), addBox(e, "c", 90, 50, 10, 30)
	all := []id.Node{c, a, b}
	e.Do("node_align", args{"node_ids": all, "align": "bottom", "distribute": "horizontal"})
	wantBox(e, b, [4]float64{40, 60, 20, 20})
	e.Do("node_align", args{"node_ids": all, "align": "centre", "to": "frame", "distribute": "horizontal", "gap": 10})
	wantBox(e, a, [4]float64{50, 70, 10, 10})
	e.Do("node_align", args{"node_ids": a, "align": "center"})
	wantBox(e, a, [4]float64{75, 40, 10, 10})
	e.Do("node_align", args{"node_ids": a, "align": "top_right", "to": "safe_area"})
	wantBox(e, a, [4]float64{142, 4.5, 10, 10})
	e.Do("node_align", args{"node_ids": a, "beside": b, "side": "above", "gap": 3})
	wantBox(e, a, [4]float64{75, 47, 10, 10})
	e.Refuses("node_align", args{"node_ids": a}, fault.InvalidArgument, "say what to do")
	e.Refuses("node_align", args{"node_ids": a, "align": "left", "to": "wall"}, fault.NotFound, "safe_area")
}

func TestAReparentedNodeKeepsItsShapeAndItsWay(t *testing.T) {
	t.Parallel()
	e := flowtest.New(t)
	e.Do("camera_add", args{"zoom": 2})
	keyed := e.Add("container", args{"position": []int{9, 5}, "size": "30 10", "rotation": 20, "skew": 10, "fill": "red"})
	e.Do("keyframe_set", args{"node_id": keyed, "property": "x", "keys": keysAt(0, 9, 2, 80)})
	curved := addBox(e, "curved", 40, 30, 10, 10)
	e.Do("animation_follow_curve", args{"node_id": curved, "points": [][]int{{10, 10}, {50, 60}, {90, 20}}})
	both := []id.Node{keyed, curved}
	corners := func() (points []vector.Point) {
		scene := testkit.Must(e.Editor.DirectCall().View())(t).Scene()
		for _, name := range both {
			node := scene.Locate(name, ticksOf(1.5))
			points = append(points, node.ToScreen.Apply(node.Box.Min), node.ToScreen.Apply(node.Box.At(vector.Pt(1, 0))))
			points = append(points, node.ToScreen.Apply(node.Box.Max))
		}
		return points
	}
	was := corners()
	wantSame := func(after any) {
		t.Helper()
		if now := corners(); !slices.EqualFunc(was, now, func(a, b vector.Point) bool { return a.Sub(b).Length() < 0.1 }) {
			t.Fatalf("after %v the corners are %v, not %v", after, now, was)
		}
	}
	e.Do("node_group", args{"node_ids": both})
	wantSame("grouping")
	for _, properties := range []args{
		{"x": 30, "size": 50, "scale": 2},
		{"size": 50, "scale_x": 2, "skew": 25, "rotation": 40},
		{"size": 50, "scale_x": -1},
		{"size": 50, "fixed": true},
	} {
		e.Do("node_reparent", args{"node_ids": both, "parent_id": e.Add("container", properties)})
		wantSame(properties)
	}
	e.Do("keyframe_set", args{"node_id": keyed, "property": "rotation", "keys": keysAt(0, 0, 2, 80)})
	e.Contains(e.JSON("node_reparent", args{"node_ids": keyed, "parent_id": e.Add("container", args{"skew": 30})}), "unevenly scaled")
}

func TestACopyTakesItsCurveAlong(t *testing.T) {
	t.Parallel()
	e := flowtest.New(t)
	e.Do("animation_follow_curve", args{"node_id": addBox(e, "dot", 0, 0, 10, 10), "d": "M5 5H50"})
	copied := e.Do("node_duplicate", args{"node_id": "dot", "offset_y": 20}).ID
	e.Contains(e.JSON("node_measure", args{"node_ids": copied, "at": 0}), `"box":{"x":0,"y":20,`)
}

func TestAPointerStaysPutWhenItsParentGetsALayout(t *testing.T) {
	t.Parallel()
	e := flowtest.New(t)
	pointer := e.Add("pointer", args{"x": 70, "y": 40})
	was := restingBox(e, pointer)
	e.Do("node_set_layout", args{"node_id": "root", "layout": "column"})
	wantBox(e, pointer, was)
}

func TestAGroupWithKeysOnItsSizeHasThatSize(t *testing.T) {
	t.Parallel()
	e := flowtest.New(t)
	group := e.Do("node_group", args{"node_ids": addBox(e, "a", 0, 0, 9, 9)}).ID
	e.Do("keyframe_set", args{"node_id": group, "time": 0, "properties": args{"width": 40, "height": 30}})
	e.Contains(e.JSON("node_measure", args{"node_ids": group, "at": 0}), `"box":{"x":0,"y":0,"width":40,"height":30}`)
}

func TestMasksInsideMasksCannotMultiplyWithoutLimit(t *testing.T) {
	t.Parallel()
	e := flowtest.New(t)
	mask := addBox(e, "first", 0, 0, 9, 9)
	for range 3 {
		holder := e.Add("container", nil)
		e.Do("node_duplicate", args{"node_id": e.Add("container", args{"parent_id": holder, "mask_id": mask}), "count": 29})
		mask = holder
	}
	user := e.Add("container", args{"mask_id": mask})
	e.Refuses("node_duplicate", args{"node_id": user, "count": 2}, fault.OutOfRange, "mask one container")
	inner := e.Add("container", args{"parent_id": "first"})
	e.Refuses("node_duplicate", args{"node_id": inner}, fault.OutOfRange, "200000 nodes")
}
