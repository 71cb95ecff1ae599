package scenes_test

import (
	"image"
	"math"
	"testing"

	"caskfilm/e2e/testenv"
	"caskfilm/internal/fault"
	"caskfilm/media/mesh"
	"caskfilm/scenes"
)

var white = testenv.RGB{255, 255, 255}

// The void's frame has 40 pixels to the metre, with the origin in its middle.
func TestShapesHaveTheirSizesInMetres(t *testing.T) {
	t.Parallel()
	s := newVoid(t)
	for kind, filled := range map[string]float64{"box": 1, "cylinder": 1, "wall": 1, "sphere": math.Pi / 4} {
		prop := s.addProp(kind, args{"position": vec{0.5, -1, 0}, "size": vec{1, 2, 0.1}, "colour": "white", "glows": true})
		picture := s.look(nil)
		if ink := testenv.Ink(picture); ink != image.Rect(80, 5, 120, 85) {
			t.Errorf("a %s covers %v", kind, ink)
		}
		near(t, "the area of a "+kind, float64(countPixels(picture, white, 128)), filled*40*80, 50)
		s.Do("prop_remove", args{"prop_id": prop})
	}
	prop := s.addProp("box", args{"size": 0.5, "colour": "white", "glows": true})
	s.Do("prop_set", args{"prop_id": prop, "name": "Beam", "size": vec{0.5, 1, 0.1}, "rotation": vec{0, 0, 90}, "colour": "lime"})
	if ink := testenv.Ink(s.look(nil)); ink != image.Rect(40, 35, 80, 55) || s.scene().Props[0].Name != "Beam" {
		t.Errorf("turned anticlockwise about its base, it covers %v", ink)
	}
	for says, change := range map[string]args{
		"three numbers": {"position": []int{1, 2}}, "size is": {"size": vec{1, -1, 1}}, "rotation is": {"rotation": []int{1, 2}},
		"only a figure": {"pose": "sitting"},
		"only a wall":   {"wild": true},
		"circle":        {"parent": "Beam"},
		"not both":      {"rotation": 1, "facing": "Beam"},
	} {
		s.Refuses("prop_set", with(change, args{"prop_id": prop}), fault.InvalidArgument, says)
	}
	s.Refuses("prop_set", args{"prop_id": prop, "position": vec{2000, 0, 0}}, fault.OutOfRange, "-1000 to 1000")
	s.Refuses("prop_add", onScene(args{"kind": "model"}), fault.InvalidArgument, "asset_id")
	s.Refuses("prop_add", onScene(args{"kind": "box", "parent": "Bean"}), fault.NotFound, "nearest is Beam")
	s.addProp("box", args{"name": "beam"})
	s.Refuses("prop_add", onScene(args{"kind": "box", "parent": "Beam"}), fault.InvalidArgument, "several props")
}

func TestWallsHaveDoorsAndWindowsAndCanBeWild(t *testing.T) {
	t.Parallel()
	s := newVoid(t)
	wall := s.addProp("wall", args{"position": vec{0, -1.125, 0}, "size": vec{4, 2.25, 0.1}, "colour": "white", "glows": true,
		"openings": []args{{"kind": "door", "x": -1}, {"kind": "window", "x": 1, "sill": 1, "height": 1}}})
	picture := s.look(nil)
	through := func(x, y float64) bool { return testenv.At(picture, x/4+0.5, 1-y/2.25).From(testenv.RGB{}) < 10 }
	if !through(-1, 0.1) || !through(-1.3, 1.9) || !through(0.7, 1.3) ||
		through(-1, 2.2) || through(0, 1.3) || through(0.7, 0.8) || through(0.7, 2.1) {
		t.Error("the openings are not where they were asked for")
	}
	s.Refuses("prop_set", args{"prop_id": wall, "size": vec{2, 2.25, 0.1}}, fault.OutOfRange, "the door reaches")
	s.Refuses("prop_set", args{"prop_id": wall, "openings": []args{{"kind": "door"}, {"kind": "window", "x": 0.5}}},
		fault.InvalidArgument, "overlaps")

	s.addProp("box", args{"parent": wall, "colour": "white", "glows": true})
	s.Do("prop_set", args{"prop_id": wall, "wild": true})
	fromTheFront := testenv.Ink(s.look(nil))
	s.Do("prop_set", args{"prop_id": wall, "rotation": 180})
	if fromBehind := testenv.Ink(s.look(nil)); fromTheFront.Empty() || !fromBehind.Empty() {
		t.Errorf("a wild wall covers %v from the front and %v from behind", fromTheFront, fromBehind)
	}
}

func TestParentsCarryTheirChildren(t *testing.T) {
	t.Parallel()
	s := newFixture(t, "empty")
	cart := s.addProp("box", args{"name": "Cart", "position": vec{1, 0, 0}, "rotation": 90})
	load := s.addProp("sphere", args{"parent": "Cart", "position": vec{0, 1, 2}})
	nearVec(t, "the load", s.node(load, 0).Origin(), vec{3, 1, 0}, 1e-9)
	s.Do("prop_animate", args{"prop_id": cart, "time": 2, "position": vec{1, 0, 4}, "rotation": 180})
	nearVec(t, "the load later", s.node(load, 2).Origin(), vec{1, 1, 2}, 1e-9)

	loose := s.addProp("box", args{"position": vec{5, 0, 5}, "rotation": vec{20, 30, 40}})
	before := s.node(loose, 0).World
	for _, parent := range []string{load, "none", load} {
		s.Do("prop_set", args{"prop_id": loose, "parent": parent})
		if !s.node(loose, 0).World.ApproxFuncEqual(before, func(a, b float64) bool { return math.Abs(a-b) < 1e-3 }) {
			t.Errorf("it moved when its parent became %s", parent)
		}
	}
	s.Refuses("prop_set", args{"prop_id": cart, "parent": loose}, fault.InvalidArgument, "circle")
	s.Refuses("prop_set", args{"prop_id": cart, "facing": load}, fault.InvalidArgument, "turns with")
	s.addProp("figure", args{"watches": load})
	s.Do("shot_set", onShot(args{"subject": loose}))
	s.Do("prop_remove", args{"prop_id": cart})
	if left := s.scene(); len(left.Props) != 1 || left.Props[0].Watches != "" || left.Shots[0].Subject != "" {
		t.Errorf("what is left is %+v", left)
	}
}

func TestPropsFollowTheirKeys(t *testing.T) {
	t.Parallel()
	s := newFixture(t, "empty")
	box := s.addProp("box", nil)
	key := func(more args) { s.Do("prop_animate", with(args{"prop_id": box}, more)) }
	key(args{"time": 1})
	key(args{"time": 3, "position": vec{4, 0, 0}})
	key(args{"time": 4, "size": 3})
	for seconds, x := range map[float64]float64{0.5: 0, 1: 0, 1.5: 1, 3: 4, 9: 4} {
		nearVec(t, "the box", s.node(box, seconds).Origin(), vec{x, 0, 0}, 1e-9)
	}
	nearVec(t, "its size, which waits and then has keys of its own", s.node(box, 2.5).State.Size, vec{2, 2, 2}, 1e-9)
	key(args{"time": 1, "easing": "ease_in"})
	nearVec(t, "the box, eased", s.node(box, 2).Origin(), vec{0.5, 0, 0}, 1e-9)
	key(args{"time": 1, "clear": true})
	nearVec(t, "the box without its hold", s.node(box, 1.5).Origin(), vec{2, 0, 0}, 1e-9)

	s.Do("scene_set", onScene(args{"fps": "29.97"}))
	key(args{"time": 4, "clear": true})
	if len(s.scene().Props[0].Keys) != 1 {
		t.Error("a key was lost to a change of rate")
	}
	key(args{"clear": true})
	nearVec(t, "the box with no keys", s.node(box, 3).Origin(), vec{}, 0)
	s.Refuses("prop_animate", args{"prop_id": box, "position": vec{}}, fault.InvalidArgument, "time")
	s.Refuses("prop_animate", args{"prop_id": box, "time": -1}, fault.OutOfRange)
}

func boundsOf(parts []mesh.Part) mesh.Box {
	box := mesh.BoundsOf()
	for _, part := range parts {
		for _, point := range part.Mesh.Vertices {
			box = box.Including(part.Transform.Mul4x1(point.Vec4(1)).Vec3())
		}
	}
	return box
}

func TestFiguresAreBuiltLikePeople(t *testing.T) {
	t.Parallel()
	s := newPair(t)
	ana := s.node("prop_1", 0)
	whole := boundsOf(ana.Parts())
	near(t, "her height", whole.Max.Y(), 1.75, 0.01)
	near(t, "her soles", whole.Min.Y(), 0, 0.02)
	near(t, "her width", whole.Size().Z(), 0.5, 0.06)
	near(t, "her height in heads", 1.75/(ana.Landmarks.Crown.Y()-ana.Landmarks.Chin.Y()), 7.5, 0.3)
	if props := s.scene().Props; props[0].Colour == props[1].Colour {
		t.Error("two figures are dressed alike")
	}
	// The renderer numbers a view's triangles in 23 bits.
	triangles := 0
	for _, part := range ana.Parts() {
		triangles += len(part.Mesh.Triangles)
	}
	if triangles*scenes.MaxProps+scenes.MaxTriangles >= 1<<23 {
		t.Errorf("a scene full of figures with %d triangles would have too many", triangles)
	}

	head := func(angle int) testenv.RGB {
		s.Do("camera_frame_subject", onShot(args{"subject": "Ana", "framing": "close_up", "angle": angle, "lens": 50}))
		cheek := s.project(ana.Landmarks.Head.Add(vec{0, 0.04, 0}), 0)
		return testenv.At(s.look(nil), cheek.X, cheek.Y)
	}
	if front, back := head(0), head(180); front[0] < back[0]+60 {
		t.Errorf("her brow is %v and the back of her head %v", front, back)
	}

	s.Do("prop_set", args{"prop_id": "prop_1", "pose": "sitting", "size": 1.75 / 2})
	near(t, "a seated child's height", boundsOf(s.node("prop_1", 0).Parts()).Max.Y(), 1.37/2, 0.01)
	s.Do("prop_set", args{"prop_id": "prop_2", "watches": s.addProp("box", args{"position": vec{-1, 1.1, 1.7}})})
	ben := s.node("prop_2", 0).Landmarks
	near(t, "the bearing of his gaze", scenes.Yaw(ben.Ahead.Sub(ben.Eyes)), -45, 1)
}

func TestAFigureWalksWithoutSlidingAndSits(t *testing.T) {
	t.Parallel()
	s := newFixture(t, "empty")
	walker := s.addProp("figure", nil)
	s.Do("prop_animate", args{"prop_id": walker, "time": 4, "position": vec{-5, 0, 0}})
	s.Do("prop_animate", args{"prop_id": walker, "time": 6, "pose": "sitting"})
	set := s.graph()
	shoe := func(seconds float64) vec {
		parts := set.At(ticks(seconds)).Nodes[0].Parts()
		return parts[len(parts)-1].Transform.Col(3).Vec3()
	}
	planted, fastest := 0, 0.0
	for frame := 25; frame < 75; frame++ {
		step := shoe(float64(frame+1) / 25).Sub(shoe(float64(frame) / 25)).Len()
		fastest = max(fastest, step*25)
		if step < 1e-3 {
			planted++
		}
	}
	if planted < 15 || fastest < 2.5 {
		t.Errorf("a foot is still in %d frames of 50, and swings at %.1f m/s", planted, fastest)
	}
	nearVec(t, "the way it faces as it walks", s.node(walker, 2).Front(), vec{-1, 0, 0}, 1e-6)
	nearVec(t, "the way it faces once it stops", s.node(walker, 5).Front(), vec{0, 0, 1}, 1e-6)
	near(t, "its height just before it sits", s.node(walker, 5.2).Landmarks.Crown.Y(), 1.75, 0.01)
	near(t, "its height at the key", s.node(walker, 6).Landmarks.Crown.Y(), 1.37, 0.01)

	s.Do("prop_set", args{"prop_id": walker, "pose": "walking"})
	near(t, "the stride of a walking figure that has arrived", s.node(walker, 4.5).State.Striding, 0, 0)
	marching := s.addProp("figure", args{"pose": "walking"})
	if boundsOf(s.node(marching, 0).Parts()).Size().Z() < boundsOf(s.node(marching, 0.25).Parts()).Size().Z()+0.2 {
		t.Error("a walking pose does not stride on the spot")
	}
}
