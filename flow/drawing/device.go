package drawing

import (
	"caskfilm/flow/evaluate"
	"caskfilm/flow/property"
	"caskfilm/media/display"
	"caskfilm/media/raster"
	"caskfilm/media/vector"
)

// Devices are designed in points, which a node's Unit turns into pixels.
const (
	windowRadius = 12
	phoneRadius  = 68
	laptopRadius = 26
	// laptopBase is the height of the part under the lid, and laptopBezel the width of the lid round the screen.
	laptopBase, laptopBezel = 26, 20
	// phoneButton is how far a phone's buttons stand out.
	phoneButton = 3
)

func (s *sample) device(n *evaluate.Node, children []*display.Item) *display.Item {
	switch n.Properties.Device {
	case property.Phone:
		return s.phone(n, children)
	case property.Laptop:
		return s.laptop(n, children)
	}
	return s.window(n, children)
}

// bodyOf is the part of a device that casts its shadow.
func bodyOf(n *evaluate.Node) display.Box {
	unit := n.Device.Unit
	switch p := n.Properties; {
	case p.Device == property.Phone:
		return rounded(n.Box, evenly(phoneRadius*unit)).Box
	case p.Device == property.Laptop:
		lid := n.Inside().Outset(laptopBezel * unit)
		lid.Min.Y, lid.Max.Y = n.Box.Min.Y, n.Box.Max.Y-laptopBase*unit
		return rounded(lid, [4]float64{laptopRadius * unit, laptopRadius * unit}).Box
	case n.Gives("corner_radius"):
		return rounded(n.Box, p.CornerRadius).Box
	}
	return rounded(n.Box, evenly(windowRadius*unit)).Box
}

// deviceOverhang is how far a node draws outside its box.
func deviceOverhang(n *evaluate.Node) float64 {
	if n.Device == nil {
		return 0
	}
	return phoneButton * n.Device.Unit
}

// screen is a device's fill with its children over it.
func screen(n *evaluate.Node, edge display.Outline, children []*display.Item) *display.Item {
	return group(layered(filled(edge, n.Properties.Fill.In(n.Inside())), edge, n.Properties.Clip, children)...)
}

// metal returns the colour of a body, and that of the light on its edge.
func (p palette) metal() (body, shine display.Colour) {
	if p.dark {
		return rgb(0x3a3c44), rgb(0x74777f)
	}
	return rgb(0xa9adb8), rgb(0xe6e8ed)
}

var glass = rgb(0x060608)

func (s *sample) phone(n *evaluate.Node, children []*display.Item) *display.Item {
	unit, body := n.Device.Unit, bodyOf(n)
	metal, shine := s.palette.metal()
	// Its parts are drawn upright, in points.
	size := n.Box.Size().Times(1 / unit)
	toNode := raster.ScaleRotate(vector.Point{}, vector.Pt(unit, unit), 0)
	if size.X > size.Y {
		toNode = vector.Affine{XY: unit, YX: -unit, Y: n.Box.Max.Y}
		size = vector.Pt(size.Y, size.X)
	}
	button := func(x, top, length float64) *display.Item {
		r := raster.RectAt(vector.Pt(x-phoneButton, top*size.Y), vector.Pt(2*phoneButton, length*size.Y))
		return filled(rounded(r, evenly(2)), solid(metal))
	}
	island := raster.RectAt(vector.Pt(size.X/2-58, 26), vector.Pt(116, 34))
	lens := circle(vector.Pt(island.Max.X-17, island.Centre().Y), 5)
	return group(
		moved(toNode, button(0, 0.16, 0.036), button(0, 0.23, 0.07), button(0, 0.32, 0.07), button(size.X, 0.26, 0.11)),
		filled(display.Outline{Box: body}, solid(metal)),
		stroked(inset(body, 1.5*unit), vector.Stroke{Width: unit}, solid(shine)),
		filled(inset(body, 4.5*unit), solid(glass)),
		screen(n, inset(body, n.Device.Top), children),
		moved(toNode, filled(rounded(island, evenly(17)), solid(glass)), filled(lens, solid(rgb(0x141828)))),
	)
}

func (s *sample) laptop(n *evaluate.Node, children []*display.Item) *display.Item {
	unit, lid := n.Device.Unit, bodyOf(n)
	metal, shine := s.palette.metal()
	base := vector.Rect{Min: vector.Pt(n.Box.Min.X, lid.Max.Y), Max: n.Box.Max}
	shade := &display.Gradient{
		Kind:      display.Linear,
		Transform: vector.Affine{XY: 1, YX: base.Size().Y, Y: base.Min.Y},
		Stops: []display.Stop{
			{Colour: shine}, {Offset: 0.12, Colour: metal.Mix(shine, 0.5)},
			{Offset: 0.6, Colour: metal}, {Offset: 1, Colour: metal.Mix(black, 0.35)},
		},
	}
	notch := raster.RectAt(vector.Pt(base.Centre().X-90*unit, base.Min.Y), vector.Pt(180, 9).Times(unit))
	return group(
		filled(display.Outline{Box: lid}, solid(metal.Mix(shine, 0.3))),
		filled(inset(lid, 2.5*unit), solid(glass)),
		filled(circle(vector.Pt(lid.Centre().X, lid.Min.Y+12*unit), 3*unit), solid(rgb(0x1d2233))),
		screen(n, rounded(n.Inside(), [4]float64{8 * unit, 8 * unit}), children),
		filled(rounded(base, [4]float64{3 * unit, 3 * unit, 20 * unit, 20 * unit}), display.Paint{Gradient: shade}),
		filled(rounded(notch, [4]float64{0, 0, 9 * unit, 9 * unit}), solid(metal.Mix(black, 0.18))),
	)
}
