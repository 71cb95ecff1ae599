package kernel

import "math"

// Spacing is how far apart a table's nodes are in U and V, in bits of a sample.
type Spacing int

// These are every fourth 8-bit level, and every second.
const (
	Coarse Spacing = 8
	Fine   Spacing = 7
)

// In luma there is a node at about every second level.
const (
	lumaShift = 7
	uStride   = One>>lumaShift + 1

	// Luma is stretched about black by this fraction of 15 bits, which puts white on a node too.
	black, lumaStretch = 16 << (Bits - 8), 150
)

// YUV is a colour's samples.
type YUV struct{ Y, U, V int16 }

func (c YUV) lerp(d YUV, fraction int16) YUV {
	return YUV{Y: between(c.Y, d.Y, fraction), U: between(c.U, d.U, fraction), V: between(c.V, d.V, fraction)}
}

// node has what a colour becomes, and a stamp that says how far that is ready.
type node struct {
	yuv   YUV
	stamp uint16
}

// Table maps YUV to YUV. A picture has few of all the colours, so nodes are worked out only as they are needed.
// That makes it cheap enough to have a fine grid, and a new table for each frame.
type Table struct {
	nodes   []node
	change  func(y, u, v float32) YUV
	spacing Spacing
	vStride int
	// ready stamps a node once all eight of the cell above it are worked out. One less stamps a node that is itself.
	ready uint16
}

// Set forgets the nodes, and takes the function that gives new ones. Its results are from 0 to less than [One].
func (t *Table) Set(spacing Spacing, change func(y, u, v float32) YUV) {
	side := One>>spacing + 1
	if len(t.nodes) < uStride*side*side || t.ready == math.MaxUint16-1 {
		t.nodes, t.ready = make([]node, uStride*side*side), 0
	}
	t.change = change
	t.spacing = spacing
	t.vStride = uStride * side
	t.ready += 2
}

// Pair is two rows of luma, and the rows of half their length that have their colour.
type Pair struct{ Upper, Lower, U, V []int16 }

func (p Pair) slice(from, to int) Pair {
	return Pair{Upper: p.Upper[2*from : 2*to], Lower: p.Lower[2*from : 2*to], U: p.U[from:to], V: p.V[from:to]}
}

// Apply looks up every pixel, and averages the colour of each four. The rows that it writes are not those that it reads.
func (t *Table) Apply(out, in Pair) {
	length := len(out.U)
	out, in = out.slice(0, length), in.slice(0, length)
	for done := 0; done < length; {
		if n := simdLength(2*(length-done)) / 2; n > 0 {
			to, from := out.slice(done, done+n), in.slice(done, done+n)
			found := look(&to, &from, t)
			done += found
			if found < n {
				t.prepareAll(in.slice(done, done+block/2))
			}
			continue
		}
		u, v := clampSample(in.U[done]), clampSample(in.V[done])
		a, b := t.pixel(in.Upper[2*done], u, v), t.pixel(in.Upper[2*done+1], u, v)
		c, d := t.pixel(in.Lower[2*done], u, v), t.pixel(in.Lower[2*done+1], u, v)
		out.Upper[2*done], out.Upper[2*done+1], out.Lower[2*done], out.Lower[2*done+1] = a.Y, b.Y, c.Y, d.Y
		out.U[done], out.V[done] = int16((uint16(a.U+b.U+c.U+d.U)+2)>>2), int16((uint16(a.V+b.V+c.V+d.V)+2)>>2)
		done++
	}
}

func clampSample(sample int16) int16 { return min(max(sample, 0), One-1) }

func lumaPosition(sample int16) int16 {
	sample = clampSample(sample)
	return clampSample(sample + mulRound(sample-black, lumaStretch))
}

func (t *Table) cellOf(y, u, v int16) int {
	return int(y>>lumaShift) + int(u>>t.spacing)*uStride + int(v>>t.spacing)*t.vStride
}

func (t *Table) pixel(y, u, v int16) YUV {
	y = lumaPosition(y)
	cell := t.cellOf(y, u, v)
	if t.nodes[cell].stamp != t.ready {
		t.prepare(cell)
	}
	fraction := func(place int16, shift Spacing) int16 { return place << (15 - shift) & math.MaxInt16 }
	alongY, alongU, alongV := fraction(y, lumaShift), fraction(u, t.spacing), fraction(v, t.spacing)
	across := func(n []node) YUV {
		return n[0].yuv.lerp(n[uStride].yuv, alongU).lerp(n[t.vStride].yuv.lerp(n[t.vStride+uStride].yuv, alongU), alongV)
	}
	return across(t.nodes[cell:]).lerp(across(t.nodes[cell+1:]), alongY)
}

func (t *Table) prepareAll(in Pair) {
	for i := range in.U {
		u, v := clampSample(in.U[i]), clampSample(in.V[i])
		for _, y := range [4]int16{in.Upper[2*i], in.Upper[2*i+1], in.Lower[2*i], in.Lower[2*i+1]} {
			if cell := t.cellOf(lumaPosition(y), u, v); t.nodes[cell].stamp != t.ready {
				t.prepare(cell)
			}
		}
	}
}

// prepare makes a cell ready, and a few that differ from it only in luma, since those are likely to be needed next.
func (t *Table) prepare(cell int) {
	const run, white, whiteNode = 4, 235 << (Bits - 8), 236 << (Bits - 8)
	darkest := cell % uStride &^ (run - 1)
	for corner := range 4 {
		u, v := cell%t.vStride/uStride+corner%2, cell/t.vStride+corner/2
		for y := darkest; y <= darkest+run; y++ {
			if n := &t.nodes[y+u*uStride+v*t.vStride]; n.stamp < t.ready-1 {
				luma := black + float32(y<<lumaShift-black)*(float32(white-black)/(whiteNode-black))
				n.yuv, n.stamp = t.change(luma, float32(u<<t.spacing), float32(v<<t.spacing)), t.ready-1
			}
		}
	}
	for i := range run {
		t.nodes[cell-cell%uStride+darkest+i].stamp = t.ready
	}
}
