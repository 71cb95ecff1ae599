package flow_test

import (
	"math"
	"slices"
	"testing"

	"caskfilm/e2e/flowtest"
	"caskfilm/e2e/testenv"
	"caskfilm/flow/animations"
	"caskfilm/flow/evaluate"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/media/mediatime"
	"caskfilm/media/vector"
)

// stage is a project with ways to ask where things are at a time in seconds.
type stage struct {
	*flowtest.Env
	t *testing.T
}

// newStage is ten seconds long.
func newStage(t *testing.T) stage {
	e := flowtest.Closed(t)
	e.Start(args{"duration": 10})
	return stage{Env: e, t: t}
}

// square adds one of 10 pixels.
func (s stage) square(x, y float64) id.Node {
	return s.Add("container", args{"x": x, "y": y, "width": 10, "height": 10, "fill": "#fff"})
}

func (s stage) scene() *evaluate.Scene {
	return s.Editor.DirectCall().ViewOf(s.Dir, s.State()).Scene()
}

func ticksOf(seconds float64) mediatime.Ticks {
	return mediatime.Ticks(math.Round(seconds * float64(mediatime.Second)))
}

func (s stage) at(node id.Node, seconds float64) *evaluate.Node {
	return s.scene().Locate(node, ticksOf(seconds))
}

func (s stage) near(what string, got, want float64) {
	s.t.Helper()
	if !(math.Abs(got-want) <= 0.01) {
		s.t.Errorf("%s is %v, want %v", what, got, want)
	}
}

func (s stage) nearPoint(what string, got, want vector.Point) {
	s.t.Helper()
	if !(got.Sub(want).Length() <= 0.02) {
		s.t.Errorf("%s is %v, want %v", what, got, want)
	}
}

func (s stage) centreIs(node id.Node, seconds, x, y float64) {
	s.t.Helper()
	s.nearPoint("the middle of "+string(node), s.at(node, seconds).Bounds().Centre(), vector.Pt(x, y))
}

func (s stage) listed(arguments args) animations.List {
	return testenv.Ask[animations.List](s, "keyframe_list", arguments)
}

// keysAt takes each key's time and then its value.
func keysAt(numbers ...float64) (keys []args) {
	for pair := range slices.Chunk(numbers, 2) {
		keys = append(keys, args{"time": pair[0], "value": pair[1]})
	}
	return keys
}

// twice calls an idempotent tool, and again to see that nothing more changes.
func (s stage) twice(tool string, arguments args) string {
	s.t.Helper()
	first := s.Do(tool, arguments)
	if again := s.Do(tool, arguments); !again.Unchanged || again.ID != first.ID {
		s.t.Errorf("a second %s gave %+v", tool, again)
	}
	return first.ID
}

func TestOneCallKeysSeveralNodesAndProperties(t *testing.T) {
	s := newStage(t)
	a, b := s.square(0, 0), s.square(0, 0)
	s.Do("marker_set", args{"name": "hit", "time": 2})
	s.twice("keyframe_set", args{"node_id": a, "property": "x", "easing": "linear", "keys": []args{
		{"time": "hit", "value": "100"}, {"time": 0, "value": 0},
		{"node_id": b, "time": 0, "properties": args{"y": 0, "color": "#000"}, "easing": args{"type": "spring", "bounce": 0.6}},
		{"node_id": b, "time": 2, "properties": args{"y": 50, "color": "#fff"}},
		{"node_id": "camera", "time": 0, "properties": args{"zoom": 1, "center": []int{0, 0}}},
		{"node_id": "camera", "time": 2, "properties": args{"zoom": 4, "centre": args{"x": 80, "y": 40}}},
	}})
	s.near("x", s.at(a, 0.5).Properties.X, 25)
	s.near("x after the last key", s.at(a, 9).Properties.X, 100)
	s.near("zoom", s.scene().Camera(ticksOf(1)).Zoom, 2)
	s.nearPoint("the camera", s.scene().Camera(ticksOf(1)).Centre, vector.Pt(40, 20))
	if sprung := s.at(b, 0.4).Properties; sprung.Y < 55 || sprung.Fill.Colour.R > 1 {
		t.Errorf("the spring gives y %v and %v", sprung.Y, sprung.Fill)
	}

	s.Do("keyframe_set", args{"node_id": a, "property": "x", "time": 0, "value": 20})
	s.near("x with a key replaced, which stays linear", s.at(a, 0.5).Properties.X, 40)
	samples := s.listed(args{"node_id": a, "every": 0.5, "end": 1}).Samples
	if len(samples) != 3 || samples[1].Value.Float() != 40 || *samples[1].Speed != 40 {
		t.Errorf("the samples are %+v", samples)
	}
	if page := s.listed(args{"limit": 5}); page.Total != 12 || len(page.Keyframes) != 5 || page.NextOffset != 5 {
		t.Errorf("the first page is %+v", page)
	}
}

func TestEasingsAreChangedAndKeysClearedByRange(t *testing.T) {
	s := newStage(t)
	a := s.square(7, 0)
	s.Do("keyframe_set", args{"node_id": a, "property": "x", "keys": keysAt(0, 0, 1, 80, 2, 0)})
	s.twice("keyframe_set_easing", args{"node_id": a, "start": 1, "steps": 2})
	s.near("x on the default easing", s.at(a, 0.25).Properties.X, 5)
	s.near("x on a step", s.at(a, 1.75).Properties.X, 40)
	s.Do("keyframe_set_easing", args{"node_id": a, "time": 0, "easing": []float64{0, 0, 1, 1}})
	s.near("x on a straight Bézier", s.at(a, 0.25).Properties.X, 20)

	s.twice("keyframe_clear", args{"node_id": a, "property": "x", "start": 1.5})
	s.near("x without its last key", s.at(a, 2).Properties.X, 80)
	s.Do("keyframe_clear", args{"node_id": a})
	s.near("x at rest", s.at(a, 2).Properties.X, 7)
}

func TestBadKeyframesAreRefused(t *testing.T) {
	s := newStage(t)
	a := s.square(0, 0)
	key := func(property string, value, easing any) args {
		return args{"node_id": a, "time": 1, "property": property, "value": value, "easing": easing}
	}
	s.Refuses("keyframe_set", key("opacty", 1, nil), fault.InvalidArgument, "opacity")
	s.Refuses("keyframe_set", key("opacity", 2, nil), fault.OutOfRange, "opacity")
	s.Refuses("keyframe_set", key("layout", "row", nil), fault.InvalidArgument, "cannot be animated")
	s.Refuses("keyframe_set", key("x", 1, "easeOutCubik"), fault.InvalidArgument, "ease_out_cubic")
	s.Refuses("keyframe_set", args{"node_id": a, "property": "x", "keys": []args{{"time": 0, "value": 1}, {"value": 2}}},
		fault.InvalidArgument, "keys[1]", "time")
	s.Refuses("keyframe_set_easing", args{"node_id": a, "easing": "linear"}, fault.NotFound, "no such keyframes")
	s.Refuses("keyframe_clear", args{"node_id": a, "property": "zoom"}, fault.InvalidArgument, "camera")
	s.Refuses("keyframe_clear", args{"animation_id": "animation_9"}, fault.NotFound, "keyframe_list")
	s.Refuses("keyframe_list", args{"node_id": "camera", "property": "zoom", "every": 0.001, "end": 999}, fault.OutOfRange, "limit")
	if s.State().Node(a).Animated() {
		t.Error("a refused call left keys behind")
	}
}
