package presets

import "caskfilm/scenes"

// studio is a seamless grey space, with three-point lighting on the origin.
func studio(b *builder) {
	b.Environment = scenes.Environment{Sky: scenes.Hex(0x4a4d54), Ground: scenes.Hex(0x9b9da2), Fog: 40, Ambient: 0.3}
	chest := vec{0, 1.1, 0}
	b.Lights = []scenes.Light{
		{Name: "key", Kind: scenes.Spot, Position: vec{-3.2, 4, 4}, Target: chest, Colour: scenes.Hex(0xfff4e6), Intensity: 0.95, Cone: 70},
		{
			Name: "fill", Kind: scenes.Spot, Position: vec{4, 2, 4}, Target: chest, Colour: scenes.Hex(0xe6eeff),
			Intensity: 0.22, Cone: 90, Shadowless: true,
		},
		{Name: "rim", Kind: scenes.Spot, Position: vec{2.5, 4, -4}, Target: chest, Colour: scenes.Hex(0xffffff), Intensity: 0.6, Cone: 55},
	}
}
