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

// WarpBits is how many bits of a [Line]'s numbers are a fraction of a sample.
const WarpBits = 16

// Line is a straight course over a picture: its first place, and each step from there.
type Line struct{ X, Y, StepX, StepY int32 }

// Warp interpolates along a line over a picture of at least two samples each way. Beyond its edges, they are repeated.
func Warp(out, picture []int16, stride, width, height int, line Line) {
	_, _ = picture[(height-2)*stride+width-2], picture[(height-1)*stride+width-1]
	right, bottom := int32(width-1)<<WarpBits-1, int32(height-1)<<WarpBits-1
	n := simdLength(len(out))
	if n > 0 {
		warp(out[:n], picture, stride, &line, right, bottom)
	}
	for i := n; i < len(out); i++ {
		x, y := min(max(line.X+int32(i)*line.StepX, 0), right), min(max(line.Y+int32(i)*line.StepY, 0), bottom)
		at, across, down := int(y>>WarpBits)*stride+int(x>>WarpBits), int16(uint16(x)>>1), int16(uint16(y)>>1)
		left := between(picture[at], picture[at+stride], down)
		out[i] = between(left, between(picture[at+1], picture[at+stride+1], down), across)
	}
}

func between(from, to, fraction int16) int16 { return from + mulRound(to-from, fraction) }
