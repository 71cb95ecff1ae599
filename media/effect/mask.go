package effect

import "caskfilm/media/raster"

// Mask is the kind that keeps a shape.
const Mask Kind = "mask"

var mask = Definition{
	Kind:   Mask,
	Does:   "Keeps only a shape, whose box has its top left at x, y. Before a transform it moves with the picture; after one it stays in the frame.",
	Params: append([]Param{choice("shape", "ellipse", "rectangle"), choice("keep", "inside", "outside"), animated("feather", ofShorter, 0, 0, 1)}, areaParams...),
	paint: func(l *raster.Layer, m moment) {
		area, round, outside := m.area(), m.text("shape") == "ellipse", m.text("keep") == "outside"
		feather, scale := m.pixels(l, "feather"), l.Place.Scale()
		l.Frame = l.Frame.Matted(m.matte(l, func(p raster.Point) (within float64) {
			switch p = l.Place.Of(p); {
			case area.Empty():
			case round:
				within = inside(area.EllipseDistance(p)/scale, feather)
			default:
				within = inside(area.Distance(p, feather*scale/2)/scale, feather)
			}
			if outside {
				return 1 - within
			}
			return within
		}))
	},
}
