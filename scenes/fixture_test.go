package scenes_test

import (
	"image"
	"maps"
	"math"
	"testing"

	"caskfilm/e2e/filmtest"
	"caskfilm/e2e/testenv"
	"caskfilm/film/shots"
	"caskfilm/internal/id"
	"caskfilm/media/mediatime"
	"caskfilm/media/mesh"
	"caskfilm/media/raster"
	"caskfilm/scenes"
	"caskfilm/scenes/scenegraph"
)

func TestMain(m *testing.M) { testenv.Main(m) }

type (
	args = testenv.Args
	vec  = scenes.Vec
)

var frameSize = image.Pt(160, 90)

// fixture is a project with scene_1, and shot_1 from 0 to 4 s. Its tools' scene_id and shot_id default to those.
type fixture struct {
	*filmtest.Env
	t *testing.T
}

func newFixture(t *testing.T, from string, files ...string) fixture {
	s := fixture{filmtest.Warm(t), t}
	s.Start(args{"width": frameSize.X, "height": frameSize.Y, "fps": 25}, files...)
	s.Do("scene_create", args{"name": "Set", "from": from})
	s.Do("shot_create", onScene(nil))
	return s
}

// newVoid has nothing in it but black, and a camera whose frame is 4 m wide at the origin.
func newVoid(t *testing.T, files ...string) fixture {
	s := newFixture(t, "empty", files...)
	s.Do("scene_set", onScene(args{"sky": "black", "ground": "none"}))
	s.Do("light_remove", onScene(args{"name": "sun"}))
	s.Do("camera_place", onShot(args{"position": vec{0, 0, 40}, "target": vec{}, "lens": 360}))
	return s
}

// newPair has Ana and Ben, prop_1 and prop_2, face to face across the origin.
func newPair(t *testing.T) fixture {
	s := newFixture(t, "empty")
	s.addProp("figure", args{"name": "Ana", "position": vec{-0.7, 0, 0}, "rotation": 90})
	s.addProp("figure", args{"name": "Ben", "position": vec{0.7, 0, 0}, "facing": "ana"})
	return s
}

func with(usual, more args) args {
	maps.Copy(usual, more)
	return usual
}

func onScene(more args) args { return with(args{"scene_id": "scene_1"}, more) }
func onShot(more args) args  { return with(args{"shot_id": "shot_1"}, more) }

func (s fixture) addProp(kind string, more args) string {
	s.t.Helper()
	return s.Do("prop_add", with(onScene(args{"kind": kind}), more)).ID
}

func (s fixture) scene() shots.SceneDetail {
	return testenv.Ask[shots.SceneDetail](s.Client, "scene_get", onScene(nil))
}

func (s fixture) shot(more args) shots.Detail {
	s.t.Helper()
	return testenv.Ask[shots.Detail](s.Client, "shot_get", onShot(more))
}

func (s fixture) look(more args) image.Image {
	s.t.Helper()
	return s.Look("scene_render_frame", with(onShot(args{"format": "png"}), more))
}

func ticks(seconds float64) mediatime.Ticks {
	return mediatime.Ticks(math.Round(seconds * float64(mediatime.Second)))
}

func (s fixture) graph() *scenegraph.Graph {
	sets := s.Editor.Current().Snapshot().Scenes
	scene, _ := sets.All.Get("scene_1")
	return scenegraph.New(scene, sets.PropsOf(scene.ID), nil)
}

func (s fixture) node(name string, seconds float64) *scenegraph.Node {
	return s.graph().At(ticks(seconds)).Node(id.Prop(name))
}

func (s fixture) camera(seconds float64) scenes.Camera {
	shot, _ := s.Editor.Current().Snapshot().Scenes.Shots.Get("shot_1")
	return shot.CameraAt(ticks(seconds))
}

// project returns where a point is in the frame of shot_1.
func (s fixture) project(point mesh.Vec, seconds float64) raster.Point {
	at, _ := s.camera(seconds).Project(point, s.graph().Aspect())
	return at
}

func near(t *testing.T, what string, got, want, within float64) {
	t.Helper()
	if !(math.Abs(got-want) <= within) {
		t.Errorf("%s is %.5g, want %.5g within %v", what, got, want, within)
	}
}

func nearVec(t *testing.T, what string, got, want vec, within float64) {
	t.Helper()
	if !(got.Sub(want).Len() <= within) {
		t.Errorf("%s is at %.5g, want %.5g within %v", what, got, want, within)
	}
}

func nearColour(t *testing.T, what string, got, want testenv.RGB) {
	t.Helper()
	if got.From(want) > 12 {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}

// countPixels returns how many of a picture's pixels are about a colour.
func countPixels(picture image.Image, like testenv.RGB, within int) (n int) {
	size := picture.Bounds().Size()
	for i := range size.X * size.Y {
		if testenv.At(picture, (float64(i%size.X)+0.5)/float64(size.X), (float64(i/size.X)+0.5)/float64(size.Y)).From(like) <= within {
			n++
		}
	}
	return n
}
