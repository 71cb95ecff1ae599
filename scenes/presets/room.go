package presets

import "caskfilm/scenes"

// room is 7 m wide and 6 m deep, with its middle clear. The sun comes in at the left, and the door is at the back right.
func room(b *builder) {
	const wide, deep, high, thick = 7.0, 6.0, 2.9, 0.2
	const plaster, sage, trim = 0xddd5c6, 0xa9b5a3, 0xf0ede6
	b.Ground, b.Ambient = scenes.Hex(0x9fae86), 0.68
	b.Lights = []scenes.Light{
		{Name: "sun", Kind: scenes.Sun, Position: vec{-8, 5, 3}, Colour: scenes.Hex(0xffeccc), Intensity: 1.7},
		{
			Name: "key", Kind: scenes.Spot, Position: vec{-0.4, 2.85, 0.9}, Target: vec{-0.2, 0, 0.5},
			Colour: scenes.Hex(0xfff3e2), Intensity: 0.45, Cone: 150,
		},
	}
	b.add(0xa17e5b, box("floor", vec{wide + 2*thick, 0.1, deep + 2*thick}, vec{0, -0.1, 0}))
	b.add(0xfffdf8, ceiling("ceiling", wide+2*thick, deep+2*thick, vec{0, high, 0}))
	skirt := func(on addChild, length, x float64) {
		on(trim, box("skirting", vec{length, 0.11, 0.02}, vec{x, 0, thick/2 + 0.01}))
	}
	hang := func(on addChild, x, width, height float64, upper, lower uint32) {
		on(0x3b3029, box("frame", vec{width + 0.08, height + 0.08, 0.03}, vec{x, 1.26, thick/2 + 0.015}))
		on(upper, box("painting", vec{width, height, 0.01}, vec{x, 1.3, thick/2 + 0.03}))
		on(lower, box("painting's foot", vec{width, height * 0.4, 0.01}, vec{x, 1.3, thick/2 + 0.032}))
	}

	door := scenes.Opening{Kind: scenes.Door, X: 2.2, Width: 1, Height: 2.15}
	back := b.add(sage, wild(wall("back wall", vec{wide + 2*thick, high, thick}, vec{0, 0, -(deep + thick) / 2}, 0, door)))
	skirt(back, 5.2, -0.9)
	hang(back, -0.9, 1.3, 0.8, 0xe3c27a, 0x9c5a3c)
	windows := []scenes.Opening{window(-1.3, 1.4, 1.6, 0.85), window(1.1, 1.4, 1.6, 0.85)}
	left := b.add(plaster, wild(wall("left wall", vec{deep, high, thick}, vec{-(wide + thick) / 2, 0, 0}, 90, windows...)))
	skirt(left, deep, 0)
	right := b.add(plaster, wild(wall("right wall", vec{deep, high, thick}, vec{(wide + thick) / 2, 0, 0}, -90)))
	skirt(right, deep, 0)
	hang(right, -0.9, 0.7, 0.9, 0xb9cfd9, 0x3f6478)
	wideWindow := window(0, 2, 1.6, 0.85)
	front := b.add(plaster, wild(wall("front wall", vec{wide + 2*thick, high, thick}, vec{0, 0, (deep + thick) / 2}, 180, wideWindow)))
	skirt(front, wide, 0)

	b.add(0x8c7054, box("hall floor", vec{6, 0.1, 1.5}, vec{2.2, -0.1, -3.95}))
	b.add(0xb8ab96, wild(wall("hall wall", vec{6, high, thick}, vec{2.2, 0, -4.8}, 0)))
	b.add(0xb8ab96, wild(wall("hall end", vec{1.5, high, thick}, vec{-0.7, 0, -3.95}, 90)))
	b.add(0xfffdf8, ceiling("hall ceiling", 6, 1.7, vec{2.2, high, -4.05}))

	b.add(0x7d8794, box("rug", vec{3.4, 0.008, 2.4}, vec{0, 0, 0}))
	b.sofa(vec{-0.9, 0, -2.5})
	b.table(vec{-2.3, 0, 1.2})
	b.chair("far chair", vec{-2.3, 0, 0.4}, 0)
	b.chair("near chair", vec{-2.3, 0, 2}, 180)

	lamp := b.add(0x33302d, cylinder("lamp", vec{0.3, 0.03, 0.3}, vec{0.6, 0, -2.6}))
	lamp(0x33302d, cylinder("stem", vec{0.03, 1.4, 0.03}, vec{}))
	lamp(0xffeec9, glowing(cylinder("shade", vec{0.36, 0.3, 0.36}, vec{0, 1.38, 0})))
	plant := b.add(0xa9623f, cylinder("plant", vec{0.36, 0.4, 0.36}, vec{-2.95, 0, -2.5}))
	plant(0x4c7347, sphere("leaves", vec{0.65, 1.1, 0.65}, vec{0, 0.35, 0}))
	sideboard := b.add(0x6f5039, withYaw(box("sideboard", vec{1.7, 0.8, 0.42}, vec{3.26, 0, 0.9}), -90))
	sideboard(0x3f6478, sphere("vase", vec{0.2, 0.32, 0.2}, vec{-0.5, 0.79, 0}))
	sideboard(0xc9a45c, box("books", vec{0.32, 0.1, 0.22}, vec{0.4, 0.8, 0}))
}

// ceiling is a wild wall that faces down, with the middle of its underside at a point.
func ceiling(name string, wide, deep float64, at vec) prop {
	const thick = 0.2
	slab := wild(wall(name, vec{wide, deep, thick}, at.Add(vec{0, thick / 2, -deep / 2}), 0))
	slab.Rotation = vec{90, 0, 0}
	return slab
}

// The seats are at the height where a figure sits, when it has the position of the furniture.

func (b *builder) sofa(at vec) {
	const cloth, cushion = 0x4f6672, 0x5d7684
	sofa := b.add(cloth, box("sofa", vec{1.8, 0.3, 0.6}, at))
	sofa(cushion, box("seat", vec{1.8, 0.15, 0.5}, vec{0, 0.3, 0.07}))
	sofa(cloth, box("back", vec{2.2, 0.88, 0.24}, vec{0, 0, -0.3}))
	sofa(cloth, box("left arm", vec{0.2, 0.62, 0.52}, vec{1, 0, 0.08}))
	sofa(cloth, box("right arm", vec{0.2, 0.62, 0.52}, vec{-1, 0, 0.08}))
}

func (b *builder) table(at vec) {
	table := b.add(0x33302d, cylinder("table", vec{0.42, 0.03, 0.42}, at))
	table(0x33302d, cylinder("stem", vec{0.07, 0.71, 0.07}, vec{}))
	table(0xe6dfd2, cylinder("top", vec{0.9, 0.035, 0.9}, vec{0, 0.71, 0}))
}

func (b *builder) chair(name string, at vec, yaw float64) {
	chair := b.add(0x33302d, withYaw(cylinder(name, vec{0.36, 0.025, 0.36}, at), yaw))
	chair(0x33302d, cylinder("stem", vec{0.05, 0.41, 0.05}, vec{}))
	chair(0x8a6242, box("seat", vec{0.44, 0.05, 0.42}, vec{0, 0.4, 0.04}))
	chair(0x8a6242, box("back", vec{0.44, 0.46, 0.04}, vec{0, 0.4, -0.17}))
}
