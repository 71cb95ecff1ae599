package effect

import (
	"caskfilm/media/mediatime"
	"caskfilm/media/raster"
)

// Transform is the kind that moves a picture.
const Transform Kind = "transform"

var transform = Definition{
	Kind: Transform,
	Does: "Scales and turns the picture about its anchor, then moves it right by x and down by y. With anchor_in frame, the anchor is in fractions of the frame.",
	Params: []Param{
		animated("x", ofWidth, -20, 0, 20),
		animated("y", ofHeight, -20, 0, 20),
		animated("scale", factor, 0, 1, 20),
		animated("rotation", degrees, -3600, 0, 3600),
		animated("anchor_x", ofPicture, -2, 0.5, 3),
		animated("anchor_y", ofPicture, -2, 0.5, 3),
		choice("anchor_in", "picture", "frame"),
		choice("flip", "none", "horizontal", "vertical"),
	},
	paint: func(l *raster.Layer, m painting) {
		if flip, ok := flips[m.text("flip")]; ok {
			l.Move(raster.ScaleRotate(l.Transform.Apply(l.Visible().Centre()), flip, 0))
		}
		anchor, scale := l.Transform.Apply(l.Visible().At(m.point("anchor_x", "anchor_y"))), m.number("scale")
		if m.text("anchor_in") == "frame" {
			anchor = m.frame().At(m.point("anchor_x", "anchor_y"))
		}
		offset := raster.Translation(m.frame().At(m.point("x", "y")))
		l.Move(raster.ScaleRotate(anchor, raster.Point{X: scale, Y: scale}, m.number("rotation")).Then(offset))
	},
}

var flips = map[string]raster.Point{"horizontal": {X: -1, Y: 1}, "vertical": {X: 1, Y: -1}}

// MaxScale returns the most that the stack ever enlarges a picture, so that it can be decoded with enough detail.
func (s Stack) MaxScale() float64 {
	zoom := 1.0
	for _, m := range s {
		if m.Kind == Transform {
			zoom *= m.maxValue("scale")
		}
	}
	return zoom
}

// ScaleAt returns how much the stack enlarges a picture at a time.
func (s Stack) ScaleAt(time mediatime.Ticks) float64 {
	scale := 1.0
	for _, m := range s {
		if m.Kind == Transform && m.ActsAt(time) {
			scale *= m.At("scale", time)
		}
	}
	return scale
}
