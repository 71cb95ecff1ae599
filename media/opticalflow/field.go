package opticalflow

// vector is a move, in parts of a pixel.
type vector struct{ x, y int32 }

func (v vector) plus(w vector) vector { return vector{v.x + w.x, v.y + w.y} }

func (v vector) minus(w vector) vector { return vector{v.x - w.x, v.y - w.y} }

func (v vector) negated() vector { return vector{-v.x, -v.y} }

// length is along the axes, which is near enough for telling moves apart.
func (v vector) length() int32 { return abs(v.x) + abs(v.y) }

// whole is all of the time between two frames.
const (
	wholeBits = 10
	whole     = 1 << wholeBits
)

// after returns how much of the move is made in a part of the whole.
func (v vector) after(part int32) vector {
	return vector{(v.x*part + whole/2) >> wholeBits, (v.y*part + whole/2) >> wholeBits}
}

func abs(n int32) int32 { return max(n, -n) }

// field says where each pixel of one picture is in another.
type field struct {
	width, height int
	moves         []vector
	// errors say how unlike each pixel is to what it moves to.
	errors []int16
	// depths are less for what is more likely to be in front. They are known once occlusions have been resolved.
	depths []int32
}

// nearest returns the index of the pixel at the end of a move from another, and whether that is in the picture.
func (f *field) nearest(x, y int, move vector) (index int, inside bool) {
	x, y = x+int((move.x+pixel/2)>>fractionBits), y+int((move.y+pixel/2)>>fractionBits)
	inside = uint(x) < uint(f.width) && uint(y) < uint(f.height)
	return min(max(y, 0), f.height-1)*f.width + min(max(x, 0), f.width-1), inside
}

// dropStrays takes the median of three moves along the rows and then down the columns, which keeps edges.
func dropStrays(moves []vector, width int) {
	median := func(a, b, c int32) int32 { return max(min(a, b), min(max(a, b), c)) }
	before := make([]vector, len(moves))
	for _, step := range []int{1, width} {
		copy(before, moves)
		for i := step; i < len(moves)-step; i++ {
			a, b, c := before[i-step], before[i], before[i+step]
			moves[i] = vector{median(a.x, b.x, c.x), median(a.y, b.y, c.y)}
		}
	}
}

// motion is the fields from each of two pictures to the other.
type motion struct {
	first, second     *picture
	forward, backward *field
}

// refined returns the motion between pictures that are twice the size of its own. The zero value has none to start from.
func (m motion) refined(first, second *picture) motion {
	return motion{first: first, second: second, forward: search(first, second, m.forward), backward: search(second, first, m.backward)}
}
