package effect

import "caskfilm/internal/raster"

var crop = Definition{
	Kind: "crop",
	Does: "Cuts away the picture's edges. What is left stays where it is.",
	Params: []Param{
		animated("left", ofPicture, 0, 0, 1), animated("top", ofPicture, 0, 0, 1), animated("right", ofPicture, 0, 0, 1), animated("bottom", ofPicture, 0, 0, 1),
	},
	paint: func(l *raster.Layer, m moment) {
		l.Edges = l.Body().Part(raster.Rect{Min: m.point("left", "top"), Max: raster.Point{X: 1, Y: 1}.Sub(m.point("right", "bottom"))})
	},
}
