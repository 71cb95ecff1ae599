package main

import (
	"encoding/binary"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"caskfilm/e2e/testmedia"
	"caskfilm/film/assets"
	"caskfilm/film/edit"
	"caskfilm/film/shots"
	"caskfilm/mcp/client"
)

func (b bench) scenes() {
	const seconds = 10
	var renders, encodes, firstLooks, laterLooks, roomLooks []time.Duration
	model, raw := b.knotModel(), filepath.Join(b.dir, "room.yuv")
	defer os.Remove(raw)
	for range *rounds {
		a := b.newAgent()
		a.buildRoom(seconds)
		var made shots.RenderResult
		renders = append(renders, timed(func() {
			made = must(client.Run[shots.RenderResult](ctx, a.call, "shot_render", client.Args{"shot_id": "shot_1"}))
		}))
		if made.Reused || made.Frames != seconds*fps {
			panic(fmt.Sprintf("the shot was not rendered: %+v", made))
		}
		must(testmedia.FFmpeg("-y", "-i", made.Path, "-f", "rawvideo", raw))
		encodes = append(encodes, timed(func() {
			must(testmedia.FFmpeg("-f", "rawvideo", "-s", "1280x720", "-r", fmt.Sprint(fps), "-i", raw,
				"-c:v", "libx264", "-preset", "veryfast", "-crf", "20", "-f", "null", "-"))
		}))

		look := func(at float64) time.Duration {
			return timed(func() {
				must(client.Look(ctx, a.call, "scene_render_frame", client.Args{"shot_id": "shot_1", "time": at, "width": 1280}))
			})
		}
		roomLooks = append(roomLooks, look(1))
		firstLooks = append(firstLooks, timed(func() {
			asset := must(client.Ask[assets.Imported](ctx, a.call, "library_import", client.Args{"paths": model})).IDs[0]
			a.do("prop_add", client.Args{"scene_id": "scene_1", "kind": "model", "asset_id": asset, "size": 1.8, "colour": "tan"})
			look(1)
		}))
		laterLooks = append(laterLooks, look(2))
		a.close()
	}
	times := ratio(median(renders), median(encodes))
	row(fmt.Sprintf("The stock room with two walking figures, shadows and a moving camera: %d frames at 720p, drawn and encoded", seconds*fps),
		formatDuration(median(renders)), fmt.Sprintf("x264 veryfast alone %s (%.1f× its time)", formatDuration(median(encodes)), times),
		verdict(times <= 4, "at most 4×"))
	row("A 720p test frame of it with a model of 200,000 triangles",
		fmt.Sprintf("%s, or %s with the import", formatDuration(median(laterLooks)), formatDuration(median(firstLooks))),
		"without the model "+formatDuration(median(roomLooks)), "")
}

// buildRoom makes a shot in which the camera and both figures move all the time, so that no frame or shadow can be used again.
func (a agent) buildRoom(seconds float64) {
	a.do("project_create", client.Args{"name": "Previs", "width": 1280, "height": 720, "fps": fps})
	a.do("scene_create", client.Args{"name": "Room", "from": "room"})
	for _, side := range []float64{-1, 1} {
		args := client.Args{"scene_id": "scene_1", "kind": "figure", "position": []float64{1.3 * side, 0, -0.5}}
		figure := must(client.Ask[edit.Report](ctx, a.call, "prop_add", args)).ID
		for step := 1.0; step <= seconds; step++ {
			sin, cos := math.Sincos(0.7 * step)
			a.do("prop_animate", client.Args{"prop_id": figure, "time": step, "position": []float64{1.3 * side * cos, 0, side*sin - 0.5}})
		}
	}
	a.do("shot_create", client.Args{"scene_id": "scene_1", "end": seconds})
	position, target := []float64{-0.5, 1.5, 2.7}, []float64{0, 1.1, -0.5}
	a.do("camera_place", client.Args{"shot_id": "shot_1", "position": position, "target": target, "lens": 24})
	a.do("camera_apply_move", client.Args{"shot_id": "shot_1", "move": "orbit", "amount": 40, "easing": "linear"})
}

// knotModel writes a model of a tube tied in a trefoil, with 200,000 smooth triangles.
func (b bench) knotModel() string {
	const along, around = 2000, 50
	centre := func(i int) mgl64.Vec3 {
		t := 2 * math.Pi * float64(i) / along
		return mgl64.Vec3{math.Sin(t) + 2*math.Sin(2*t), math.Cos(t) - 2*math.Cos(2*t), -math.Sin(3 * t)}
	}
	var vertices []float32
	var indices []uint32
	for i := range along {
		axis := centre(i + 1).Sub(centre(i - 1)).Normalize()
		for j := range around {
			normal := mgl64.QuatRotate(2*math.Pi*float64(j)/around, axis).Rotate(axis.Cross(mgl64.Vec3{0, 0, 1}).Normalize())
			point := centre(i).Add(normal.Mul(0.55))
			vertices = append(vertices, float32(point[0]), float32(point[1]), float32(point[2]))
			vertices = append(vertices, float32(normal[0]), float32(normal[1]), float32(normal[2]))
			at := func(di, dj int) uint32 { return uint32((i+di)%along*around + (j+dj)%around) }
			indices = append(indices, at(0, 0), at(0, 1), at(1, 1), at(0, 0), at(1, 1), at(1, 0))
		}
	}
	data := must(binary.Append(must(binary.Append(nil, binary.LittleEndian, vertices)), binary.LittleEndian, indices))
	path := filepath.Join(b.dir, "knot.gltf")
	check(os.WriteFile(filepath.Join(b.dir, "knot.bin"), data, 0o666))
	check(os.WriteFile(path, fmt.Appendf(nil, `{"asset": {"version": "2.0"}, "nodes": [{"mesh": 0}],
		"meshes": [{"primitives": [{"attributes": {"POSITION": 0, "NORMAL": 1}, "indices": 2}]}], "buffers": [{"uri": "knot.bin", "byteLength": %[1]d}],
		"bufferViews": [{"buffer": 0, "byteLength": %[2]d, "byteStride": 24}, {"buffer": 0, "byteOffset": %[2]d, "byteLength": %[3]d}],
		"accessors": [{"bufferView": 0, "componentType": 5126, "count": %[4]d, "type": "VEC3"}, {"bufferView": 0, "byteOffset": 12, "componentType": 5126, "count": %[4]d, "type": "VEC3"},
			{"bufferView": 1, "componentType": 5125, "count": %[5]d, "type": "SCALAR"}]}`, len(data), 4*len(vertices), 4*len(indices), along*around, len(indices)), 0o666))
	return path
}
