package kernel

// Grid is rows that lie Stride apart, of which the first starts at Origin. With a negative stride they run upwards.
type Grid struct {
	Samples        []int16
	Origin, Stride int
}

func (g Grid) row(y, length int) []int16 { return g.Samples[g.Origin+y*g.Stride:][:length] }

// Transpose writes the columns of a grid of some width and height as the rows of another.
func Transpose(out, in Grid, width, height int) {
	_, _, _, _ = in.row(0, width), in.row(height-1, width), out.row(0, height), out.row(width-1, height)
	wide, tall := simdLength(width), simdLength(height)
	// Tiles keep the lines that are read and written in the cache.
	const tile = 4 * block
	for top := 0; top < tall; top += tile {
		for x := 0; x < wide; x += block / 2 {
			transpose(&out.row(x, height)[top], &in.row(top, width)[x], out.Stride, in.Stride, min(tile, tall-top))
		}
	}
	for x := range width {
		row, y := out.row(x, height), 0
		if x < wide {
			y = tall
		}
		for ; y < height; y++ {
			row[y] = in.Samples[in.Origin+y*in.Stride+x]
		}
	}
}
