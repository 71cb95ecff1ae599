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
			return fault.New(fault.InvalidArgument, "a lut needs params.asset_id, the id that library_import gave a .cube file")
		}
		return nil
	},
	paint: func(l *raster.Layer, m moment) {
		table, amount := m.Tables(m.Table()), float32(m.number("amount"))
		l.Frame = l.Frame.Recoloured(func(colours []raster.RGB) {
			for i, c := range colours {
				colours[i] = c.Towards(table.Look(c), amount)
			}
		})
	},
}

// WithTable returns the modifier with another name for its LUT.
func (m Modifier) WithTable(name id.Asset) Modifier {
	m.Params = cloned(m.Params)
	m.Params[tableParam] = Text(string(name))
	return m
}
