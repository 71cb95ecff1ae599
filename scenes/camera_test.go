package scenes_test

import (
	"fmt"
	"math"
	"testing"

	"caskfilm/e2e/testenv"
	"caskfilm/film/shots"
	"caskfilm/internal/fault"
	"caskfilm/scenes"
)

func TestACameraIsPlacedWithALensAndARoll(t *testing.T) {
	t.Parallel()
	s := newVoid(t)
	s.addProp("sphere", args{"name": "Ball", "position": vec{1, 0.4, 0}, "size": 0.2, "colour": "white", "glows": true})
	// 1 m right and 0.5 m up at 5 m is 7 and 3.5 mm on the sensor behind a 35 mm lens.
	for _, c := range []struct {
		optics args
		x, y   float64
	}{{nil, 7, 3.5}, {args{"lens": 70}, 14, 7}, {args{"roll": 90}, -3.5, 7}} {
		s.Do("camera_place", with(onShot(args{"position": vec{0, 0, 5}, "target": vec{}}), c.optics))
		ink, said := testenv.Ink(s.look(args{"width": 720})), s.shot(nil).Frames[0].InFrame[0]
		near(t, "x", float64(ink.Min.X+ink.Max.X)/2, 360+20*c.x, 0.5)
		near(t, "y", float64(ink.Min.Y+ink.Max.Y)/2, 202.5-20*c.y, 0.5)
		near(t, "the x that shot_get gives", said.X, 0.5+c.x/36, 0.006)
		near(t, "the distance that it gives", said.Distance, 5, 0)
	}
	s.Refuses("camera_place", onShot(args{"position": vec{}, "target": vec{}}), fault.InvalidArgument, "look nowhere")
	s.Refuses("scene_render_frame", onShot(args{"time": 5}), fault.OutOfRange, "0 to 4 s")
}

func TestEachFramingPutsHeadAndFeetWhereItsNameSays(t *testing.T) {
	t.Parallel()
	s := newPair(t)
	for _, variant := range []struct{ scene, ana, camera args }{
		{},
		{ana: args{"pose": "sitting"}, camera: args{"angle": -60, "elevation": 20, "lens": 40}},
		{ana: args{"pose": "standing", "size": 1.1}},
		{scene: args{"aspect": "9:16"}, ana: args{"size": 1.75}},
	} {
		s.Do("scene_set", onScene(variant.scene))
		s.Do("prop_set", with(args{"prop_id": "prop_1"}, variant.ana))
		m := s.node("prop_1", 0).Landmarks
		for framing, c := range map[string]struct{ in, out vec }{
			"wide":            {in: m.Feet},
			"full":            {in: m.Feet},
			"medium":          {m.Waist, m.Feet},
			"medium_close_up": {m.Chest, m.Waist},
			"close_up":        {m.Chin, m.Chest},
		} {
			warnings := s.Do("camera_frame_subject", with(onShot(args{"subject": "Ana", "framing": framing}), variant.camera)).Warnings
			crown, lowest := s.project(m.Crown, 0), s.project(c.in, 0)
			right := crown.Y > 0.04 && crown.Y < 0.3 && crown.X > 0.3 && crown.X < 0.7 && lowest.Y < 0.96 &&
				(c.out == vec{} || s.project(c.out, 0).Y > 1)
			height := lowest.Y - crown.Y
			if !right || framing == "wide" && height > 0.55 || framing == "full" && height < 0.75 || warnings != nil {
				t.Errorf("%s with %v has the crown at %v and the lowest mark at %v; %v", framing, variant, crown, lowest, warnings)
			}
			for _, seen := range s.shot(args{"time": 0}).Frames[0].InFrame {
				if seen.Name == "Ana" && string(seen.Framing) != framing {
					t.Errorf("shot_get calls %s with %v %s", framing, variant, seen.Framing)
				}
			}
		}
	}
}

// The marks could be wrong too, so this goes by pixels.
func TestAFullShotShowsAllOfTheFigure(t *testing.T) {
	t.Parallel()
	s := newVoid(t)
	s.Do("scene_set", onScene(args{"sky": "white"}))
	s.addProp("figure", args{"name": "Ana"})
	s.Do("camera_frame_subject", onShot(args{"subject": "Ana", "framing": "full", "angle": 0}))
	picture, rows := s.look(args{"width": 320}), []float64{}
	for y := 0.5 / 180; y < 1; y += 1.0 / 180 {
		if testenv.At(picture, 0.5, y).From(white) > 60 || testenv.At(picture, 0.475, y).From(white) > 60 {
			rows = append(rows, y)
		}
	}
	near(t, "the top of her head", rows[0], 0.08, 0.015)
	near(t, "the tip of her shoe", rows[len(rows)-1], 0.94, 0.03)
}

func TestFramingsOfTwoKeepToOneSideOfTheLine(t *testing.T) {
	t.Parallel()
	s := newPair(t)
	seen := func(shot string) map[string]shots.VisibleProp {
		cast := map[string]shots.VisibleProp{}
		for _, figure := range s.shot(args{"shot_id": shot}).Frames[0].InFrame {
			cast[figure.Name] = figure
		}
		return cast
	}
	for _, angle := range []float64{90, -90} {
		s.Do("camera_frame_subject", onShot(args{"subject": "Ana", "framing": "two_shot", "angle": angle}))
		near(t, "the camera's bearing, with Ana's left at 180", math.Abs(scenes.Yaw(s.camera(0).Position)), 90+angle, 0.1)
		two := seen("shot_1")
		ana, ben := two["Ana"], two["Ben"]
		if ana.Framing != "medium" || ben.Framing != "medium" || math.Abs(ana.X+ben.X-1) > 0.02 || math.Abs(ana.X-ben.X) < 0.3 {
			t.Errorf("the two-shot has %+v", two)
		}
		for subject, other := range map[string]string{"Ana": "Ben", "Ben": "Ana"} {
			shot := s.Do("shot_create", onScene(nil)).ID
			ask := args{"shot_id": shot, "subject": subject, "other": other, "framing": "over_the_shoulder"}
			warnings := s.Do("camera_frame_subject", ask).Warnings
			far, shoulder := seen(shot)[subject], seen(shot)[other]
			if far.Looks == "away" || far.HiddenBy != "" || shoulder.Height < 1.5*far.Height ||
				math.Abs(shoulder.X-0.5) < 0.3 || math.Abs(shoulder.X-0.5) > 0.45 ||
				(far.X < shoulder.X) != (two[subject].X < two[other].X) || warnings != nil {
				t.Errorf("over the shoulder has %+v past %+v; %v", far, shoulder, warnings)
			}
			s.Do("camera_frame_subject", args{"shot_id": shot, "subject": subject, "other": other, "framing": "close_up"})
			if single := seen(shot)[subject]; single.Looks != two[subject].Looks || (single.Looks == "right") != (single.X < 0.45) {
				t.Errorf("the close-up has %+v, after %+v", single, two[subject])
			}
			s.Do("shot_delete", args{"shot_id": shot})
		}
	}
	s.Do("prop_remove", args{"prop_id": "prop_2"})
	s.Refuses("camera_frame_subject", onShot(args{"subject": "Ana", "framing": "two_shot"}), fault.InvalidArgument, "`other`")
}

func TestFramingFitsThingsAndGetsRoundTheSet(t *testing.T) {
	t.Parallel()
	s := newFixture(t, "empty")
	s.addProp("box", args{"name": "Bus", "size": vec{12, 3, 2.5}, "position": vec{0, 0, -30}})
	s.Do("camera_frame_subject", onShot(args{"subject": "Bus", "framing": "full", "angle": 0, "elevation": 30}))
	near(t, "the bus's width in the frame", s.project(vec{6, 3, -28.75}, 0).X-s.project(vec{-6, 3, -28.75}, 0).X, 0.7, 0.01)
	near(t, "the camera's fall", s.camera(0).ToTarget().Normalize().Y(), -0.5, 1e-3)

	s.addProp("figure", args{"name": "Ana"})
	s.addProp("wall", args{"position": vec{0, 0, 2.8}})
	ask := onShot(args{"subject": "Ana", "framing": "full", "angle": 0})
	if warnings := s.Do("camera_frame_subject", ask).Warnings; warnings != nil || s.camera(0).Lens >= 35 {
		t.Errorf("with a wall behind it, the camera is %+v; %v", s.camera(0), warnings)
	}
	s.Contains(s.JSON("camera_frame_subject", with(ask, args{"lens": 50})), "Ana is hidden behind wall", "`wild`")
	s.Do("camera_frame_subject", onShot(args{"subject": "Ana", "framing": "close_up", "time": 4, "keyframe": true}))
	if keys := s.shot(nil).Keys; len(keys) != 2 || keys[0].Lens != 50 || keys[1].Lens != 85 {
		t.Errorf("the keys are %+v", keys)
	}
}

func TestCameraKeysMakeASmoothEasedPath(t *testing.T) {
	t.Parallel()
	s := newFixture(t, "empty")
	key := func(more args) { s.Do("camera_set_keyframe", onShot(more)) }
	s.Do("camera_place", onShot(args{"position": vec{0, 1, 8}, "target": vec{0, 1, 0}, "lens": 20}))
	key(args{"time": 4, "position": vec{4, 1, 8}, "lens": 60, "roll": 10})
	for easing, part := range map[string]float64{
		"linear": 0.25, "ease_in": 1.0 / 64, "ease_out": 37.0 / 64, "ease_in_out": 10.0 / 64, "hold": 0, "jump": 1,
	} {
		key(args{"time": 0, "easing": easing})
		c := s.camera(1)
		nearVec(t, "the camera's x, lens and roll with "+easing, vec{c.Position.X(), c.Lens, c.Roll},
			vec{4 * part, 20 + 40*part, 10 * part}, 1e-9)
	}

	key(args{"time": 1.6, "position": vec{2, 1, 6}, "easing": "ease_out"})
	for _, easing := range []string{"linear", "ease_in"} {
		key(args{"time": 0, "easing": easing})
		const moment = 1e-4
		here := s.camera(1.6).Position
		nearVec(t, "the camera at its key", here, vec{2, 1, 6}, 0)
		in := here.Sub(s.camera(1.6 - moment).Position).Mul(1 / moment)
		out := s.camera(1.6 + moment).Position.Sub(here).Mul(1 / moment)
		nearVec(t, "its velocity after the key", out, in, 0.01)
		if in.Len() < 0.5 {
			t.Errorf("it stops at the key: %v", in)
		}
	}

	key(args{"time": 0, "easing": "linear"})
	key(args{"time": 3, "position": vec{2, 1, 6}})
	nearVec(t, "the camera between two like keys", s.camera(2.3).Position, vec{2, 1, 6}, 0)
	key(args{"time": 3, "clear": true})
	s.Contains(s.JSON("shot_get", onShot(nil)), `"key_count":3`, `{"time":1.6,"position":[2,1,6]`, `"easing":"ease_out"`)
	key(args{"clear": true})
	if s.camera(4) != s.camera(0) || s.camera(4).Lens != 20 {
		t.Errorf("with no keys it is %+v", s.camera(4))
	}
}

func TestEachMoveGoesWhereItsNameSays(t *testing.T) {
	t.Parallel()
	s := newFixture(t, "empty")
	for _, c := range []struct {
		move             string
		amount           float64
		position, target vec
	}{
		{"dolly", 2, vec{0, 1, 3}, vec{0, 1, 0}}, {"dolly", -2, vec{0, 1, 7}, vec{0, 1, 0}}, {"dolly", 8, vec{0, 1, -3}, vec{0, 1, -3.5}},
		{"truck", 2, vec{2, 1, 5}, vec{2, 1, 0}}, {"crane", 3, vec{0, 4, 5}, vec{0, 1, 0}},
		{"pan", 90, vec{0, 1, 5}, vec{5, 1, 5}}, {"tilt", 30, vec{0, 1, 5}, vec{0, 3.5, 5 - 5*math.Sqrt(0.75)}},
		{"orbit", 90, vec{5, 1, 0}, vec{0, 1, 0}}, {"orbit", -450, vec{-5, 1, 0}, vec{0, 1, 0}},
	} {
		s.Do("camera_place", onShot(args{"position": vec{0, 1, 5}, "target": vec{0, 1, 0}}))
		ask := onShot(args{"move": c.move, "amount": c.amount, "start": 1, "end": 3})
		s.Do("camera_apply_move", ask)
		what := fmt.Sprint("after ", c.move, " ", c.amount)
		nearVec(t, what+", the camera before it", s.camera(0.5).Position, vec{0, 1, 5}, 0)
		nearVec(t, what+", the camera", s.camera(3).Position, c.position, 1e-3)
		nearVec(t, what+", its target", s.camera(3).Target, c.target, 1e-3)
		first := s.camera(1.04).ToTarget().Sub(s.camera(1).ToTarget()).Len()
		middle := s.camera(2.04).ToTarget().Sub(s.camera(2).ToTarget()).Len()
		if first > middle/10+1e-9 || !s.Do("camera_apply_move", ask).Unchanged {
			t.Errorf("%s: it is not eased, or is made twice", what)
		}
		for frame := 25; frame < 75 && (c.move == "orbit" || c.move == "pan"); frame++ {
			near(t, what+", the radius", s.camera(float64(frame)/25).ToTarget().Len(), 5, 0.01)
		}
	}
	s.Refuses("camera_apply_move", onShot(args{"move": "tilt", "amount": 100}), fault.OutOfRange, "from -89 to 89")
	s.Refuses("camera_apply_move", onShot(args{"move": "pan", "end": 9}), fault.OutOfRange, "0 to 4 s")
	s.Refuses("camera_apply_move", onShot(args{"move": "follow"}), fault.InvalidArgument, "subject that moves")
}

func TestAFollowOrAPanStaysOnAWalker(t *testing.T) {
	t.Parallel()
	s := newPair(t)
	s.Do("prop_animate", args{"prop_id": "prop_2", "time": 2, "position": vec{3, 0, -1}})
	s.Do("prop_animate", args{"prop_id": "prop_2", "time": 4, "position": vec{4, 0, -4}})
	for move, travels := range map[string]bool{"follow": true, "pan": false} {
		s.Do("camera_frame_subject", onShot(args{"subject": "Ben", "framing": "full", "angle": 90}))
		s.Do("camera_apply_move", onShot(args{"move": move}))
		for seconds := 0.2; seconds < 4; seconds += 0.2 {
			near(t, "his place in a "+move, s.project(s.node("prop_2", seconds).Origin().Add(vec{0, 1.6, 0}), seconds).X,
				s.project(vec{0.7, 1.6, 0}, 0).X, 0.02)
		}
		moved := s.camera(4).Position.Sub(s.camera(0).Position).Len() > 1
		if moved != travels || s.shot(nil).Frames[1].InFrame[0].Goes == "" {
			t.Errorf("in a %s the camera ends at %v", move, s.camera(4).Position)
		}
	}
}

func TestADollyZoomKeepsItsSubjectsHeight(t *testing.T) {
	t.Parallel()
	s := newVoid(t)
	s.addProp("figure", args{"name": "Ana"})
	m := s.node("prop_1", 0).Landmarks
	for _, amount := range []float64{1.8, -6} {
		s.Do("camera_frame_subject", onShot(args{"subject": "Ana", "framing": "full"}))
		s.Do("camera_apply_move", onShot(args{"move": "dolly_zoom", "amount": amount}))
		height := func(seconds float64) float64 { return s.project(m.Feet, seconds).Y - s.project(m.Crown, seconds).Y }
		for frame := range 101 {
			near(t, "her height against the first frame's", height(float64(frame)/25)/height(0), 1, 0.02)
		}
		near(t, "the way that the camera has come", s.camera(4).Position.Sub(s.camera(0).Position).Len(), math.Abs(amount), 1e-3)
	}

	s.Do("prop_remove", args{"prop_id": "prop_1"})
	s.addProp("box", args{"name": "Card", "size": vec{0.2, 1, 0.001}, "colour": "white", "glows": true})
	s.Do("camera_frame_subject", onShot(args{"subject": "Card", "framing": "full", "angle": 0}))
	s.Do("camera_apply_move", onShot(args{"move": "dolly_zoom"}))
	first := testenv.Ink(s.look(args{"width": 400})).Dy()
	for _, seconds := range []float64{1, 2.5, 4} {
		near(t, "the card's pixels", float64(testenv.Ink(s.look(args{"width": 400, "time": seconds})).Dy()), float64(first),
			0.02*float64(first))
	}
	near(t, "the lens at the end", s.camera(4).Lens, 21, 0.1)
	s.Refuses("camera_apply_move", onShot(args{"move": "dolly_zoom", "amount": 9}), fault.OutOfRange, "amount can be from")
}

func TestACameraThatLooksStraightDownMovesAsItsFrameIs(t *testing.T) {
	t.Parallel()
	s := newFixture(t, "empty")
	for move, seen := range map[string]func(x, y float64) bool{
		"truck": func(x, _ float64) bool { return x < 0.4 }, "tilt": func(_, y float64) bool { return y > 0.55 },
	} {
		s.Do("camera_place", onShot(args{"position": vec{0, 10, 0}, "target": vec{}}))
		s.Refuses("camera_apply_move", onShot(args{"move": "orbit"}), fault.InvalidArgument, "roll")
		s.Do("camera_apply_move", onShot(args{"move": move, "amount": 3}))
		if origin, east := s.project(vec{}, 4), s.project(vec{1, 0, 0}, 4); !seen(origin.X, origin.Y) || east.X < origin.X {
			t.Errorf("after a %s the origin is at %v, and +X at %v", move, origin, east)
		}
	}
}

func TestRepeatingACameraEditLeavesTheRestAlone(t *testing.T) {
	t.Parallel()
	s := newPair(t)
	repeat := func(tool string, ask args, between ...step) {
		for _, step := range append([]step{{tool, ask}}, between...) {
			s.Do(step.tool, step.args)
		}
		if !s.Do(tool, ask).Unchanged {
			t.Errorf("%s changed the keys again: %+v", tool, s.shot(nil).Keys)
		}
	}
	repeat("camera_apply_move", onShot(args{"move": "dolly", "end": 2}),
		step{"camera_apply_move", onShot(args{"move": "truck", "start": 2})})
	repeat("camera_set_keyframe", onShot(args{"time": 0, "clear": true}),
		step{"camera_set_keyframe", onShot(args{"time": 2, "clear": true})})

	s.Do("camera_frame_subject",
		args{"shot_id": s.Do("shot_create", onScene(nil)).ID, "subject": "Ben", "other": "Ana", "framing": "close_up"})
	s.Contains(s.JSON("camera_place", onShot(args{"position": vec{0, 1.5, -5}, "target": vec{0, 1, 0}})),
		"From Shot 1 to Shot 2, the camera crosses the line")
}
