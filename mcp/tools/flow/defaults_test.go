package flow_test

import (
	"slices"
	"strings"
	"testing"

	"caskfilm/e2e/testkit"
	"caskfilm/flow/chart"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/media/mediatime"
)

func TestAShakeShowsNothingOutsideTheView(t *testing.T) {
	s := newStage(t)
	s.Do("camera_apply_move", args{"move": "shake", "at": 0})
	s.Do("camera_apply_move", args{"move": "shake", "at": 1, "amount": 4})
	s.Do("camera_apply_move", args{"move": "shake", "at": 1.2, "distance": 20})
	scene, furthest := s.scene(), 0.0
	for at := mediatime.Ticks(0); at < ticksOf(2); at += 5 * mediatime.Millisecond {
		camera := scene.Camera(at)
		if camera.View.Intersect(scene.Frame().Outset(1e-9)) != camera.View {
			t.Fatalf("at %v it sees %v", at, camera.View)
		}
		furthest = max(furthest, camera.Centre.Sub(scene.Frame().Centre()).Length())
	}
	if furthest < 5 {
		t.Errorf("it moved by only %v", furthest)
	}
}

func TestAClickLandsOnItsButtonAndOffItsLabel(t *testing.T) {
	s := newStage(t)
	s.Do("composition_set", args{"width": 1920, "height": 1080})
	pointer := s.Add("pointer", nil)
	for i, style := range []args{{"padding": "20 64"}, {"padding": "16 32", "corner_radius": 99}, {"padding": 24, "width": 900}} {
		button := s.Add("container", args{"layout": "row", "justify": "centre", "fill": "accent", "y": 200 * i, "properties": style})
		label := s.Add("text", args{"parent_id": button, "text": "Deploy", "font_size": 36})
		s.Add("text", args{"parent_id": button, "text": "Deploying", "absolute": true, "place": "centre", "start": 60})
		s.Do("pointer_perform", args{"to": button})
		at := s.play("pointer_perform", args{"action": "click"}).ClickAt
		tip, words := s.at(pointer, at).ToScreen.Apply(s.at(pointer, at).Anchor()), s.at(label, at).Bounds()
		if !s.at(button, at).Covers(tip) || tip.X < words.Max.X || tip.X > words.Max.X+40 {
			t.Errorf("with %v it lands at %v, and the label is at %v", style, tip, words)
		}
		middle := s.play("pointer_perform", args{"to": button, "offset": []int{0, 0}}).End
		s.nearPoint("a tip with an offset", s.at(pointer, middle).ToScreen.Apply(s.at(pointer, middle).Anchor()), words.Centre())
	}
}

func TestCopiesFollowOneAnotherWithNoGap(t *testing.T) {
	for name, c := range map[string]struct{ start, end, offset any }{
		"in beats":               {"beat 3", "beat 5", "2 beats"},
		"in bars":                {"bar 1", "bar 2", "1 bar"},
		"in rounded seconds":     {"beat 3", "beat 5", 0.92},
		"off the beat, but near": {0.2, 0.867, 0.67},
	} {
		s := newStage(t)
		s.Do("audio_set_tempo", args{"bpm": 130})
		last := s.Add("text", args{"text": "Hit", "start": c.start, "end": c.end})
		s.Do("animation_apply_preset", args{"node_id": last, "preset": "zoom_in"})
		for _, made := range s.Do("node_duplicate", args{"node_id": last, "count": 6, "offset_time": c.offset}).IDs {
			before, node := s.State().Node(last), s.State().Node(id.Node(made))
			if node.Start != before.End || node.Operations[0].At != node.Start {
				t.Errorf("%s: a copy starts at %d, and enters at %d, after an end at %d", name, node.Start, node.Operations[0].At, before.End)
			}
			last = node.ID
		}
	}
}

func TestIntervalsMayBeBeats(t *testing.T) {
	s := newStage(t)
	text := s.Add("text", args{"text": "a b c", "font_size": 10})
	words := args{"node_id": text, "interval": "1/2 beat", "duration": 0.5}
	s.Refuses("animation_apply_to_text", words, fault.InvalidArgument, "audio_set_tempo")
	s.Do("audio_set_tempo", args{"bpm": 60})
	s.near("the end of the words", s.play("animation_apply_to_text", words).End, 1.5)
	s.near("the end of a bar of them", s.play("animation_apply_to_text", args{"node_id": text, "total": "1 Bar", "duration": 1}).End, 5)
	s.Do("animation_apply_preset", args{"node_id": text, "preset": "spin", "period": "4 beats"})
	s.near("a quarter turn", s.at(text, 1).Properties.Rotation, 90)
	s.Refuses("animation_apply_to_text", args{"node_id": text, "interval": "beat 2"}, fault.InvalidArgument, `"1 beat"`)
	s.Refuses("animation_apply_to_text", args{"node_id": text, "interval": -1}, fault.OutOfRange, "interval")
}

func TestAChartsAxisHoldsStillUnlessATableWouldBeLostOnIt(t *testing.T) {
	s := newStage(t)
	s.Do("composition_set", args{"width": 1920, "height": 1080})
	bars := s.Add("chart", args{"data": []int{1, 2}, "value_labels": "none"})
	ticksAt := func(seconds float64) (ticks []chart.Label) {
		figure, _ := s.scene().Chart(s.at(bars, seconds))
		return figure.Labels
	}
	s.Do("keyframe_set", args{"node_id": bars, "property": "data", "keys": []args{
		{"time": 0, "value": "[0, 0]"}, {"time": 1, "value": "[3000, 5000]"}, {"time": 2, "value": "[9000, 40000]"},
	}})
	for _, seconds := range []float64{0, 0.5, 1, 1.5} {
		if got, want := ticksAt(seconds), ticksAt(2); !slices.Equal(got, want) || len(got) < 3 {
			t.Errorf("at %v s the axis is %v, and at the end %v", seconds, got, want)
		}
	}
	s.Do("keyframe_set", args{"node_id": bars, "property": "data", "time": 3, "value": "[9000, 4000000]"})
	if ticks := ticksAt(1); strings.HasSuffix(ticks[len(ticks)-1].Text, "M") {
		t.Errorf("early in a race, the axis is %v", ticks)
	}
}

func TestTheCheckFindsBlinksAndFlashes(t *testing.T) {
	s := newStage(t)
	s.Do("composition_set", args{"width": 1920, "height": 1080, "fps": 30, "duration": 4})
	runScript(s.Env, `node_add_text {"name": "one", "text": "One", "place": "centre", "end": 2}
		node_add_text {"name": "two", "text": "Two", "place": "centre", "start": 2}`)
	s.JSON("checkpoint_create", args{"name": "Clean"})
	const early = `node_set {"node_id": "one", "properties": {"end": 1.96}}`
	for _, broken := range []pieceFault{
		{kind: "blank_frame", says: "ends 1 frame before", script: early},
		{kind: "blank_frame", says: "ends 1 frame before", script: early + "\n" + `node_add_icon {"icon": "zap", "place": "top_left"}`},
		{kind: "blank_frame", says: "then empty", onlyAdvice: true, script: `animation_apply_preset {"node_id": "two", "preset": "pop_in", "at": 2.05}`},
		{kind: "blank_frame", says: "then empty", onlyAdvice: true, script: `node_set {"node_id": "two", "properties": {"end": 3.95}}`},
		{kind: "flash", says: "stays for 2 frames", script: `node_set {"node_id": "one", "properties": {"end": 2.05}}`},
		{kind: "flash", says: "only 1 frame", onlyAdvice: true, script: `node_add_container {"size": "100%", "fill": "white", "start": 1, "end": 1.02}`},
	} {
		s.JSON("checkpoint_restore", args{"checkpoint_id": "checkpoint_1"})
		runScript(s.Env, broken.script)
		expectFinding(t, s.Env, broken)
	}
	for _, meant := range []string{
		`animation_apply_preset {"node_id": "two", "preset": "rise_in"}`,
		`animation_apply_to_text {"node_id": "two", "preset": "reveal_in"}`,
		early + "\n" + `animation_apply_preset {"node_id": "one", "preset": "fade_out"}`,
	} {
		s.JSON("checkpoint_restore", args{"checkpoint_id": "checkpoint_1"})
		runScript(s.Env, meant)
		if result := check(s.Env, nil); result.Total > 0 {
			t.Errorf("%s\ngave:%s", meant, listFindings(result))
		}
	}
}

func TestAPointerStaysInFrontOfWhatIsAddedLater(t *testing.T) {
	s := newStage(t)
	pointer := s.Add("pointer", nil)
	square, logo := s.square(0, 0), testkit.Write(t, s.Path("logo.svg"), `<svg viewBox="0 0 9 9"><circle r="9"/></svg>`)
	imported := s.Do("node_import", args{"path": logo}).ID
	copied := s.Do("node_duplicate", args{"node_id": square, "parent_id": "root"}).IDs[0]
	want := []id.Node{square, id.Node(imported), id.Node(copied), s.square(5, 5), pointer}
	if got := s.State().Node("root").Children; !slices.Equal(got, want) {
		t.Errorf("the order is %v", got)
	}
}

func TestFollowingAPointerDoesNotShaveTheSidesOfAWindow(t *testing.T) {
	s := newStage(t)
	s.Do("composition_set", args{"width": 1920, "height": 1080})
	window := s.Add("container", args{"device": "browser", "place": "centre"})
	s.Add("pointer", args{"x": 1500, "y": 300})
	s.Do("camera_apply_move", args{"move": "follow", "at": 1})
	camera, bounds := s.scene().Camera(ticksOf(5)), s.at(window, 5).Bounds()
	if camera.Zoom < 1.25 || camera.View.Min.X > bounds.Min.X || camera.View.Max.X < bounds.Max.X {
		t.Errorf("at a zoom of %v it sees %v of %v", camera.Zoom, camera.View, bounds)
	}
}
