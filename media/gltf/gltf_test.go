package gltf

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"maps"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"caskfilm/internal/fault"
	"caskfilm/media/mesh"
	"caskfilm/scenes"
	"caskfilm/scenes/render"
)

type vec = mesh.Vec

func packed(values ...any) (data []byte) {
	for _, value := range values {
		data, _ = binary.Append(data, binary.LittleEndian, value)
	}
	return data
}

// geometry is the buffer of a unit square: points, indices, texture coordinates, and a sparse index and point.
var geometry = packed(
	[]float32{0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0}, []uint16{0, 1, 2, 2, 1, 3}, []uint8{0, 255, 255, 255, 0, 0, 255, 0},
	uint32(3), []float32{5, 6, 7},
)

func inline(data []byte) string {
	return "data:application/octet-stream;base64," + base64.StdEncoding.EncodeToString(data)
}

// swatch is a red pixel, and a green one that is transparent.
func swatch(width int) []byte {
	picture, file := image.NewNRGBA(image.Rect(0, 0, width, 1)), new(bytes.Buffer)
	picture.SetNRGBA(0, 0, color.NRGBA{255, 0, 0, 255})
	picture.SetNRGBA(1, 0, color.NRGBA{0, 255, 0, 0})
	png.Encode(file, picture)
	return file.Bytes()
}

// square returns a model, with some members at its top replaced.
func square(members string) []byte {
	var whole, changes map[string]json.RawMessage
	json.Unmarshal(fmt.Appendf(nil, `{"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
		"meshes": [{"primitives": [{"attributes": {"POSITION": 0, "TEXCOORD_0": 2}, "indices": 1, "material": 0}]}],
		"materials": [{"pbrMetallicRoughness": {"baseColorFactor": [1, 0.216, 0, 1], "baseColorTexture": {"index": 0}}}],
		"textures": [{"source": 0}], "images": [{"uri": %q}], "buffers": [{"uri": %q, "byteLength": 84}],
		"bufferViews": [{"buffer": 0, "byteLength": 48}, {"buffer": 0, "byteOffset": 48, "byteLength": 36}],
		"accessors": [%s, {"bufferView": 1, "componentType": 5123, "count": 6.0, "type": "SCALAR"},
			{"bufferView": 1, "byteOffset": 12, "componentType": 5121, "normalized": true, "count": 4, "type": "VEC2"}]}`,
		inline(swatch(2)), inline(geometry), `{"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3"}`), &whole)
	if err := json.Unmarshal([]byte("{"+members+"}"), &changes); err != nil {
		panic(err)
	}
	maps.Copy(whole, changes)
	text, _ := json.Marshal(whole)
	return text
}

// points replaces the meshes with a strip, whose points are an accessor with some members.
func points(members string) string {
	return `"meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "mode": 5}]}], "accessors": [{"componentType": 5126, "type": "VEC3", ` + members + `}]`
}

const sparse = `"sparse": {"count": 1, "indices": {"bufferView": 1, "byteOffset": 20, "componentType": 5125}, "values": {"bufferView": 1, "byteOffset": 24}}`

func glb(text []byte) []byte {
	text = append(text, "   "[:-len(text)&3]...)
	chunks := packed(uint32(len(text)), []byte("JSON"), text, uint32(len(geometry)), []byte("BIN\x00"), geometry)
	return packed([]byte("glTF"), uint32(2), uint32(12+len(chunks)), chunks)
}

func write(t testing.TB, path string, data []byte) string {
	os.MkdirAll(filepath.Dir(path), 0o777)
	if err := os.WriteFile(path, data, 0o666); err != nil {
		t.Fatal(err)
	}
	return path
}

func read(t *testing.T, file []byte) *Model {
	t.Helper()
	model, err := Read(write(t, filepath.Join(t.TempDir(), "model.gltf"), file))
	if err != nil {
		t.Fatal(err)
	}
	return model
}

var shapeCases = map[string]mesh.Box{
	``:             {Max: vec{1, 1, 0}},
	`"scenes": []`: {Max: vec{1, 1, 0}},
	// Scale comes first, then a quarter turn about Z, then the move, and then the parent's matrix, which is by columns.
	`"nodes": [{"children": [1], "matrix": [1,0,0,0, 0,1,0,0, 0,0,1,0, 0,0,9,1]},
		{"mesh": 0, "scale": [2, 3, 1], "rotation": [0, 0, 0.70710678, 0.70710678], "translation": [10, 0, 0]}]`: {Min: vec{7, 0, 9}, Max: vec{10, 2, 9}},
	`"scene": 1, "scenes": [{"nodes": [0]}, {"nodes": [1, 2]}],
		"nodes": [{"mesh": 0}, {"mesh": 0, "translation": [4, 0, 0]}, {"mesh": 0, "scale": [0, 0, 0]}]`: {Min: vec{4, 0, 0}, Max: vec{5, 1, 0}},
	`"nodes": [{"mesh": 0, "skin": 0, "translation": [9, 9, 9], "children": [1]}, {"translation": [-9, -9, -7]}], "skins": [{"joints": [1]}]`: {Min: vec{0, 0, 2}, Max: vec{1, 1, 2}},
	points(`"bufferView": 0, "count": 3`):            {Max: vec{1, 1, 0}},
	points(`"bufferView": 0, "count": 4, ` + sparse): {Max: vec{5, 6, 7}},
	points(`"count": 4, ` + sparse):                  {Max: vec{5, 6, 7}},
	points(`"bufferView": 0, "count": 3`) + `, "bufferViews": [{"buffer": 0, "byteLength": 48, "byteStride": 16}]`: {Max: vec{0, 1, 1}},
}

func TestShapesAreWhereTheFileSays(t *testing.T) {
	for members, want := range shapeCases {
		if got := read(t, square(members)).Bounds; got.Min.Sub(want.Min).Len()+got.Max.Sub(want.Max).Len() > 1e-6 {
			t.Errorf("with %s\nthe bounds are %v, want %v", members, got, want)
		}
	}
}

// drawFront draws the unit square from +Z, and returns the colours of its left and its right.
func drawFront(model *Model) [2]color.RGBA {
	view := render.View{Camera: scenes.Camera{Position: vec{0.5, 0.5, 1}, Target: vec{0.5, 0.5, 0}, Lens: 36}}
	for _, part := range model.Parts[:min(len(model.Parts), 50)] {
		part.Unlit = true
		view.Objects = append(view.Objects, render.Object{Part: part})
	}
	picture := image.NewRGBA(image.Rect(0, 0, 18, 18))
	render.New(scenes.Scene{Environment: scenes.Environment{Sky: scenes.Hex(0x0000ff), Groundless: true}}).DrawColour(picture, view)
	return [2]color.RGBA{picture.RGBAAt(4, 13), picture.RGBAAt(13, 4)}
}

var (
	red, green = color.RGBA{255, 0, 0, 255}, color.RGBA{0, 255, 0, 255}
	sky, plain = color.RGBA{0, 0, 255, 255}, color.RGBA{255, 255, 255, 255}

	mirrored = `"nodes": [{"mesh": 0, "scale": [-1, 1, 1], "translation": [1, 0, 0]}]`
	backward = `"nodes": [{"mesh": 0, "rotation": [0, 1, 0, 0], "translation": [1, 0, 0]}]`
	textured = `"materials": [{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0%s}}%s}]`

	materialCases = map[string][2]color.RGBA{
		``: {red, {0, 128, 0, 255}}, // the factor is linear, and an opaque material ignores alpha
		fmt.Sprintf(textured, "", `, "alphaMode": "MASK"`):                  {red, sky},
		fmt.Sprintf(textured, "", "") + "," + mirrored:                      {green, red},
		fmt.Sprintf(textured, "", "") + "," + backward:                      {sky, sky},
		fmt.Sprintf(textured, "", `, "doubleSided": true`) + "," + backward: {green, red},
		points(`"bufferView": 0, "count": 4`) + "," + backward:              {plain, plain},

		// Both triangles of a strip face one way.
		`"materials": [{}], "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "mode": 5, "material": 0}]}]`: {plain, plain},

		fmt.Sprintf(textured, `, "extensions": {"KHR_texture_transform": {"offset": [0.5, 0]}}`, "") +
			`, "extensionsRequired": ["KHR_texture_transform"]`: {green, red},
		fmt.Sprintf(textured, `, "extensions": {"KHR_texture_transform": {"offset": [1, 0]}}`, "") +
			`, "textures": [{"source": 0, "sampler": 0}], "samplers": [{"wrapS": 33071}]`: {green, green},
		fmt.Sprintf(textured, `, "extensions": {"KHR_texture_transform": {"offset": [1, 0]}}`, "") +
			`, "textures": [{"source": 0, "sampler": 0}], "samplers": [{"wrapS": 33648}]`: {green, red},
		`"meshes": [{"primitives": [{"attributes": {"POSITION": 0, "COLOR_0": 0}, "indices": 1}]}]`: {{0x89, 0x89, 0, 255}, {0xe1, 0xe1, 0, 255}},
	}
)

func TestMaterialsLookAsTheFileSays(t *testing.T) {
	rgb := func(c color.RGBA) vec { return vec{float64(c.R), float64(c.G), float64(c.B)} }
	for members, want := range materialCases {
		for i, got := range drawFront(read(t, square(members))) {
			off := rgb(got).Sub(rgb(want[i]))
			if off.Len() > 6 {
				t.Errorf("with %s\nside %d is %v, want %v", members, i, got, want[i])
			}
		}
	}
}

func TestEveryWayToStoreAModelGivesTheSame(t *testing.T) {
	dir, want := t.TempDir(), read(t, square("")).Parts
	write(t, filepath.Join(dir, "the data.bin"), geometry)
	write(t, filepath.Join(dir, "maps", "100% é.png"), swatch(2))
	for name, file := range map[string][]byte{
		"packed.glb":   glb(square(`"buffers": [{"byteLength": 84}]`)),
		"marked.gltf":  append([]byte("\ufeff"), square("")...),
		"escaped.gltf": square(`"buffers": [{"uri": "./the%20data.bin", "byteLength": 84}], "images": [{"uri": "maps/100%25%20%C3%A9.png"}]`),
		"windows.gltf": square(`"buffers": [{"uri": "the data.bin", "byteLength": 84}], "images": [{"uri": "maps\\100% é.png"}]`),
	} {
		model, err := Read(write(t, filepath.Join(dir, name), file))
		if err != nil || !reflect.DeepEqual(model.Parts, want) {
			t.Errorf("%s is read differently: %v", name, err)
			continue
		}
		beside := bytes.Contains(file, []byte("data.bin"))
		if beside != slices.Equal(model.Files, []string{"maps/100% é.png", "the data.bin"}) {
			t.Errorf("%s needs %q", name, model.Files)
		}
	}
}

func TestWhatIsLeftOutIsNoted(t *testing.T) {
	notes := read(t, square(`"animations": [{}], "materials": [{}, {"alphaMode": "BLEND", "pbrMetallicRoughness": {"baseColorFactor": [1, 1, 1, 0.2]}}],
		"meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "mode": 6, "targets": [{}]}, {"attributes": {"POSITION": 0}, "mode": 1},
		{"attributes": {"POSITION": 0}, "material": 1}]}]`)).Notes
	for _, word := range []string{"animation", "morph", "lines", "transparent"} {
		if !strings.Contains(fmt.Sprint(notes), word) {
			t.Errorf("%q says nothing of %s", notes, word)
		}
	}
}

func malformedModels() map[string][]byte {
	withNaN := append(packed(float32(math.NaN())), geometry[4:]...)
	many := `"scenes": [], "nodes": [` + strings.Repeat(`{"mesh": 0},`, MaxParts) + `{"mesh": 0}]`
	return map[string][]byte{
		"not JSON: line 2":                       []byte("{\n,"),
		"not glTF":                               []byte(`{"name": "x"}`),
		"neither a GLB file nor JSON":            {0xff, 0xd8, 0xff},
		`version "1.0"`:                          square(`"asset": {"version": "1.0"}, "nodes": {}`),
		`version "2.1"`:                          square(`"asset": {"version": "2.0", "minVersion": "2.1"}`),
		`version "1"`:                            packed([]byte("glTF"), uint32(1), uint32(12)),
		"cut short: it has 100 bytes":            glb(square(""))[:100],
		"no JSON chunk":                          packed([]byte("glTF"), uint32(2), uint32(12)),
		`extension "KHR_draco_mesh_compression"`: square(`"extensionsRequired": ["KHR_materials_unlit", "KHR_draco_mesh_compression"]`),
		"Mesh cannot be -1":                      square(`"nodes": [{"mesh": -1}]`),
		"no mesh 7":                              square(`"nodes": [{"mesh": 7}]`),
		"its own ancestor":                       square(`"nodes": [{"children": [1]}, {"children": [0]}]`),
		"no triangles":                           square(`"nodes": [{}]`),
		"all in one place":                       square(points(`"count": 3`)),
		"not usable numbers":                     square(`"nodes": [{"mesh": 0, "scale": [1e300, 1, 1]}]`),
		"not a number":                           square(fmt.Sprintf(`"buffers": [{"uri": %q, "byteLength": 84}]`, inline(withNaN))),
		"5 elements run past the end":            square(points(`"bufferView": 0, "count": 5`)),
		"sparse indices":                         square(points(`"bufferView": 0, "count": 3, ` + sparse)),
		"uses point 3, and there are only 3":     bytes.Replace(square(""), []byte(`"count":4`), []byte(`"count":3`), 1),
		`"SCALAR" where a VEC3 is needed`:        square(`"meshes": [{"primitives": [{"attributes": {"POSITION": 1}}]}]`),
		"buffer 0: it is cut short":              square(`"buffers": [{"uri": "data:;base64,AAAA", "byteLength": 84}]`),
		`"gone.bin" is missing`:                  square(`"buffers": [{"uri": "gone.bin", "byteLength": 84}]`),
		"image 0: it is not a PNG":               square(`"images": [{"bufferView": 0}]`),
		"picture is damaged":                     square(fmt.Sprintf(`"images": [{"uri": %q}]`, inline(swatch(2)[:45]))),
		"at most 8192 pixels a side":             square(fmt.Sprintf(`"images": [{"uri": %q}]`, inline(swatch(MaxTextureSide+1)))),
		"over 1000000 triangles":                 square(points(`"count": 2000000000`)),
		"over 20000 parts":                       square(many),
		"over 4000000 values":                    bytes.Repeat([]byte("{},"), maxJSONValues/2+1),
	}
}

func TestABrokenModelIsRefusedWithTheCause(t *testing.T) {
	path := filepath.Join(t.TempDir(), "model.gltf")
	for says, file := range malformedModels() {
		if _, err := Read(write(t, path, file)); !strings.Contains(fmt.Sprint(err), says) || fault.Is(err, fault.Internal) {
			t.Errorf("got %v, want %s", err, says)
		}
	}
}

func TestNoFileOutsideTheModelsFolderIsRead(t *testing.T) {
	top := t.TempDir()
	dir, outside := filepath.Join(top, "model"), write(t, filepath.Join(top, "outside.bin"), geometry)
	write(t, filepath.Join(dir, "own.bin"), geometry)
	for link, to := range map[string]string{
		"relative.bin": "../outside.bin", "absolute.bin": outside, "up": "..", "inside.bin": "own.bin",
	} {
		if err := os.Symlink(to, filepath.Join(dir, link)); err != nil {
			t.Skip(err)
		}
	}
	open := func(uri string) error {
		_, err := Read(write(t, filepath.Join(dir, "model.gltf"), square(fmt.Sprintf(`"buffers": [{"uri": %q, "byteLength": 84}]`, uri))))
		return err
	}
	for _, uri := range []string{
		"../outside.bin", "%2e%2e%2foutside.bin", `..\outside.bin`, "a/../../outside.bin", outside, "file://" + outside,
		"relative.bin", "absolute.bin", "up/outside.bin",
	} {
		if err := open(uri); !fault.Is(err, fault.Denied) || !strings.Contains(err.Error(), "outside the model's folder") {
			t.Errorf("%s: %v", uri, err)
		}
	}
	if err := open("inside.bin"); err != nil {
		t.Errorf("a link within the folder: %v", err)
	}
}

// Whatever is accepted must also be safe to draw.
func FuzzRead(f *testing.F) {
	for _, members := range slices.AppendSeq(slices.Collect(maps.Keys(shapeCases)), maps.Keys(materialCases)) {
		f.Add(square(members))
	}
	f.Add(glb(square(`"buffers": [{"byteLength": 84}]`)))
	folder, err := os.OpenRoot(f.TempDir())
	if err != nil {
		f.Fatal(err)
	}
	f.Cleanup(func() { folder.Close() })
	f.Fuzz(func(t *testing.T, file []byte) {
		if model, err := decode(file, folder); err == nil {
			drawFront(model)
		} else if fault.Is(err, fault.Internal) {
			t.Fatalf("the refusal has no code: %v", err)
		}
	})
}
