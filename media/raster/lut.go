package raster

// Table is a LUT: for each point of a grid in RGB, with red changing fastest, the colour that it becomes.
type Table struct {
	Points int
	// Flat tables have one row for each point, and treat the three channels apart.
	Flat bool
	Rows []RGB
	// The grid runs from Least to Most.
	Least, Most RGB
}

// Look interpolates within a tetrahedron of the grid, which keeps greys grey.
func (t *Table) Look(c RGB) (out RGB) {
	type stride struct {
		rows int
		part float32
	}
	var along [3]stride
	corner := 0
	for i, rows := range [3]int{1, t.Points, t.Points * t.Points} {
		place := unit((c[i]-t.Least[i])/(t.Most[i]-t.Least[i])) * float32(t.Points-1)
		cell := min(int(place), t.Points-2)
		if along[i], corner = (stride{rows, place - float32(cell)}), corner+cell*rows; t.Flat {
			out[i] = t.Rows[cell].Towards(t.Rows[cell+1], along[i].part)[i]
		}
	}
	if t.Flat {
		return out
	}
	for _, i := range [3]int{0, 1, 0} {
		if along[i].part < along[i+1].part {
			along[i], along[i+1] = along[i+1], along[i]
		}
	}
	out = t.Rows[corner]
	for _, s := range along {
		from, to := &t.Rows[corner], &t.Rows[corner+s.rows]
		out, corner = RGB{out[0] + (to[0]-from[0])*s.part, out[1] + (to[1]-from[1])*s.part, out[2] + (to[2]-from[2])*s.part}, corner+s.rows
	}
	return out
}
