package vector

import "math"

// Trim returns the part of the path between two fractions of its whole length, in either order.
// The offset, also a fraction, slides that part along; what passes the end comes back at the start.
func (m *Measure) Trim(start, end, offset float64) *Path {
	start, end = clamp(min(start, end), 0, 1), clamp(max(start, end), 0, 1)
	if end-start == 1 {
		return m.path
	}
	if start == end || len(m.contours) == 0 {
		return nil
	}
	from := clamp(wrap(start+offset, 1), 0, 1) * m.length
	to := from + (end-start)*m.length
	var b Builder
	if only := &m.contours[0]; len(m.contours) == 1 && only.closed {
		only.draw(&b, from, to)
	} else {
		m.draw(&b, from, to)
		if to > m.length*(1+1e-12) {
			m.draw(&b, 0, to-m.length)
		}
	}
	return b.Path()
}

// draw adds what lies between two distances along the path.
func (m *Measure) draw(b *Builder, from, to float64) {
	// Rounding must not show a speck of the next subpath, which a cap would make a dot.
	slack := m.length * 1e-12
	for i := range m.contours {
		c := &m.contours[i]
		switch end := c.start + c.length; {
		case from-slack <= c.start && end <= to+slack:
			c.drawWhole(b)
		case from+slack < end && c.start < to-slack:
			c.draw(b, max(from-c.start, 0), min(to-c.start, c.length))
		}
	}
}

func (c *contour) drawWhole(b *Builder) {
	c.draw(b, 0, c.length)
	if c.closed {
		b.Close()
	}
}

// draw adds a subpath between two distances. Past the end of a closed contour, it goes on round.
func (c *contour) draw(b *Builder, from, to float64) {
	point, tangent := c.at(from)
	b.MoveTo(point)
	if len(c.pieces) == 0 {
		b.LineTo(point)
		return
	}

	// A part of next to no length is a dot, and is made just long enough to turn its caps along the path.
	if speck := 1e-9 * max(point.Length(), c.length); to-from <= speck {
		b.LineTo(point.Add(tangent.Times(speck)))
		return
	}
	c.extend(b, from, to)
	if c.closed {
		c.extend(b, 0, to-c.length)
	}
}

// extend continues a subpath, whose pen is at the first distance, to the second.
func (c *contour) extend(b *Builder, from, to float64) {
	slack := c.length * 1e-12
	for i := c.pieceAt(from + slack); i < len(c.pieces) && c.pieces[i].start < to-slack; i++ {
		part := c.pieces[i].between(from, to)
		if c.pieces[i].marks == nil {
			b.LineTo(part[3])
		} else {
			b.CubicTo(part[1], part[2], part[3])
		}
	}
}

// wrap returns v less a whole number of periods, from 0 up to the period.
func wrap(v, period float64) float64 { return v - period*math.Floor(v/period) }
