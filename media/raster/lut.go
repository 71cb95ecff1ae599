package raster

// LUT is a LUT: for each point of a grid in RGB, with red changing fastest, the colour that it becomes.
type LUT struct {
	Points int
	// Flat tables have one row for each point, and treat the three channels apart.
	Flat bool
	Rows []RGB
	// The grid runs from Least to Most.
	Least, Most RGB
	// Shaper is a flat table that colours go through first, so that the grid's points lie where they are most needed.
	Shaper *LUT `json:",omitempty"`
}

// stride is the way along one side of a cell of the grid: the rows to its far end, and the part of it that a colour has come.
type stride struct {
	rows int
	part float32
}

// locate returns the cell in which one channel of a colour lies, and how far into it.
func (t *LUT) locate(channel int, level float32) (cell int, part float32) {
	place := clampUnit((level-t.Least[channel])/(t.Most[channel]-t.Least[channel])) * float32(t.Points-1)
	cell = min(int(place), t.Points-2)
	return cell, place - float32(cell)
}

func (t *LUT) row(i int) Colour { return Colour{R: t.Rows[i][0], G: t.Rows[i][1], B: t.Rows[i][2]} }

// Lookup interpolates within a tetrahedron of the grid, which keeps greys grey.
func (t *LUT) Lookup(c Colour) Colour {
	if t.Shaper != nil {
		c = t.Shaper.Lookup(c)
	}
	r, red := t.locate(0, c.R)
	g, green := t.locate(1, c.G)
	b, blue := t.locate(2, c.B)
	if t.Flat {
		along := func(cell int, part float32) Colour { return t.row(cell).Lerp(t.row(cell+1), part) }
		return Colour{R: along(r, red).R, G: along(g, green).G, B: along(b, blue).B}
	}
	most, middle, least := stride{rows: 1, part: red}, stride{rows: t.Points, part: green}, stride{rows: t.Points * t.Points, part: blue}
	corner := r + g*middle.rows + b*least.rows
	if most.part < middle.part {
		most, middle = middle, most
	}
	if middle.part < least.part {
		middle, least = least, middle
	}
	if most.part < middle.part {
		most, middle = middle, most
	}
	second, third := corner+most.rows, corner+most.rows+middle.rows
	out := t.row(corner).times(1 - most.part).plus(t.row(second).times(most.part - middle.part))
	return out.plus(t.row(third).times(middle.part - least.part)).plus(t.row(third + least.rows).times(least.part))
}
