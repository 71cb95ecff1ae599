package kernel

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
