package vector

import "math"

// MaxDashes is the most dashes that a path is cut into. One that would have more is left whole.
const MaxDashes = 100_000

// Dash cuts the path as SVG's stroke-dasharray and stroke-dashoffset do. A pattern that SVG would ignore leaves it whole.
func (m *Measure) Dash(pattern []float64, offset float64) *Path {
	var b Builder
	if !m.dash(&b, pattern, offset) {
		return m.path
	}
	return b.Path()
}

// dash draws the dashes, or reports that the path stays whole.
func (m *Measure) dash(b *Builder, lengths []float64, offset float64) bool {
	pattern := dashPattern(lengths)
	period := 0.0
	for i := range pattern.count() {
		if pattern.length(i) < 0 {
			return false
		}
		period += pattern.length(i)
	}
	dashes := (m.length/period + float64(len(m.contours))) * float64(pattern.count()/2)
	usable := period > 0 && period <= math.MaxFloat64 && dashes <= MaxDashes
	if !usable {
		return false
	}

	// Find the dash or gap in which each subpath starts.
	index, phase := 0, clamp(wrap(offset, period), 0, period)
	for phase > 0 && phase >= pattern.length(index) && index < pattern.count() {
		phase -= pattern.length(index)
		index++
	}
	for i := range m.contours {
		m.contours[i].dash(b, pattern, index, pattern.length(index)-phase)
	}
	return true
}

// dashPattern is the lengths of dashes and gaps by turns. An odd list takes two rounds to repeat.
type dashPattern []float64

func (p dashPattern) count() int { return len(p) * (1 + len(p)%2) }

func (p dashPattern) length(index int) float64 { return p[index%len(p)] }

// dash draws a contour's dashes, given the dash or gap in which it starts and where that ends.
func (c *contour) dash(b *Builder, pattern dashPattern, index int, end float64) {
	startsInDash := index%2 == 0
	if startsInDash && end >= c.length {
		c.drawWhole(b)
		return
	}

	// On a closed contour the first dash waits, because the last may run into it.
	firstEnd, waiting := end, startsInDash && c.closed
	if startsInDash && !waiting {
		c.draw(b, 0, end)
	}
	for end < c.length {
		index++
		start := end
		end += pattern.length(index)
		switch {
		case index%2 == 1:
		case waiting && end >= c.length:
			c.draw(b, start, c.length+firstEnd)
			waiting = false
		default:
			c.draw(b, start, min(end, c.length))
		}
	}
	if waiting {
		c.draw(b, 0, firstEnd)
	}
}
