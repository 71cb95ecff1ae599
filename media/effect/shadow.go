package effect

import (
	"caskfilm/media/draw"
	"caskfilm/media/raster"
)

var shadow = Definition{
	Kind: "shadow",
	Does: "Casts the picture's shape on what is under it, offset right by x and down by y.",
	Params: []Param{
		animated("opacity", amount, 0, 0.5, 1), animated("blur", ofShorter, 0, 0.015, 0.1),
		animated("x", ofShorter, -0.2, 0, 0.2), animated("y", ofShorter, -0.2, 0.01, 0.2), colour(draw.Black),
	},
	paint: func(l *raster.Layer, m painting) {
		// The offset is in the frame, so that the light stays put when the picture turns.
		back, sigma := l.Transform.Inverse(), m.pixels(l, "blur")
		offset := back.Apply(m.point("x", "y").Times(m.frame().Max.MinSide())).Sub(back.Apply(raster.Point{}))
		opacity := m.number("opacity") * m.colour().Opacity()
		l.DropShadow(raster.Shadow{Colour: m.colour().RGB(), Opacity: opacity, Sigma: sigma, Offset: offset})
	},
}
