package effect

import (
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/media/raster"
)

const tableParam Name = "asset_id"

var lut = Definition{
	Kind:   "lut",
	Does:   "Applies a .cube table that library_import has brought in.",
	Params: []Param{{Name: tableParam, Unit: libraryLUT, Default: Text("none")}, animated("amount", amount, 0, 1, 1)},
	solid:  true,
	check: func(m Modifier) error {
		if m.Table() == "" {
			return fault.Invalid("a lut needs params.asset_id, the id that library_import gave a .cube file")
		}
		return nil
	},
	paint: func(l *raster.Layer, m moment) {
		l.Frame = l.Frame.Graded(lookup{table: m.Tables(m.Table()), amount: float32(m.number("amount"))})
	},
}

// lookup is a LUT at some strength.
type lookup struct {
	table  *raster.Table
	amount float32
}

func (g lookup) Function() func(raster.Colour) raster.Colour {
	return func(c raster.Colour) raster.Colour { return c.Towards(g.table.Look(c), g.amount) }
}

// WithTable returns the modifier with another name for its LUT.
func (m Modifier) WithTable(name id.Asset) Modifier {
	m.Params = cloned(m.Params)
	m.Params[tableParam] = Text(string(name))
	return m
}
