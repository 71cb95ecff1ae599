package effect

import (
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/media/colourspace"
	"caskfilm/media/raster"
)

const lutParam ParamName = "asset_id"

var lut = Definition{
	Kind:          "lut",
	Does:          "Applies a .cube table that library_import has brought in.",
	Params:        []Param{{Name: lutParam, Unit: libraryLUT, Default: Text("none")}, animated("amount", amount, 0, 1, 1)},
	keepsCoverage: true,
	pointwise:     true,
	check: func(m Modifier) error {
		if m.LUT() == "" {
			return fault.Invalid("a lut needs params.asset_id, the id that library_import gave a .cube file")
		}
		return nil
	},
	paint: func(l *raster.Layer, m painting) {
		l.Frame = l.Frame.Graded(lutGrade{table: m.LUTs(m.LUT()), amount: float32(m.number("amount"))})
	},
}

// lutGrade is a LUT at some strength.
type lutGrade struct {
	table  *colourspace.LUT
	amount float32
}

func (g lutGrade) Function() func(colourspace.Colour) colourspace.Colour {
	return func(c colourspace.Colour) colourspace.Colour { return c.Lerp(g.table.Lookup(c), g.amount) }
}

// WithLUT returns the modifier with another name for its LUT.
func (m Modifier) WithLUT(name id.Asset) Modifier {
	m.Params = cloned(m.Params)
	m.Params[lutParam] = Text(string(name))
	return m
}
