package scenes_test

import (
	"fmt"
	"image"
	"strings"
	"testing"

	xdraw "golang.org/x/image/draw"

	"caskfilm/e2e/testenv"
	"caskfilm/e2e/testkit"
	"caskfilm/film/shots"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/media/mediatime"
	"caskfilm/scenes"
	"caskfilm/scenes/presets"
	"caskfilm/scenes/video"
)

func TestScenesAreListedReadChangedAndDeleted(t *testing.T) {
	t.Parallel()
	s := newPair(t)
	s.Do("scene_create", args{"name": "Other"})
	s.Contains(s.JSON("scene_list", nil),
		`{"id":"scene_1","name":"Set","width":160,"height":90,"fps":"25","duration":4,"prop_count":2,"shot_count":1}`,
		`"total":2`)
	s.Contains(s.JSON("scene_get", onScene(nil)), `"lights":[{"name":"sun","kind":"sun"`, `"shots":[{"id":"shot_1"`,
		`"name":"Ben","kind":"figure","position":[0.7,0,0],"rotation":[0,-90,0]`)
	rest := testenv.Ask[shots.SceneDetail](s.Client, "scene_get", onScene(args{"offset": 2}))
	if len(rest.Shots) != 0 || len(rest.Props) != 1 || rest.Total != 3 {
		t.Errorf("the last page is %+v", rest)
	}

	s.Do("scene_set", onScene(args{"name": "Night", "sky": "navy", "ground": "#c00000", "grid": false, "ambient": 1}))
	s.Do("light_remove", onScene(args{"name": "SUN"}))
	clear := s.look(nil)
	sky, ground := testenv.At(clear, 0.05, 0.02), testenv.At(clear, 0.05, 0.98)
	if sky[2] < 2*sky[0] || ground[0] < 150 || ground[2] > 10 || s.scene().Name != "Night" {
		t.Errorf("the sky is %v and the ground %v", sky, ground)
	}
	s.Do("scene_set", onScene(args{"fog": 2}))
	nearColour(t, "the ground in fog", testenv.At(s.look(nil), 0.05, 0.7), testenv.At(clear, 0.05, 0.35))
	reshaped := s.Do("scene_set", onScene(args{"aspect": "9:16", "fps": 30}))
	if size := s.look(nil).Bounds().Size(); size != image.Pt(90, 160) || len(reshaped.Warnings) != 1 || s.scene().FPS.String() != "30" {
		t.Errorf("the frame is %v after %+v", size, reshaped)
	}
	s.Refuses("scene_set", onScene(args{"width": 8000, "height": 100}), fault.OutOfRange, "4096")
	s.Refuses("scene_set", onScene(args{"sky": "#ff000080"}), fault.InvalidArgument, "see-through")
	s.Refuses("scene_create", args{"name": " "}, fault.InvalidArgument)

	if removed := s.Do("scene_delete", onScene(nil)).Removed; len(removed) != 4 || !s.Do("scene_delete", onScene(nil)).Unchanged {
		t.Errorf("%v were removed", removed)
	}
	s.Refuses("scene_get", onScene(nil), fault.NotFound, "scene_2")
}

func TestStockSetsAreLitAndHaveRoomToAct(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	for _, name := range presets.Names() {
		s := newFixture(t, string(name))
		s.addProp("figure", args{"name": "Ana", "colour": "white"})
		report := s.Do("camera_frame_subject", onShot(args{"subject": "Ana", "framing": "full"}))
		chest := s.project(vec{0, 1.3, 0}, 0)
		if lit := testenv.At(s.look(nil), chest.X, chest.Y); len(report.Warnings) > 0 || lit[1] < 170 || lit[1] > 250 {
			t.Errorf("in the %s, a white top is %v; %v", name, lit, report.Warnings)
		}
	}
}

// Lighting at knots saves time, and must not be seen. At three times the size, knots are three times as close.
func TestLightingAtKnotsLosesNoDetail(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	s := newFixture(t, "room")
	s.addProp("figure", nil)
	roll := video.NewPass(s.graph(), scenes.Shot{}.WithFixedCamera(scenes.DefaultCamera), scenes.ColourPass)
	size := image.Pt(400, 225)
	small := roll.Frame(0, size)
	large := roll.Frame(0, size.Mul(3))
	fine := image.NewRGBA(image.Rectangle{Max: size})
	box := xdraw.Kernel{Support: 0.5, At: func(float64) float64 { return 1 }}
	box.Scale(fine, fine.Rect, large, large.Rect, xdraw.Src, nil)
	off := 0
	for i := range small.Pix {
		if difference := int(small.Pix[i]) - int(fine.Pix[i]); difference*difference > 8*8 {
			off++
		}
	}
	near(t, "the share of levels that are over 8 out", float64(off)/float64(len(small.Pix)), 0, 0.015)
}

func TestLightsGoByName(t *testing.T) {
	t.Parallel()
	s := newVoid(t)
	s.Do("scene_set", onScene(args{"ambient": 0}))
	s.addProp("wall", args{"position": vec{0, -2, -0.1}, "size": vec{6, 4, 0.2}, "colour": "#c0c0c0"})
	nearColour(t, "a wall with no light", testenv.At(s.look(nil), 0.5, 0.5), testenv.RGB{})

	s.Refuses("light_set", onScene(args{"name": "key"}), fault.InvalidArgument, "needs a kind")
	key := args{"name": "key", "kind": "spot", "position": vec{0, 0, 2}, "target": vec{}, "cone": 40, "colour": "red", "intensity": 1}
	s.Do("light_set", onScene(key))
	spot := s.look(nil)
	nearColour(t, "a spot's pool", testenv.At(spot, 0.5, 0.5), testenv.RGB{192, 0, 0})
	nearColour(t, "the wall beside it", testenv.At(spot, 0.75, 0.5), testenv.RGB{})
	s.Do("light_set", onScene(args{"name": "Key", "kind": "point", "colour": "lime"}))
	nearColour(t, "the wall a metre aside of a point", testenv.At(s.look(nil), 0.75, 0.5), testenv.RGB{0, 171, 0})
	s.Do("light_set", onScene(args{"name": "key", "kind": "sun", "intensity": 0.25, "shadows": false}))
	nearColour(t, "the wall in a weak sun", testenv.At(s.look(nil), 0.95, 0.1), testenv.RGB{0, 96, 0})
	if lights := s.scene().Lights; len(lights) != 1 || lights[0].Shadows {
		t.Errorf("the lights are %+v", lights)
	}

	s.Refuses("light_set", onScene(args{"name": "key", "position": vec{}}), fault.InvalidArgument, "points nowhere")
	s.Contains(s.JSON("light_remove", onScene(args{"name": "kye"})), `"unchanged":true`, "The lights are: key")
	s.Do("light_remove", onScene(args{"name": "key"}))
	nearColour(t, "the wall once its light is gone", testenv.At(s.look(nil), 0.5, 0.5), testenv.RGB{})
	for i := range scenes.MaxLights {
		s.Do("light_set", onScene(args{"name": fmt.Sprint(i), "kind": "point"}))
	}
	s.Refuses("light_set", onScene(args{"name": "more", "kind": "point"}), fault.OutOfRange, "the limit is 8")
}

func TestShotsHaveRangesAndAnOrder(t *testing.T) {
	t.Parallel()
	s := newPair(t)
	s.Do("shot_create", onScene(nil))
	s.Do("shot_create", onScene(args{"name": "Insert", "start": 1.01, "end": 2}))
	list := func() (text string) {
		for _, shot := range s.scene().Shots {
			text += fmt.Sprintf("%d %s %s-%s; ", shot.Order, shot.Name, shot.Start.Ticks().Decimal(), shot.End.Ticks().Decimal())
		}
		return text
	}
	s.Contains(list(), "1 Shot 1 0-4; 2 Shot 2 4-8; 3 Insert 1-2; ")
	s.Do("shot_set", args{"shot_id": "shot_3", "order": 1, "name": "Opening", "end": 3, "subject": "Ben"})
	s.Contains(list(), "1 Opening 1-3; 2 Shot 1 0-4; 3 Shot 2 4-8; ")
	s.Do("shot_delete", onShot(nil))
	if list() != "1 Opening 1-3; 2 Shot 2 4-8; " || s.scene().Shots[0].Subject != "prop_2" {
		t.Errorf("the shots are %s", list())
	}
	s.Refuses("shot_set", args{"shot_id": "shot_3", "order": 3}, fault.OutOfRange, "from 1 to 2")
	s.Refuses("shot_set", args{"shot_id": "shot_3", "start": 3}, fault.OutOfRange, "at least a frame")
	s.Refuses("shot_create", onScene(args{"start": -1}), fault.OutOfRange)
	s.Refuses("shot_create", onScene(args{"end": 3000}), fault.OutOfRange, "600 s")
	s.Refuses("card_create", args{"kind": "shot", "shot_id": "shot_1"}, fault.NotFound, "no shot")
}

func TestThePlanShowsPropsCamerasPathsAndTheLine(t *testing.T) {
	t.Parallel()
	s := newPair(t)
	s.addProp("box", args{"position": vec{-2, 0, -2}, "colour": "#00ff00"})
	ball := s.addProp("sphere", args{"position": vec{1, 0, -3}, "size": 0.2, "colour": "#ff00ff"})
	s.Do("prop_animate", args{"prop_id": ball, "time": 9, "position": vec{4, 0, -3}})
	s.Do("camera_place", onShot(args{"position": vec{0, 1, 4}, "target": vec{0, 1, 0}, "lens": 72}))
	s.Do("camera_apply_move", onShot(args{"move": "truck", "amount": 3}))
	ask := onScene(args{"shot_id": "shot_1", "format": "png", "width": 600})
	floor := testenv.Ask[shots.FloorPlan](s.Client, "scene_render_plan", ask)
	picture := s.Look("scene_render_plan", ask)
	// on counts the pixels of a colour within a quarter of a metre of a point.
	on := func(x, z float64, like testenv.RGB, within int) int {
		scale := float64(floor.Width) / (floor.X[1] - floor.X[0])
		patch := image.NewRGBA(image.Rect(0, 0, int(scale/2), int(scale/2)))
		xdraw.Draw(patch, patch.Rect, picture, image.Pt(int((x-0.25-floor.X[0])*scale), int((z-0.25-floor.Z[0])*scale)), xdraw.Src)
		return countPixels(patch, like, within)
	}
	teal, tinted := testenv.RGB{15, 123, 138}, testenv.RGB{221, 231, 229}
	for what, pixels := range map[string]int{
		"the box":           on(-2.2, -2.2, testenv.RGB{143, 249, 139}, 8),
		"Ana":               on(-0.7, 0, testenv.RGB{200, 80, 60}, 8),
		"the camera":        on(0, 4.1, teal, 8),
		"its track":         on(1.5, 4, teal, 40),
		"its field of view": on(0.1, 2, tinted, 3),
		"the ball's path":   on(3, -3, testenv.RGB{211, 8, 213}, 90),
		"the line":          on(-1.6, 0, testenv.RGB{211, 34, 42}, 110),
	} {
		if pixels < 5 {
			t.Errorf("%s is not on the plan", what)
		}
	}
	if on(-1.2, 2, tinted, 3) > 0 || len(floor.Lines) != 1 {
		t.Errorf("the field of view is too wide, or the lines are %v", floor.Lines)
	}
	s.Refuses("scene_render_plan", onScene(args{"shot_id": "shot_9"}), fault.NotFound)
}

func TestAScenesAssetsAreHeldToItsLimits(t *testing.T) {
	for says, each := range map[string]scenes.AssetInfo{
		"triangles": {Kind: scenes.Model, Triangles: scenes.MaxTriangles/2 + 1},
		"pixels":    {Kind: scenes.Model, Pixels: scenes.MaxPixels/2 + 1},
	} {
		sets, scene := scenes.NewSet(), scenes.DefaultScene()
		scene.ID, scene.Format = "scene_1", mediatime.DefaultFormat
		sets.All.Put(scene.ID, scene)
		for i, fits := range []bool{true, false} {
			prop := scenes.Prop{
				ID: id.Prop(fmt.Sprint("prop_", i)), Scene: scene.ID, Kind: scenes.Model,
				Asset: id.Asset(fmt.Sprint("asset_", i)),
			}
			sets.Props.Put(prop.ID, prop.WithDefaults(nil))
			err := sets.Check(func(id.Asset) (scenes.AssetInfo, bool) { return each, true }, false)
			if (err == nil) != fits || !fits && !strings.Contains(err.Error(), says) {
				t.Errorf("model %d, with over half the %s: %v", i+1, says, err)
			}
		}
	}
}
