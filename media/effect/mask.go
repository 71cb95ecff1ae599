package effect

import (
	"math"

	"caskfilm/media/raster"
)

// Mask is the kind that keeps a shape.
const Mask Kind = "mask"

var mask = Definition{
	Kind: Mask,
	Does: "Keeps only a shape, whose box has its top left at x, y. Before a transform it moves with the picture; after one it stays in the frame.",
	Params: append([]Param{
		choice("shape", "ellipse", "rectangle"),
		choice("keep", "inside", "outside"),
		animated("feather", ofShorter, 0, 0, 1),
	}, areaParams...),
	paint: func(l *raster.Layer, m painting) {
		area, round, outside := m.area(), m.text("shape") == "ellipse", m.text("keep") == "outside"
		feather, scale := m.pixels(l, "feather"), l.Transform.Scale()
		distance := func(p raster.Point) float64 { return area.Distance(p, feather*scale/2) }
		least := distance
		if area.Empty() {
			distance = func(raster.Point) float64 { return math.Inf(1) }
			least = distance
		} else if round {
			distance, least = area.EllipseDistance, area.EllipseDistanceBound
		}
		reach, stretch := max(feather, 1)*scale/2, l.Transform.AxisScales().MaxSide()
		l.Frame = l.Frame.Matted(m.matte(l, l.Transform, raster.Shape{
			Coverage: func(p raster.Point) float64 {
				within := edgeCoverage(distance(l.Transform.Apply(p))/scale, feather)
				if outside {
					return 1 - within
				}
				return within
			},
			Clearance: func(p raster.Point) float64 {
				return raster.BandClearance(least(l.Transform.Apply(p)), -reach, reach) / stretch
			},
			Softness: feather,
		}))
	},
}
