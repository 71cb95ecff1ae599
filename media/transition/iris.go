package transition

import "caskfilm/media/raster"

var iris = Definition{
	Kind: "iris", Does: "A circle opens from the middle.",
	paint: func(from, to *raster.Frame, part float64, _ Style) *raster.Frame {
		centre := raster.RectOf(from.Bounds()).Centre()
		edge := newSweep(from, part, centre.Length())
		return raster.MixByMatte(from, to, from.Workspace().Matte(from.Size(), raster.Shape{
			Coverage: func(p raster.Point) float64 { return edge.revealed(p.Sub(centre).Length()) },
			Clearance: func(p raster.Point) float64 {
				return raster.BandClearance(p.Sub(centre).Length(), edge.edge-edge.softness, edge.edge)
			},
		}))
	},
}
