package transition

import "caskfilm/media/raster"

var wipe = Definition{
	Kind: "wipe", Does: "An edge crosses the frame.", Takes: direction,
	paint: func(from, to *raster.Frame, part float64, style Style) *raster.Frame {
		size, heading := raster.PointOf(from.Size()), style.vector()
		length := heading.Mul(size).Length()
		edge := newSweep(from, part, length)
		along := func(side, heading float64) func(float64) float64 {
			if heading == 0 {
				return func(float64) float64 { return 1 }
			}
			return func(at float64) float64 { return edge.revealed((at-side/2)*heading + length/2) }
		}
		return raster.MixByMatte(from, to, from.Workspace().SeparableMatte(from.Size(), along(size.X, heading.X), along(size.Y, heading.Y)))
	},
}
