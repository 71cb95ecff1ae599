package scenes_test

import (
	"slices"
	"testing"

	"caskfilm/e2e/testenv"
	"caskfilm/film/shots"
	"caskfilm/internal/fault"
	"caskfilm/scenes"
)

type step struct {
	tool string
	args args
}

func frameStep(shot, subject, framing string, angle float64) step {
	return step{"camera_frame_subject", args{"shot_id": shot, "subject": subject, "framing": framing, "angle": angle}}
}

func placeStep(shot string, position, target vec, lens float64) step {
	return step{"camera_place", args{"shot_id": shot, "position": position, "target": target, "lens": lens}}
}

// Ana is at x = -0.7 and Ben at 0.7. Each case has what is common, then what raises the finding, and then what only just does not.
func TestEachFindingHasACaseAndANearMiss(t *testing.T) {
	t.Parallel()
	master := placeStep("shot_1", vec{0, 1.5, 5}, vec{0, 1, 0}, 35)
	middle := vec{0, 1.2, 0}
	ana := vec{-0.7, 1.4, 0}
	alone := step{"prop_remove", args{"prop_id": "prop_2"}}
	onAna := step{"shot_set", args{"shot_id": "shot_2", "subject": "Ana"}}
	walk := step{"prop_animate", args{"prop_id": "prop_1", "time": 8, "position": vec{0.9, 0, 0}}}
	from := func(bearing float64) step {
		return placeStep("shot_2", middle.Add(scenes.Direction(bearing, 0).Mul(6)), middle, 35)
	}
	box := func(position, size vec) step {
		return step{"prop_add", onScene(args{"kind": "box", "name": "Crate", "position": position, "size": size})}
	}
	abreast := []step{{"prop_set", args{"prop_id": "prop_1", "rotation": 0}}, {"prop_set", args{"prop_id": "prop_2", "rotation": 0}}}
	start := func(seconds float64) step { return step{"shot_set", args{"shot_id": "shot_2", "start": seconds}} }
	side := placeStep("shot_2", vec{4, 1.4, 3}, ana, 50)
	for _, c := range []struct {
		kind, fix    string
		common       []step
		fault, sound step
	}{
		{"crossed_line", "other side, at [5.94, 1.20, 0.8", []step{master}, from(98), from(93)},
		{
			"crossed_line", "no `angle`", []step{frameStep("shot_1", "Ana", "close_up", -25)},
			frameStep("shot_2", "Ben", "close_up", -25), frameStep("shot_2", "Ben", "close_up", 25),
		},
		{"crossed_line", "other side", append(abreast, master), from(180), from(60)},
		{
			"jump_cut", "degrees further round", []step{alone, frameStep("shot_1", "Ana", "medium", 10)},
			frameStep("shot_2", "Ana", "medium", 38), frameStep("shot_2", "Ana", "medium", 42),
		},
		{
			"jump_cut", "closer or wider", []step{master}, placeStep("shot_2", vec{0, 1.5, 5}, vec{0, 1, 0}, 47),
			placeStep("shot_2", vec{0, 1.5, 5}, vec{0, 1, 0}, 51),
		},
		{"jump_cut", "", []step{master, placeStep("shot_2", vec{0, 1.5, 5}, vec{0, 1, 0}, 35)}, start(5), start(4)},
		{"flipped_direction", "other side of the path", []step{alone, walk, master}, from(115), from(100)},
		{"position_jump", "Start shot_2 at 4 s", []step{alone, walk, master, from(50)}, start(5.8), start(5.2)},
		{"position_jump", "same side of the frame", []step{alone, placeStep("shot_1", vec{-0.7, 1.4, 5}, vec{0.8, 1.4, 0}, 35)},
			placeStep("shot_2", vec{4.3, 1.4, 0}, vec{-0.7, 1.4, 1.1}, 35), placeStep("shot_2", vec{4.3, 1.4, 0}, vec{-0.7, 1.4, 0.5}, 35)},
		{"camera_inside_prop", "move prop_3", []step{master, side}, box(vec{4.45, 0, 3}, vec{1, 2, 1}), box(vec{4.55, 0, 3}, vec{1, 2, 1})},
		{"camera_inside_prop", "", []step{master, side, box(vec{4, 0, 4.01}, vec{0.3, 2, 0.001})},
			step{"camera_set_keyframe", args{"shot_id": "shot_2", "time": 8, "position": vec{4, 1.4, 5}}},
			step{"camera_set_keyframe", args{"shot_id": "shot_2", "time": 8, "position": vec{4.5, 1.4, 5}}}},
		{
			"subject_hidden", "another angle", []step{master, onAna, side}, box(vec{1.65, 0, 1.5}, vec{0.4, 1.6, 0.4}),
			box(vec{1.65, 0, 1.5}, vec{0.4, 1.4, 0.4}),
		},
		{
			"subject_cut_off", "camera_frame_subject on Ana", []step{master, onAna},
			placeStep("shot_2", vec{2, 1, 2}, vec{-0.7, 1, 0}, 50), placeStep("shot_2", vec{2, 1, 2}, vec{-0.7, 1.1, 0}, 50),
		},
		{
			"subject_cut_off", "", []step{alone, master, onAna},
			placeStep("shot_2", vec{1.3, 1.5, 0}, vec{-0.7, 1.5, 0.71}, 50),
			placeStep("shot_2", vec{1.3, 1.5, 0}, vec{-0.7, 1.5, 0.58}, 50),
		},
	} {
		t.Run(c.kind, func(t *testing.T) {
			t.Parallel()
			s := newPair(t)
			s.Do("light_remove", onScene(args{"name": "sun"}))
			for _, step := range slices.Concat([]step{{"shot_create", onScene(nil)}}, c.common, []step{c.fault}) {
				s.Do(step.tool, step.args)
			}
			ask := onScene(args{"format": "png", "width": 300})
			banded := func() bool {
				return countPixels(s.Look("scene_review_joins", ask), testenv.RGB{150, 36, 43}, 14) > 1000
			}
			found := testenv.Ask[shots.JoinReview](s.Client, "scene_review_joins", ask).Findings
			if len(found) != 1 || string(found[0].Kind) != c.kind || found[0].Shot != "shot_2" || found[0].Fix == "" || !banded() {
				t.Fatalf("found %+v", found)
			}
			s.Contains(found[0].Fix, c.fix)
			s.Do("history_undo", nil)
			s.Do(c.sound.tool, c.sound.args)
			if found := testenv.Ask[shots.JoinReview](s.Client, "scene_review_joins", ask).Findings; len(found) > 0 || banded() {
				t.Errorf("the near miss has %+v", found)
			}
		})
	}
}

func TestTheReviewShowsLastAndFirstFramesSideBySide(t *testing.T) {
	t.Parallel()
	s := newVoid(t)
	// A red screen leaves just before the cut to show a green one, and a blue one arrives just after it.
	screen := func(colour string, z float64) string {
		return s.addProp("box", args{"position": vec{0, -5, z}, "size": vec{10, 10, 0.1}, "colour": colour, "glows": true})
	}
	leave := func(prop string, seconds float64) {
		s.Do("prop_animate", args{"prop_id": prop, "time": 0, "easing": "hold"})
		s.Do("prop_animate", args{"prop_id": prop, "time": seconds, "position": vec{0, 50, 0}})
	}
	leave(screen("red", 2), 3.96)
	leave(screen("lime", 1), 4)
	leave(screen("blue", 0), 4.04)
	s.Do("camera_place", args{"shot_id": s.Do("shot_create", onScene(nil)).ID, "position": vec{0, 0, 40}, "target": vec{}, "lens": 360})
	picture := s.Look("scene_review_joins", onScene(args{"format": "png"}))
	nearColour(t, "the last frame", testenv.At(picture, 0.25, 0.4), testenv.RGB{0, 255, 0})
	nearColour(t, "the first frame", testenv.At(picture, 0.75, 0.4), testenv.RGB{0, 0, 255})
	sheet := s.look(args{"count": 2, "width": 400})
	nearColour(t, "a sheet's first frame", testenv.At(sheet, 0.25, 0.4), testenv.RGB{255, 0, 0})
	nearColour(t, "its last", testenv.At(sheet, 0.75, 0.4), testenv.RGB{0, 255, 0})

	for range 4 {
		s.Do("shot_create", onScene(nil))
	}
	s.Contains(s.JSON("scene_review_joins", onScene(args{"width": 100})), `{"from":"shot_4","to":"shot_5"}]`, `"total":5,"next_offset":4`)
	s.Contains(s.JSON("scene_review_joins", onScene(args{"width": 100, "offset": 4})), `"joins":[{"from":"shot_5","to":"shot_6"}]`)
	s.Refuses("scene_review_joins", onScene(args{"offset": 5}), fault.OutOfRange, "5 joins")
	s.Refuses("scene_review_joins", args{"scene_id": s.Do("scene_create", args{"name": "Bare"}).ID}, fault.NothingToDo, "shot_create")
}
