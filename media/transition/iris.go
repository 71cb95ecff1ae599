package transition

import "caskfilm/media/raster"

var iris = Definition{
	Kind: "iris", Does: "A circle opens from the middle.",
	paint: func(from, to *raster.Frame, part float64, _ Style) *raster.Frame {
		centre := raster.RectOf(from.Bounds()).Centre()
		edge := sweepOf(from, part, centre.Length())
		return raster.Reveal(from, to, from.Workspace().Matte(from.Size(), raster.Shape{
			Cover: func(p raster.Point) float64 { return edge.revealed(p.Sub(centre).Length()) },
			Clearance: func(p raster.Point) float64 {
				return raster.Band(p.Sub(centre).Length(), edge.edge-edge.soft, edge.edge)
			},
		}))
	},
}
