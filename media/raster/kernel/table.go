package kernel

import "math"

// A table has a node at every fourth 8-bit level of colour, and at about every second of luma.
const (
	colourShift, lumaShift = 8, 7
	colourNodes, lumaNodes = One>>colourShift + 1, One>>lumaShift + 1
	uStride, vStride       = lumaNodes, lumaNodes * colourNodes

	// Luma is stretched about black by this fraction of 15 bits, which puts white on a node too.
	black, lumaStretch = 16 << (Bits - 8), 150
)

// node has the Y, U and V that a colour becomes, and a stamp that says how far they are ready.
type node struct {
	yuv   [3]int16
	stamp uint16
}

// Table maps YUV to YUV. A picture has few of all the colours, so nodes are worked out only as they are needed.
// That makes it cheap enough to have a fine grid, and a new table for each frame.
type Table struct {
	nodes  []node
	change func(y, u, v float32) [3]int16
	// ready stamps a node once all eight of the cell above it are worked out. One less stamps a node that is itself.
	ready uint16
}

// Set forgets the nodes, and takes the function that gives new ones. Its results are from 0 to less than [One].
func (t *Table) Set(change func(y, u, v float32) [3]int16) {
	if t.nodes == nil || t.ready == math.MaxUint16-1 {
		t.nodes, t.ready = make([]node, vStride*colourNodes), 0
	}
	t.change, t.ready = change, t.ready+2
}

// Pair is two rows of luma, and the rows of half their length that have their colour.
type Pair struct{ Upper, Lower, U, V []int16 }

func (p Pair) part(from, to int) Pair {
	return Pair{Upper: p.Upper[2*from : 2*to], Lower: p.Lower[2*from : 2*to], U: p.U[from:to], V: p.V[from:to]}
}

// Apply looks up every pixel, and averages the colour of each four. The rows that it writes are not those that it reads.
func (t *Table) Apply(out, in Pair) {
	length := len(out.U)
	out, in = out.part(0, length), in.part(0, length)
	for done := 0; done < length; {
		if n := vectored(2*(length-done)) / 2; n > 0 {
			to, from := out.part(done, done+n), in.part(done, done+n)
			found := look(&to, &from, &t.nodes[0], t.ready)
			if done += found; found < n {
				t.prepareAll(in.part(done, done+block/2))
			}
			continue
		}
		u, v := placeColour(in.U[done]), placeColour(in.V[done])
		a, b := t.pixel(in.Upper[2*done], u, v), t.pixel(in.Upper[2*done+1], u, v)
		c, d := t.pixel(in.Lower[2*done], u, v), t.pixel(in.Lower[2*done+1], u, v)
		out.Upper[2*done], out.Upper[2*done+1], out.Lower[2*done], out.Lower[2*done+1] = a[0], b[0], c[0], d[0]
		out.U[done], out.V[done] = int16((uint16(a[1]+b[1]+c[1]+d[1])+2)>>2), int16((uint16(a[2]+b[2]+c[2]+d[2])+2)>>2)
		done++
	}
}

func placeColour(sample int16) int16 { return min(max(sample, 0), One-1) }

func placeLuma(sample int16) int16 {
	sample = placeColour(sample)
	return placeColour(sample + scaled(sample-black, lumaStretch))
}

func cellOf(y, u, v int16) int {
	return int(y>>lumaShift) + int(u>>colourShift)*uStride + int(v>>colourShift)*vStride
}

func (t *Table) pixel(y, u, v int16) (out [3]int16) {
	y = placeLuma(y)
	cell := cellOf(y, u, v)
	if t.nodes[cell].stamp != t.ready {
		t.prepare(cell)
	}
	fraction := func(place int16, shift int) int16 { return place << (15 - shift) & math.MaxInt16 }
	alongY, alongU, alongV := fraction(y, lumaShift), fraction(u, colourShift), fraction(v, colourShift)
	for c := range out {
		var ends [2]int16
		for i := range ends {
			n := t.nodes[cell+i:]
			near, far := between(n[0].yuv[c], n[uStride].yuv[c], alongU), between(n[vStride].yuv[c], n[vStride+uStride].yuv[c], alongU)
			ends[i] = between(near, far, alongV)
		}
		out[c] = between(ends[0], ends[1], alongY)
	}
	return out
}

func (t *Table) prepareAll(in Pair) {
	for i := range in.U {
		u, v := placeColour(in.U[i]), placeColour(in.V[i])
		for _, y := range [4]int16{in.Upper[2*i], in.Upper[2*i+1], in.Lower[2*i], in.Lower[2*i+1]} {
			if cell := cellOf(placeLuma(y), u, v); t.nodes[cell].stamp != t.ready {
				t.prepare(cell)
			}
		}
	}
}

func (t *Table) prepare(cell int) {
	const white, whiteNode = 235 << (Bits - 8), 236 << (Bits - 8)
	for _, corner := range [8]int{0, 1, uStride, uStride + 1, vStride, vStride + 1, vStride + uStride, vStride + uStride + 1} {
		at := cell + corner
		if n := &t.nodes[at]; n.stamp < t.ready-1 {
			y := black + float32(at%uStride<<lumaShift-black)*(white-black)/(whiteNode-black)
			n.yuv, n.stamp = t.change(y, float32(at%vStride/uStride<<colourShift), float32(at/vStride<<colourShift)), t.ready-1
		}
	}
	t.nodes[cell].stamp = t.ready
}
