package kernel

// Mix is a [Sum] of three rows by fractions of 15 bits, added to a bias and to a fourth row. It is quicker, may be out by
// a sample or two, and holds nothing in range.
type Mix struct {
	Weights [3]int16
	Bias    int16
}

// Apply writes a width and a height of a grid, from rows that lie a stride apart.
func (m *Mix) Apply(out Grid, width, height int, in *[4][]int16, stride int) {
	_, _ = out.row(0, width), out.row(height-1, width)
	for _, rows := range in {
		_ = rows[(height-1)*stride:][:width]
	}
	n := simdLength(width)
	if n > 0 {
		mix(out.row(0, n), out.Stride, height, in, stride, m)
	}
	for y := 0; n < width && y < height; y++ {
		row := out.row(y, width)
		for x := n; x < width; x++ {
			i := y*stride + x
			row[x] = m.Bias + in[3][i]
			for k, weight := range m.Weights {
				row[x] += mulRound(in[k][i], weight)
			}
		}
	}
}
