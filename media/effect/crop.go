package effect

import "caskfilm/media/raster"

// Crop is the kind that cuts edges away.
const Crop Kind = "crop"

var crop = Definition{
	Kind: Crop,
	Does: "Cuts away the picture's edges. What is left stays where it is.",
	Params: []Param{
		animated("left", ofPicture, 0, 0, 1),
		animated("top", ofPicture, 0, 0, 1),
		animated("right", ofPicture, 0, 0, 1),
		animated("bottom", ofPicture, 0, 0, 1),
	},
	paint: func(l *raster.Layer, m painting) {
		l.Extent = l.Extent.SubRect(raster.Rect{Min: m.point("left", "top"), Max: raster.Unit.Max.Sub(m.point("right", "bottom"))})
		l.Crop = l.Visible().Intersect(l.Extent)
	},
}
