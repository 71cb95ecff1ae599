package scenes_test

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"caskfilm/e2e/testenv"
	"caskfilm/e2e/testkit"
	"caskfilm/export"
	"caskfilm/export/destination"
	"caskfilm/film/assets"
	"caskfilm/film/exports"
	"caskfilm/film/shots"
	"caskfilm/internal/fault"
	"caskfilm/mcp/client"
	"caskfilm/scenes"
)

// writeFlag writes a picture twice as wide as it is high: a colour at the top left, green at the top right, and transparent below.
func writeFlag(t *testing.T, path string, first color.NRGBA) string {
	picture, file := image.NewNRGBA(image.Rect(0, 0, 64, 32)), new(bytes.Buffer)
	draw.Draw(picture, image.Rect(0, 0, 32, 16), image.NewUniform(first), image.Point{}, draw.Src)
	draw.Draw(picture, image.Rect(32, 0, 64, 16), image.NewUniform(color.NRGBA{0, 255, 0, 255}), image.Point{}, draw.Src)
	png.Encode(file, picture)
	os.MkdirAll(filepath.Dir(path), 0o777)
	return testkit.Write(t, path, file.String())
}

var red, blue = color.NRGBA{255, 0, 0, 255}, color.NRGBA{0, 0, 255, 255}

// writeFlagModel writes a model of a flag, 2 m by 1 and far from its origin, with a buffer beside it and a texture in a folder.
func writeFlagModel(t *testing.T, dir string) string {
	writeFlag(t, filepath.Join(dir, "maps", "flag.png"), red)
	data, _ := binary.Append(nil, binary.LittleEndian, []float32{7, 5, 3, 9, 5, 3, 7, 6, 3, 9, 6, 3, 0, 1, 1, 1, 0, 0, 1, 0})
	testkit.Write(t, filepath.Join(dir, "points.bin"), string(data))
	return testkit.Write(t, filepath.Join(dir, "banner.gltf"), `{"asset": {"version": "2.0"}, "nodes": [{"mesh": 0}],
		"meshes": [{"primitives": [{"attributes": {"POSITION": 0, "TEXCOORD_0": 1}, "mode": 5, "material": 0}]}],
		"materials": [{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}, "alphaMode": "MASK", "extensions": {"KHR_materials_unlit": {}}}],
		"textures": [{"source": 0}], "images": [{"uri": "maps/flag.png"}], "buffers": [{"uri": "points.bin", "byteLength": 80}], "bufferViews": [{"buffer": 0, "byteLength": 80}],
		"accessors": [{"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3"}, {"bufferView": 0, "byteOffset": 48, "componentType": 5126, "count": 4, "type": "VEC2"}]}`)
}

// expectFlag holds the void to a flag that stands on its origin.
func (s fixture) expectFlag(when string, first testenv.RGB) {
	s.t.Helper()
	picture := s.look(nil)
	nearColour(s.t, when+", the flag's left", testenv.At(picture, 0.37, 0.17), first)
	nearColour(s.t, when+", its right", testenv.At(picture, 0.63, 0.17), testenv.RGB{0, 255, 0})
	nearColour(s.t, when+", what is seen through its foot", testenv.At(picture, 0.37, 0.4), testenv.RGB{0, 0, 64})
	if ink := testenv.Ink(picture); ink.Max.X != 120 || ink.Min.Y != 5 {
		s.t.Errorf("%s, the flag covers %v", when, ink)
	}
}

func newWithFlag(t *testing.T, kind, file string) fixture {
	s := newVoid(t, file)
	s.Do("scene_set", onScene(args{"sky": "#000040"}))
	s.Do("shot_set", onShot(args{"end": 0.04}))
	s.addProp(kind, args{"asset_id": "asset_1", "glows": kind == "picture"})
	return s
}

func TestAPictureIsACutoutThatKeepsItsRedactions(t *testing.T) {
	t.Parallel()
	s := newWithFlag(t, "picture", writeFlag(t, filepath.Join(t.TempDir(), "flag.png"), red))
	s.expectFlag("at first", testenv.RGB{255, 0, 0})
	s.Refuses("asset_remove", args{"asset_id": "asset_1"}, fault.InUse, "prop_1")
	s.Refuses("prop_add", onScene(args{"kind": "model", "asset_id": "asset_1"}), fault.InvalidArgument, "not a model")

	s.Do("clip_add", args{"asset_id": s.render(nil).Asset})
	s.Do("modifier_add", args{"asset_id": "asset_1", "kind": "redact", "params": args{"x": 0, "y": 0, "width": 0.45, "height": 0.45}})
	s.expectFlag("once redacted", testenv.RGB{})
	s.expectProblems("a redaction", "unredacted_still", "stale_shot")
	_, err := client.Run[export.Result](t.Context(), s.Call, "export_start", args{"path": "film.mp4"})
	if !strings.Contains(fmt.Sprint(err), "shot_render shot_1 again") {
		t.Errorf("a render that shows what is now hidden was exported: %v", err)
	}
	s.render(nil)
	s.expectProblems("rendering again")
}

func TestAModelStaysWithItsProject(t *testing.T) {
	t.Parallel()
	source := t.TempDir()
	s := newWithFlag(t, "model", writeFlagModel(t, source))
	s.Contains(s.JSON("library_list", args{"kind": "model"}), `"size":[2,1,0],"triangles":2`)
	s.expectFlag("at first", testenv.RGB{255, 0, 0})
	s.Refuses("clip_add", args{"asset_id": "asset_1"}, fault.InvalidArgument, "neither picture nor sound")
	s.Do("clip_add", args{"asset_id": s.render(nil).Asset})
	s.Refuses("export_frame", args{"at": 0, "path": filepath.Join(source, "maps", "flag.png"), "overwrite": true},
		fault.InvalidArgument, "asset_1")

	texture := writeFlag(t, filepath.Join(source, "maps", "flag.png"), blue)
	s.expectFlag("with a new texture", testenv.RGB{0, 0, 255})
	s.expectProblems("a new texture", "stale_shot")
	os.Remove(texture)
	s.expectProblems("losing the texture", "offline_media", "stale_shot")
	dumped := destination.Destination{Path: s.Path("film.json")}
	if err := exports.DumpTo(s.Editor.DirectCall(), s.Editor.Current().Dir, dumped); err != nil {
		t.Fatal(err)
	}
	testkit.Must(exports.CreateFrom(t.Context(), s.Editor.DirectCall(), s.Path("film.json"), s.Path("Copy.cask")))(t)
	s.Contains(s.JSON("scene_render_frame", onShot(nil)), "A red box stands in", "flag.png")
	_, err := client.Run[shots.RenderResult](t.Context(), s.Call, "shot_render", onShot(nil))
	if !strings.Contains(fmt.Sprint(err), "flag.png\" is missing") {
		t.Errorf("it was rendered without its texture: %v", err)
	}

	writeFlag(t, texture, red)
	collected := testkit.Must(client.Run[assets.Collection](t.Context(), s.Call, "project_collect_media", nil))(t)
	if collected.Files != 3 {
		t.Errorf("collected %+v", collected)
	}
	os.RemoveAll(source)
	was := s.Editor.Current().Dir
	s.Do("project_create", args{"name": "Other"})
	os.Rename(was, s.Path("Moved.cask"))
	s.Do("project_open", args{"path": "Moved.cask"})
	s.expectFlag("once collected and moved", testenv.RGB{255, 0, 0})
	s.expectProblems("collecting and moving")

	broken := testkit.Write(t, s.Path("broken.gltf"), `{"asset": {"version": "2.0"}, "extensionsRequired": ["KHR_draco_mesh_compression"]}`)
	s.Refuses("library_import", args{"paths": broken}, fault.BadMedia, "broken.gltf", "KHR_draco_mesh_compression")
}

func TestAnyChangeToAFileOnTheSetMakesAShotStale(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	dir := t.TempDir()
	model, points := writeFlagModel(t, dir), filepath.Join(dir, "points.bin")
	large := append(testkit.Must(os.ReadFile(points))(t), bytes.Repeat([]byte("0123456789"), 100_000)...)
	testkit.Write(t, points, string(large))
	const identity = "LUT_3D_SIZE 2\n0 0 0\n1 0 0\n0 1 0\n1 1 0\n0 0 1\n1 0 1\n0 1 1\n1 1 1\n"
	table := testkit.Write(t, filepath.Join(dir, "look.cube"), identity)
	s := newWithFlag(t, "model", model)
	s.Do("library_import", args{"paths": []string{filepath.Join(dir, "maps", "flag.png"), table}})
	s.Do("modifier_add", args{"asset_id": "asset_2", "kind": "lut", "params": args{"asset_id": "asset_3"}})
	s.addProp("picture", args{"asset_id": "asset_2"})
	s.render(nil)

	large[80_000]++ // which lies between a fingerprint's samples
	testkit.Write(t, points, string(large))
	s.expectProblems("a change to one byte", "stale_shot")
	large[80_000]--
	testkit.Write(t, points, string(large))
	s.expectProblems("putting it back")
	testkit.Write(t, table, strings.Replace(identity, "1 0 0", "0 0 1", 1))
	s.expectProblems("a change to a picture's LUT", "changed_media", "stale_shot")
}

func TestScenesSurviveTheirDocument(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	s := newFixture(t, "room", writeFlagModel(t, dir), writeFlag(t, filepath.Join(dir, "poster.png"), blue))
	walker := s.addProp("figure", args{"name": "Ana", "watches": "lamp", "rotation": 33.3})
	s.addProp("model", args{"asset_id": "asset_1", "parent": "sofa", "size": 0.7})
	s.addProp("picture", args{"asset_id": "asset_2", "position": vec{1, 1, -2}})
	for _, step := range []step{
		{"scene_set", onScene(args{"ground": "none", "ambient": 0, "fog": 30, "fps": "29.97"})},
		{"light_set", onScene(args{"name": "off", "kind": "point", "intensity": 0, "position": vec{}, "shadows": false})},
		{"prop_animate", args{"prop_id": walker, "time": 1, "position": vec{1, 0, 1}, "facing": "table", "easing": "ease_out"}},
		{"prop_animate", args{"prop_id": walker, "time": 3, "position": vec{}, "pose": "sitting"}},
		{"shot_set", onShot(args{"end": 0.1})}, {"shot_create", onScene(nil)}, {"shot_set", args{"shot_id": "shot_2", "order": 1}},
		{"camera_frame_subject", onShot(args{"subject": "Ana", "other": "sofa", "framing": "wide"})},
		{"camera_apply_move", args{"shot_id": "shot_2", "move": "orbit"}},
		{"scene_create", args{"name": "Dark"}}, {"light_remove", args{"scene_id": "scene_2", "name": "sun"}},
	} {
		s.Do(step.tool, step.args)
	}
	s.render(nil)
	dump := func(project, to string) string {
		if err := exports.DumpTo(s.Editor.DirectCall(), project, destination.Destination{Path: s.Path(to)}); err != nil {
			t.Fatal(err)
		}
		return string(testkit.Must(os.ReadFile(s.Path(to)))(t))
	}
	call := s.Editor.DirectCall()
	first, reads := dump(s.Editor.Current().Dir, "first.json"), func() string {
		return s.JSON("scene_get", onScene(nil)) + s.JSON("scene_get", args{"scene_id": "scene_2"})
	}
	was := reads()
	copied := testkit.Must(exports.CreateFrom(t.Context(), call, s.Path("first.json"), s.Path("Copy.cask")))(t)
	if second := dump(copied, "second.json"); second != first {
		t.Fatalf("it was\n%s\nand is now\n%s", first, second)
	}
	s.Do("project_open", args{"path": copied})
	if reads() != was {
		t.Errorf("it was read as\n%s\nand now as\n%s", was, reads())
	}
	s.expectProblems("dump and new")

	twice := strings.Replace(first, `"id": "shot_2",`, `"id": "shot_2", "renders": {"depth": {"asset": "asset_3"}},`, 1)
	_, err := exports.CreateFrom(t.Context(), call, testkit.Write(t, s.Path("twice.json"), twice), s.Path("Twice.cask"))
	if !strings.Contains(fmt.Sprint(err), "another render too") {
		t.Errorf("two renders with one asset gave %v", err)
	}
	written := func(scene string) error {
		os.RemoveAll(s.Path("Typed.cask"))
		_, err := exports.CreateFrom(t.Context(), call,
			testkit.Write(t, s.Path("typed.json"), `{"caskfilm": 1, "timelines": [{"tracks": []}], "scenes": [{`+scene+`}]}`),
			s.Path("Typed.cask"))
		return err
	}
	for scene, says := range map[string]string{
		`"props": [{"kind": "box", "position": [1, 2]}]`:                 "scenes[0].props[0].position: it must be a list of 3 numbers",
		`"props": [{"kind": "box", "id": "prop_1", "parent": "prop_1"}]`: "circle",
		`"props": [{"kind": "picture", "asset": "asset_9"}]`:             "asset_9",
		`"props": [{}]`:             "needs a kind",
		`"shots": [{"end": 1}]`:     "at least one key",
		`"lights": [{"name": "a"}]`: "needs a kind",
		`"shots": [{"end": 1, "keys": [{"position": [0, 0, 1]}], "renders": {"colour": {"asset": "asset_1"}}}]`: "renders.colour",
	} {
		if err := written(scene); !strings.Contains(fmt.Sprint(err), says) || fault.Is(err, fault.Internal) {
			t.Errorf("%s: got %v, want %s", scene, err, says)
		}
	}
	if err := written(`"props": [{"kind": "figure"}], "shots": [{"end": 1, "keys": [{"position": [0, 1, 5], "target": [0, 1, 0]}]}]`); err != nil {
		t.Fatal(err)
	}
	s.Do("project_open", args{"path": "Typed.cask"})
	s.Contains(s.JSON("shot_get", onShot(nil)), `"lens":35`, `"framing":"wide"`)
}

func TestSampleModelsLookRight(t *testing.T) {
	t.Parallel()
	// Each is seen from +Z, two metres high and in the middle of a frame four metres wide. This is how much of its square it fills.
	outlines := map[string]float64{
		"box_sparse": 1, "AnimatedCube": 1, "BoxVertexColors": 1, "Cameras": 1, "Triangle": 0.5,
		"TriangleWithoutIndices": 0.5,
	}
	seen := map[string]image.Image{}
	for _, path := range testkit.Samples(t, "gltf/*/*.gl*", "gltf/*/*/*/*.gl*") {
		s, name := newVoid(t, path), strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))
		s.Do("scene_set", onScene(args{"sky": "#010203"}))
		s.addProp("model", args{"asset_id": "asset_1", "position": vec{0, -1, -1}, "size": vec{2, 2, 2}, "glows": true})
		picture := s.look(args{"width": 480})
		if first, again := seen[name]; again && testenv.Difference(first, picture) > 0 {
			t.Errorf("%s differs from the same model in another form", path)
		}
		seen[name] = picture
		if outlines[name] > 0 {
			near(t, "the area of "+path, float64(480*270-countPixels(picture, testenv.RGB{1, 2, 3}, 3))/(240*240), outlines[name], 0.06)
		}
		switch name {
		case "BoxVertexColors": // in linear light these corners are 0.8 grey and red, times a factor of 0.8
			nearColour(t, "its bottom left", testenv.At(picture, 0.253, 0.94), testenv.RGB{209, 209, 209})
			nearColour(t, "its middle, half way to the top right", testenv.At(picture, 0.5, 0.5), testenv.RGB{221, 153, 155})
		case "OrientationTest":
			s.expectArrowsOnTargets()
		}
	}
}

// expectArrowsOnTargets looks at each side of the orientation test.
// Its arrow and its target share a colour, and must lie on one line through the middle.
func (s fixture) expectArrowsOnTargets() {
	for side, hue := range map[vec]vec{
		{1, 0, 0}: {1, 0, 0}, {0, 1, 0}: {0, 1, 0}, {0, 0, 1}: {0, 0, 1}, {-1, 0, 0}: {0, 1, 1}, {0, -1, 0}: {1, 0, 1},
		{0, 0, -1}: {1, 1, 0},
	} {
		s.Do("camera_place", onShot(args{"position": side.Mul(41).Add(vec{0, 0, -1}), "target": vec{0, 0, -1}, "lens": 360}))
		picture := s.look(args{"width": 480})
		// Doubling angles makes opposite directions add up. The target is what is farthest out.
		var arrow, target complex128
		for i := range 480 * 270 {
			c := testenv.At(picture, (float64(i%480)+0.5)/480, (float64(i/480)+0.5)/270)
			off := complex(float64(i%480)-239.5, float64(i/480)-134.5)
			shown := vec{float64(c[0]), float64(c[1]), float64(c[2])}
			if shown.Len() < 60 || shown.Normalize().Dot(hue.Normalize()) < 0.97 {
				continue
			}
			if math.Hypot(real(off), imag(off)) > 72 {
				target += off * off
			} else {
				arrow += off * off
			}
		}
		bearing := func(sum complex128) float64 { return scenes.Yaw(vec{real(sum), 0, imag(sum)}) }
		if off := math.Remainder(bearing(arrow)-bearing(target), 360) / 2; arrow == 0 || target == 0 || math.Abs(off) > 2 {
			s.t.Errorf("from %v, the arrow is %.1f degrees off its target (%v, %v)", side, off, arrow, target)
		}
	}
}
