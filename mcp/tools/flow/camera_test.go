package flow_test

import (
	"math"
	"slices"
	"testing"

	"caskfilm/e2e/testenv"
	"caskfilm/flow/cameras"
	"caskfilm/flow/model"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/media/mediatime"
)

func (s stage) cameraIs(seconds, x, y, zoom float64) cameras.Camera {
	s.t.Helper()
	got := testenv.Ask[cameras.Camera](s, "camera_get", args{"at": seconds})
	if got.Centre != (model.Point{X: x, Y: y}) || math.Abs(got.Zoom-zoom) > 1e-3 {
		s.t.Errorf("at %v s the camera is at %v and %v; want %v, %v and %v", seconds, got.Centre, got.Zoom, x, y, zoom)
	}
	return got
}

func TestTheCameraRestsAndTakesKeyframes(t *testing.T) {
	s := newStage(t)
	a, _ := s.square(10, 10), s.square(140, 70)
	s.cameraIs(0, 80, 45, 1)
	s.twice("camera_add", args{"center": a, "zoom": 2})
	if got := s.cameraIs(0, 15, 15, 2); got.View.Width != 80 || !slices.Equal(got.InView, []id.Node{a}) {
		t.Errorf("it sees %+v", got)
	}
	s.twice("camera_set_keyframe", args{"time": 0, "centre": "0, 0", "zoom": 1, "easing": "linear"})
	s.Do("camera_set_keyframe", args{"time": 2, "centre": args{"x": 20, "y": 40}, "zoom": 9})
	if got := s.cameraIs(1, 10, 20, 3); len(got.Keyframes) != 6 {
		t.Errorf("its keyframes are %+v", got.Keyframes)
	}
	s.Refuses("camera_add", args{"zoom": 0}, fault.OutOfRange, "zoom")
	s.Refuses("camera_set_keyframe", args{"time": 1}, fault.InvalidArgument, "centre, zoom or rotation")
}

func TestCameraMovesChain(t *testing.T) {
	s := newStage(t)
	card := s.Add("container", args{"x": 100, "y": 10, "width": 40, "height": 20})
	framing := s.play("camera_apply_move", args{"move": "frame", "node_id": card, "at": 1, "duration": 1})
	s.Do("camera_apply_move", args{"move": "zoom out", "amount": 2, "duration": 1})
	s.Do("camera_apply_move", args{"move": "pan", "offset": []int{-20, 5}, "duration": 1})
	s.Do("camera_apply_move", args{"move": "reset", "duration": 1})
	s.cameraIs(1, 80, 45, 1)
	s.cameraIs(2, 120, 20, 3.2)
	s.cameraIs(4, 100, 25, 1.6)
	s.cameraIs(5, 80, 45, 1)

	s.Do("node_set", args{"node_id": card, "properties": args{"x": 0}})
	s.Do("camera_apply_move", args{"animation_id": framing.ID, "padding": 0})
	s.cameraIs(2, 20, 20, 4)

	s.Refuses("camera_apply_move", args{"move": "frame"}, fault.InvalidArgument, "node_id")
	s.Refuses("camera_apply_move", args{"move": "orbit"}, fault.InvalidArgument, "push_in")
	s.Refuses("camera_apply_move", args{"move": "push_in", "amount": 0.2}, fault.InvalidArgument, "1.2")
	s.Refuses("camera_apply_move", args{"move": "follow"}, fault.NotFound, "node_add_pointer")
	s.Refuses("animation_apply_preset", args{"animation_id": framing.ID}, fault.InvalidArgument, "camera_apply_move")
}

func TestOverlappingMovesNeverJump(t *testing.T) {
	s := newStage(t)
	a, b := s.square(10, 10), s.square(120, 60)
	pointer := s.Add("pointer", args{"x": 80, "y": 80})
	s.Do("keyframe_set", args{"node_id": b, "property": "x", "easing": "hold", "keys": keysAt(0, 120, 4, 60)})
	s.Do("camera_set_keyframe", args{"time": 1, "zoom": 1, "centre_x": 80})
	s.Do("camera_set_keyframe", args{"time": 5, "zoom": 1.3, "centre_x": 90})
	s.Do("pointer_perform", args{"to": a, "at": 0.5, "duration": 1})
	s.Do("pointer_perform", args{"to": b, "at": 1, "duration": 1, "action": "double click"})
	for i, move := range []args{
		{"move": "follow"}, {"move": "frame", "node_id": a}, {"move": "shake"}, {"move": "roll"},
		{"move": "follow", "node_id": b, "duration": 2}, {"move": "pull_out"}, {"move": "pan"}, {"move": "reset"},
	} {
		move["at"] = 0.7 * float64(i)
		s.Do("camera_apply_move", move)
	}
	const step, fastest = 4 * mediatime.Millisecond, 7 // pixels in a step
	scene := s.scene()
	for at := step; at < ticksOf(7); at += step {
		for _, node := range []id.Node{a, pointer} {
			moved := scene.Locate(node, at).ScreenBounds().Min.Sub(scene.Locate(node, at-step).ScreenBounds().Min)
			if !(moved.Length() < fastest) {
				t.Fatalf("%s jumps by %v at %v", node, moved, at)
			}
		}
	}
}
