package flow_test

import (
	"slices"
	"testing"

	"caskfilm/e2e/testenv"
	"caskfilm/flow/animations"
	"caskfilm/flow/model"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/media/typeset"
	"caskfilm/media/vector"
)

type timed struct {
	ID       string
	At, End  float64
	ClickAt  float64 `json:"click_at"`
	Warnings []string
}

func (s stage) play(tool string, arguments args) timed { return testenv.Ask[timed](s, tool, arguments) }

func (s stage) showing(seconds float64, nodes ...id.Node) (shows []bool) {
	for _, node := range nodes {
		shows = append(shows, s.at(node, seconds).Shows)
	}
	return shows
}

func (s stage) shows(seconds float64, nodes []id.Node, want ...bool) {
	s.t.Helper()
	if got := s.showing(seconds, nodes...); !slices.Equal(got, want) {
		s.t.Errorf("at %v s, these show: %v; want %v", seconds, got, want)
	}
}

func TestAPresetFollowsItsNodeAndIsEditedByItsID(t *testing.T) {
	s := newStage(t)
	row := s.Add("container", args{"layout": "row"})
	a := s.Add("container", args{"parent_id": row, "width": 10, "height": 10})
	b := s.Add("container", args{"parent_id": row, "width": 10, "height": 10})
	made := s.play("animation_apply_preset", args{
		"node_ids": b, "preset": "slideInLeft", "at": 1, "duration": 1, "distance": 8, "easing": "linear",
	})
	s.near("its end", made.End, 2)
	s.shows(0.9, []id.Node{a, b}, true, false)
	s.centreIs(b, 1.5, 11, 5)

	s.Do("node_set", args{"node_ids": a, "properties": args{"width": 30}})
	s.centreIs(b, 1.5, 31, 5)
	s.Do("animation_apply_preset", args{"animation_id": made.ID, "at": 3, "direction": "up"})
	s.centreIs(b, 3.5, 35, 9)
	s.centreIs(b, 4, 35, 5)

	const lastFrame = 9.9
	s.near("the default end of an exit", s.play("animation_apply_preset", args{"node_id": b, "preset": "fade_out"}).End, lastFrame)
	s.twice("keyframe_clear", args{"animation_id": made.ID})
	s.shows(0, []id.Node{b}, true)
}

func TestEveryPresetInTheCatalogCanBeApplied(t *testing.T) {
	s := newStage(t)
	counter := s.Add("text", args{"number": "0", "value": 500, "stroke": "#fff", "font_size": 20})
	c := testenv.Ask[animations.Catalog](s, "animation_catalog", nil)
	for _, entry := range slices.Concat(c.Entrances, c.Exits, c.Emphasis, c.Loops) {
		s.Do("animation_apply_preset", args{"node_id": counter, "preset": entry.Name, "at": 1, "from": args{"blur": 1}, "distance": 3})
	}
	if moving := s.at(counter, 1.2); moving.Effect.Offset.Length() == 0 || moving.Properties.Blur == 0 {
		t.Errorf("together they give %+v", moving.Effect)
	}
	if got := len(s.State().Node(counter).Operations); got < 40 || len(c.Easings) < 40 || len(c.CameraMoves) < 7 {
		t.Errorf("%d presets were applied, of %+v", got, c)
	}
}

func TestACounterCountsUpAndAWipeUncovers(t *testing.T) {
	s := newStage(t)
	counter := s.Add("text", args{"number": "0,0", "value": 2000, "font_size": 10, "y": 50})
	bar := s.Add("container", args{"width": 100, "height": 10, "fill": "#f00"})
	s.Do("animation_apply_preset", args{"node_id": counter, "preset": "count up", "at": 0, "duration": 2, "easing": "linear"})
	s.Do("animation_apply_preset", args{"node_id": bar, "preset": "wipe", "at": 0, "duration": 4, "easing": "linear"})
	if got := s.at(counter, 1).Text.Block.Lines[0].Text; got != "1,000" {
		t.Errorf("half way, the counter shows %q", got)
	}
	if got := s.Frame(1).Where(testenv.RGB{255, 0, 0}); got.Min.X != 0 || got.Max.X != 25 {
		t.Errorf("a quarter of the way, the wipe shows %v", got)
	}
}

func TestUprightBarsGrowFromTheirFeet(t *testing.T) {
	s := newStage(t)
	bars := s.Add("container", args{"layout": "row", "align": "end", "children": []args{
		{"name": "short", "width": 10, "height": 8}, {"name": "tall", "width": 10, "height": 40},
	}})
	rule := s.Add("container", args{"width": 40, "height": 2})
	s.Do("animation_stagger", args{"node_id": bars, "preset": "grow_in", "duration": 2, "interval": 0, "easing": "linear"})
	s.Do("animation_apply_preset", args{"node_id": rule, "preset": "grow_in", "duration": 2, "easing": "linear"})
	s.Do("animation_apply_preset", args{"node_id": "tall", "preset": "grow_out", "at": 4, "duration": 2, "easing": "linear"})
	children := s.State().Node(bars).Children
	s.centreIs(children[0], 1, 5, 38)
	s.centreIs(children[1], 5, 15, 30)
	s.centreIs(rule, 1, 10, 1)
}

func TestAWaveRunsThroughLetters(t *testing.T) {
	s := newStage(t)
	text := s.Add("text", args{"text": "Extraordinary"})
	s.Do("animation_apply_to_text", args{"node_id": text, "preset": "wave"})
	height := func(letter int) float64 {
		return -s.at(text, 1.8).Text.Motion.Of(typeset.Part{Letter: letter}).Transform.Y
	}
	if height(0) < 5 || height(6) > 0.1 || height(12) < 5 {
		t.Errorf("want a crest, a trough and a crest; got %v, %v and %v", height(0), height(6), height(12))
	}
}

func TestTypingFollowsAChangeOfText(t *testing.T) {
	s := newStage(t)
	text := s.Add("text", args{"text": "ab", "font_size": 20})
	typed := func(seconds float64) (letters int) {
		shown := s.at(text, seconds).Text
		for _, glyph := range shown.Block.Glyphs {
			if shown.Motion == nil || shown.Motion.Of(glyph.Part).Opacity > 0 {
				letters++
			}
		}
		return letters
	}
	s.Do("animation_apply_to_text", args{"node_id": text, "preset": "typewriter", "by": "character", "at": 1, "interval": 0.5})
	s.Do("node_set", args{"node_id": text, "properties": args{"text": "office e\u0301"}})
	if got := []int{typed(0.9), typed(1), typed(2.2), typed(2.6), typed(4)}; !slices.Equal(got, []int{0, 1, 3, 4, 7}) {
		t.Errorf("it has typed %v", got)
	}
	if s.at(text, 2).Text.Motion.Caret.Empty() || s.at(text, 5).Text.Motion != nil {
		t.Error("the caret should show while it types, and then go")
	}
}

func TestAStaggerFollowsItsChildren(t *testing.T) {
	s := newStage(t)
	group := s.Add("container", args{"layout": "row"})
	child := func() id.Node { return s.Add("container", args{"parent_id": group, "width": 10, "height": 10}) }
	children := []id.Node{child(), child()}
	s.twice("animation_stagger", args{"node_id": group, "preset": "pop", "at": 1, "interval": 1})
	children = append(children, child())
	s.shows(2.5, children, true, true, false)
	s.Do("animation_stagger", args{"node_id": group, "preset": "fade_in", "at": 1, "total": 4, "order": "center"})
	s.shows(4.5, children, false, true, false)
	s.shows(5.1, children, true, true, true)
}

func TestAStaggerDelaysTheNodesOwnAnimation(t *testing.T) {
	s := newStage(t)
	nodes := []id.Node{s.square(0, 0), s.square(0, 0), s.square(0, 0)}
	s.Do("keyframe_set", args{"node_ids": nodes, "property": "x", "easing": "linear", "keys": keysAt(0, 0, 4, 40)})
	name := s.twice("animation_stagger", args{"node_ids": nodes, "interval": 1})
	s.near("the last one's x", s.at(nodes[2], 3).Properties.X, 10)
	s.Do("animation_stagger", args{"animation_id": name, "order": "last"})
	s.near("the last one's x when it goes first", s.at(nodes[2], 3).Properties.X, 30)
}

func TestACurveIsFollowedByDistance(t *testing.T) {
	s := newStage(t)
	a, b := s.square(0, 0), s.square(0, 0)
	points := []any{[]int{10, 10}, args{"x": 20, "y": 10}, "20, 80"}
	s.twice("animation_follow_curve", args{
		"node_id": a, "points": points, "straight": true, "at": 1, "duration": 8, "easing": "linear", "orient": true,
	})
	s.centreIs(a, 0, 10, 10)
	s.centreIs(a, 5, 20, 40)
	s.centreIs(a, 10, 20, 80)
	s.near("its heading", s.at(a, 5).Properties.Rotation, 90)

	path := s.Add("path", args{"d": "M0 0 H100", "x": 10, "y": 30})
	s.Do("animation_follow_curve", args{"node_id": b, "path_id": path, "at": 0, "duration": 2})
	s.Do("node_set", args{"node_id": path, "properties": args{"y": 50}})
	s.centreIs(b, 1, 60, 50)
}

func (s stage) tipOf(pointer id.Node, seconds float64) vector.Point {
	return s.at(pointer, seconds).ToScreen.Apply(vector.Point{})
}

func TestAClickLandsOnAMovingTargetUnderAMovingCamera(t *testing.T) {
	for _, fixed := range []bool{false, true} {
		s := newStage(t)
		card := s.Add("container", args{"x": 30, "y": 20, "width": 60, "height": 40, "rotation": 20, "scale": 1.2})
		button := s.Add("container", args{"parent_id": card, "x": 40, "y": 5, "width": 10, "height": 10})
		pointer := s.Add("pointer", args{"x": 5, "y": 80, "fixed": fixed})
		s.Do("keyframe_set", args{"node_id": card, "property": "x", "keys": keysAt(0, 0, 4, 60)})
		s.Do("camera_apply_move", args{"move": "push_in", "at": 0, "duration": 4, "zoom": 2})
		click := s.play("pointer_perform", args{"to": button, "action": "click", "arrive": 2})
		s.near("the click's time", click.ClickAt, 2)
		s.nearPoint("the tip", s.tipOf(pointer, 2), s.at(button, 2).ScreenBounds().Centre())
		if s.at(button, 2.1).Properties.Scale >= 1 || s.at(pointer, 2.1).Properties.Scale >= 1 {
			t.Error("the button and the pointer should dip")
		}
		s.Do("keyframe_clear", args{"node_id": pointer, "animations": true})
		if s.State().Node(button).Animated() {
			t.Error("the dip outlived its click")
		}
	}
}

func TestADragCarriesItsNode(t *testing.T) {
	s := newStage(t)
	card, bin := s.square(10, 10), s.square(100, 60)
	pointer := s.Add("pointer", args{"x": 150, "y": 5})
	s.Do("pointer_perform", args{"to": card, "offset": []int{2, 1}, "at": 0, "duration": 1})
	drag := s.play("pointer_perform", args{"to": bin, "action": "drag", "at": 2, "duration": 1})
	s.centreIs(card, 2, 15, 15)
	s.nearPoint("the hold", s.tipOf(pointer, 2.4).Sub(s.at(card, 2.4).Bounds().Centre()), vector.Pt(2, 1))
	s.centreIs(card, 3, 103, 64)

	s.Do("pointer_perform", args{"to": []int{0, 0}})
	back := s.play("pointer_perform", args{"to": "50, 50", "action": "drag", "carry": card})
	s.centreIs(card, back.End, 50, 50)
	s.Do("animation_retime", args{"animation_id": drag.ID, "by": -0.5})
	s.centreIs(card, 2.5, 103, 64)
}

func TestNodesThatAimAtEachOtherDoNotLoop(t *testing.T) {
	s := newStage(t)
	a, b := s.Add("pointer", args{"x": 10, "y": 10}), s.Add("pointer", args{"x": 90, "y": 10, "fixed": true})
	s.Do("pointer_perform", args{"node_id": a, "to": b, "at": 0, "duration": 1})
	s.Do("pointer_perform", args{"node_id": b, "to": a, "at": 0, "duration": 1})
	s.Do("camera_apply_move", args{"move": "follow", "node_id": a, "at": 0})
	s.nearPoint("the tip", s.tipOf(a, 0), vector.Pt(10, 10))
	s.nearPoint("the tip once all has ended", s.tipOf(a, 5), s.tipOf(a, 9))
}

func TestRetimingMovesAndStretchesASubtree(t *testing.T) {
	s := newStage(t)
	group := s.Add("container", args{"start": 1, "end": 4})
	text := s.Add("text", args{"parent_id": group, "text": "a b c", "font_size": 10})
	s.Do("keyframe_set", args{"node_id": group, "property": "x", "keys": keysAt(1, 0, 2.1, 9)})
	s.Do("animation_apply_to_text", args{"node_id": text, "at": 2, "duration": 0.5})
	s.Do("animation_retime", args{"node_ids": group, "by": 1, "scale": 2})
	node, o := s.State().Node(group), s.State().Node(text).Operations[0]
	if node.Start != ticksOf(2) || node.End != ticksOf(8) || node.Tracks["x"][1].Time != ticksOf(4.2) ||
		o.At != ticksOf(4) || o.Duration != ticksOf(1) || *o.Interval != ticksOf(0.14) {
		t.Errorf("it gave %+v and %+v", node, o)
	}
	s.Refuses("animation_retime", args{"node_ids": group, "by": -3}, fault.OutOfRange, "before 0")
	s.Refuses("animation_retime", args{"node_ids": group, "beats": true}, fault.InvalidArgument, "audio_set_tempo")

	s.Do("audio_set_tempo", args{"bpm": 120})
	s.Do("animation_retime", args{"node_ids": model.Root, "beats": true})
	s.near("a key on the beat", s.State().Node(group).Tracks["x"][1].Time.Over(ticksOf(1)), 4)
}

func TestRetimingMovesAndStretchesAFirstSceneWhole(t *testing.T) {
	s := newStage(t)
	scene := s.Add("container", args{"end": 2})
	s.Do("animation_retime", args{"node_ids": scene, "scale": 2})
	s.Contains(s.JSON("animation_retime", args{"node_ids": scene, "by": 1}), `"start":1,"end":5`)
}

func TestBadAnimationsAreRefused(t *testing.T) {
	s := newStage(t)
	a := s.square(0, 0)
	for _, c := range []struct {
		tool      string
		arguments args
		says      string
	}{
		{"animation_apply_preset", args{"preset": "fdae_in"}, "fade_in"},
		{"animation_apply_preset", args{"preset": "count_up"}, "not a counter"},
		{"animation_apply_preset", args{"preset": "slide", "direction": "north"}, "up, down"},
		{"animation_apply_preset", args{"from": args{"font_size": 3}}, "opacity"},
		{"animation_apply_preset", args{"preset": "pulse", "period": 1}, "loops"},
		{"animation_apply_to_text", args{"preset": "rise"}, "kind text"},
		{"animation_stagger", args{"interval": 1, "total": 2}, "not both"},
		{"animation_follow_curve", args{"points": []any{[]int{1, 1}}}, "no length"},
		{"animation_follow_curve", args{"d": "M0 0 L"}, "path"},
		{"pointer_perform", args{"to": []int{1, 1}}, "kind pointer"},
	} {
		c.arguments["node_id"] = a
		s.Refuses(c.tool, c.arguments, fault.InvalidArgument, c.says)
	}
	s.Refuses("pointer_perform", args{"to": a}, fault.NotFound, "node_add_pointer")
	s.Add("pointer", nil)
	s.Refuses("pointer_perform", args{"to": args{"x": 1}}, fault.InvalidArgument, "point")
	s.Refuses("pointer_perform", args{"to": a, "arrive": 0.1}, fault.OutOfRange, "set off")
	if late := s.play("animation_apply_preset", args{"node_id": a, "preset": "pop", "at": 11}); len(late.Warnings) != 1 {
		t.Errorf("a preset after the end gave %+v", late)
	}
}
