package colourspace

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
func (l *LUT) locate(channel int, level float32) (cell int, part float32) {
	place := clampUnit((level-l.Least[channel])/(l.Most[channel]-l.Least[channel])) * float32(l.Points-1)
	cell = min(int(place), l.Points-2)
	return cell, place - float32(cell)
}

func (l *LUT) row(i int) Colour { return Colour{R: l.Rows[i][0], G: l.Rows[i][1], B: l.Rows[i][2]} }

// Lookup interpolates within a tetrahedron of the grid, which keeps greys grey.
func (l *LUT) Lookup(c Colour) Colour {
	if l.Shaper != nil {
		c = l.Shaper.Lookup(c)
	}
	r, red := l.locate(0, c.R)
	g, green := l.locate(1, c.G)
	b, blue := l.locate(2, c.B)
	if l.Flat {
		along := func(cell int, part float32) Colour { return l.row(cell).Lerp(l.row(cell+1), part) }
		return Colour{R: along(r, red).R, G: along(g, green).G, B: along(b, blue).B}
	}
	most, middle, least := stride{rows: 1, part: red}, stride{rows: l.Points, part: green}, stride{rows: l.Points * l.Points, part: blue}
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
	out := l.row(corner).Times(1 - most.part).Plus(l.row(second).Times(most.part - middle.part))
	return out.Plus(l.row(third).Times(middle.part - least.part)).Plus(l.row(third + least.rows).Times(least.part))
}
