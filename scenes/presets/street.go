package presets

import (
	"fmt"

	"caskfilm/scenes"
)

// street runs along X for 72 m. The origin is on the far pavement, whose houses are 2.5 m behind it; the road is from z = 2 to 9.
func street(b *builder) {
	const length, kerb = 72.0, 0.02
	b.Ground = scenes.Hex(0x9a9893)
	b.Lights[0].Position = vec{-7, 9, 5}
	road := b.add(0x55575c, box("road", vec{400, 0.1, 7}, vec{0, -0.1, 5.5}))
	for _, side := range []float64{-1, 1} {
		road(0xc9c6bd, box("kerb", vec{400, 0.1 + kerb, 0.2}, vec{0, 0, side * 3.6}))
	}
	for x := -length / 2; x < length/2; x += 9 {
		road(0xe6e3d8, box("line", vec{3.5, 0.102, 0.14}, vec{x + 4.5, 0, 0}))
	}
	paints := []uint32{0xb5715a, 0xd8c9a8, 0x8fa3a8, 0xc79a62, 0xa8826f, 0xcfd0c8, 0x9aa583}
	for i := range 6 {
		x := (float64(i) - 2.5) * length / 6
		b.house(fmt.Sprint("house ", i+1), vec{x, 0, -2.65}, 0, 2+(i+1)%2, paints[i])
		b.house(fmt.Sprint("house ", i+7), vec{x, 0, 13.15}, 180, 2+i%3/2, paints[(i+3)%len(paints)])
	}
	for i, at := range []vec{{-19, 0, 1.4}, {-5, 0, 1.4}, {13, 0, 1.4}, {3, 0, 9.6}} {
		post := b.add(0x2f3835, cylinder(fmt.Sprint("lamp post ", i+1), vec{0.11, 3.8, 0.11}, at))
		post(0xf4efdc, sphere("globe", vec{0.4, 0.4, 0.4}, vec{0, 3.75, 0}))
	}
	for i, at := range []vec{{-12, 0, 1.1}, {7, 0, 1.1}, {21, 0, 1.1}, {-8, 0, 9.9}, {15, 0, 9.9}} {
		tree := b.add(0x5b4636, cylinder(fmt.Sprint("tree ", i+1), vec{0.24, 2.9, 0.24}, at))
		tree(0x5c8248, sphere("crown", vec{2.7, 2.9, 2.7}, vec{0, 2.5, 0}))
	}
	bench := b.add(0x3a3d40, box("bench", vec{1.3, 0.4, 0.3}, vec{3.2, 0, -2}))
	bench(0x8a6242, box("seat", vec{1.7, 0.05, 0.46}, vec{0, 0.4, 0.05}))
	bench(0x8a6242, box("back", vec{1.7, 0.45, 0.05}, vec{0, 0.42, -0.19}))
	b.car(vec{-9, 0, 3.2})
}

// house is a front with a dark block behind it, which shows as its glass.
func (b *builder) house(name string, at vec, yaw float64, storeys int, paint uint32) {
	const width, storey, depth = 12.0, 3.1, 8.0
	height := storey*float64(storeys) + 0.6
	openings := []scenes.Opening{{Kind: scenes.Door, X: 4.2, Width: 1.2, Height: 2.4}, window(-3.4, 3, 1.8, 0.7), window(0.8, 3, 1.8, 0.7)}
	for floor := 1; floor < storeys; floor++ {
		for _, x := range []float64{-4, 0, 4} {
			openings = append(openings, window(x, 1.4, 1.7, storey*float64(floor)+0.8))
		}
	}
	front := b.add(paint, wall(name, vec{width, height, 0.3}, at, yaw, openings...))
	front(0x4b5b68, box("glass", vec{width - 0.2, height - 0.2, 0.1}, vec{0, 0, -0.1}))
	front(paint, box("body", vec{width, height, depth}, vec{0, 0, -0.15 - depth/2}))
	front(0xe4dfd3, box("cornice", vec{width, 0.3, 0.7}, vec{0, height, 0}))
}

// car faces +X, and has its origin on the road, so that it can be driven.
func (b *builder) car(at vec) {
	const paint = 0x8f2f2c
	car := b.add(0x1f2022, withYaw(box("car", vec{0.1, 0.001, 0.1}, at), 90))
	car(paint, box("body", vec{1.75, 0.58, 4.2}, vec{0, 0.26, 0}))
	car(0x39454f, box("windows", vec{1.56, 0.5, 2.1}, vec{0, 0.84, -0.35}))
	car(paint, box("roof", vec{1.6, 0.06, 2.14}, vec{0, 1.34, -0.35}))
	for _, z := range []float64{-1.3, 1.3} {
		wheels := cylinder("wheels", vec{0.66, 1.82, 0.66}, vec{0.91, 0.33, z})
		wheels.Rotation = vec{0, 0, 90}
		car(0x1f2022, wheels)
	}
}
