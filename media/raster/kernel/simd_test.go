package kernel

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

// randomArgs draws a kernel's arguments, with many at the ends of their ranges.
type randomArgs struct{ *rand.Rand }

func (r randomArgs) between(low, high int) int {
	switch r.IntN(8) {
	case 0:
		return low
	case 1:
		return high
	}
	return low + r.IntN(high-low+1)
}

func (r randomArgs) row(length, low, high int) []int16 {
	row := make([]int16, length)
	for i := range row {
		row[i] = int16(r.between(low, high))
	}
	return row
}

func (r randomArgs) samples(length int) []int16 { return r.row(length, 0, One) }

func (r randomArgs) anyValues(length int) []int16 { return r.row(length, math.MinInt16, math.MaxInt16) }

func (r randomArgs) bytes(length int) []byte {
	levels := make([]byte, length)
	for i := range levels {
		levels[i] = byte(r.between(0, 255))
	}
	return levels
}

func narrowed(narrow func([]byte, []int16), size int) func(randomArgs, []int16) {
	return func(r randomArgs, out []int16) {
		levels := make([]byte, size*len(out))
		narrow(levels, r.anyValues(len(out)))
		for i, level := range levels {
			out[i/size] = out[i/size]<<8 | int16(level)
		}
	}
}

var sharedTable Table

// calls has a call of each kernel, which fills a row.
var calls = map[string]func(r randomArgs, out []int16){
	"Fill": func(r randomArgs, out []int16) { Fill(out, r.anyValues(1)[0]) },
	"Lerp": func(r randomArgs, out []int16) {
		Lerp(out, r.samples(len(out)), r.samples(len(out)), r.samples(len(out)))
	},
	"Over": func(r randomArgs, out []int16) {
		Over(out, r.samples(len(out)), r.samples(len(out)), r.samples(len(out)), r.samples(1)[0])
	},
	"Tint": func(r randomArgs, out []int16) {
		copy(out, r.samples(len(out)))
		Tint(out, r.samples(len(out)), r.samples(1)[0], r.samples(1)[0])
	},
	"Integrate": func(r randomArgs, out []int16) {
		half := len(out) / 2
		Integrate(out[:half], out[half:], r.anyValues(1+r.IntN(50)))
	},
	"HalveRows": func(r randomArgs, out []int16) { HalveRows(out, r.anyValues(4*len(out)), 8*(1+r.IntN(6))) },
	"Mix": func(r randomArgs, out []int16) {
		width := 1 + r.IntN(min(len(out), 70))
		height := (len(out) + 1) / (width + 1)
		in := [4][]int16{r.samples(3 * len(out)), r.samples(3 * len(out)), r.samples(3 * len(out)), r.anyValues(3 * len(out))}
		m := Mix{Weights: [3]int16(r.anyValues(3)), Bias: r.anyValues(1)[0]}
		m.Apply(Grid{Samples: out, Stride: width + 1}, width, height, &in, width+2)
	},
	"Hypot":      func(r randomArgs, out []int16) { Hypot(out, r.row(len(out), -One, One), r.row(len(out), -One, One)) },
	"Min":        func(r randomArgs, out []int16) { Min(out, r.anyValues(len(out)), r.anyValues(len(out))) },
	"Unmultiply": func(r randomArgs, out []int16) { Unpremultiply(out, r.samples(len(out)), r.samples(len(out))) },
	"Halve":      func(r randomArgs, out []int16) { Halve(out, r.anyValues(2*len(out)), r.anyValues(2*len(out))) },
	"Double":     func(r randomArgs, out []int16) { Double(out, r.anyValues(len(out)/2)) },
	"Widen8":     func(r randomArgs, out []int16) { Widen8(out, r.bytes(len(out))) },
	"Widen10":    func(r randomArgs, out []int16) { Widen10(out, r.bytes(2*len(out))) },
	"Narrow8":    narrowed(Narrow8, 1),
	"Narrow10":   narrowed(Narrow10, 2),
	"Channel":    func(r randomArgs, out []int16) { ExtractChannel(out, r.bytes(4*len(out)), r.IntN(4)) },
	"Interleave": func(r randomArgs, out []int16) {
		levels := func() []int16 { return r.row(len(out)/2, 0, 255) }
		Interleave(bytesOf(out), levels(), levels(), levels(), levels())
	},
	"Sum": func(r randomArgs, out []int16) {
		sum := Sum{Weights: r.anyValues(1 + r.IntN(7)), Bias: r.Int32(), Shift: int32(r.between(0, 18))}
		sum.Min, sum.Max = int16(r.between(math.MinInt16, 0)), int16(r.between(One, math.MaxInt16))
		rows := [][]int16{out}
		for range sum.Weights[1:] {
			rows = append(rows, r.anyValues(len(out)))
		}
		sum.Apply(out, rows...)
	},
	"Resample": func(r randomArgs, out []int16) {
		var taps Taps
		first := make([]int32, len(out))
		for i := range first {
			first[i] = int32(r.between(0, 50))
		}
		taps.Set(first, r.anyValues(len(out)*(1+r.IntN(13))))
		taps.Resample(out, r.anyValues(taps.Reach()), int16(r.between(math.MinInt16, 0)), int16(r.between(One, math.MaxInt16)))
	},
	"Warp": func(r randomArgs, out []int16) {
		width, height := r.between(2, 40), r.between(2, 40)
		place := func(high int) int32 { return int32(r.IntN(2*high<<WarpBits) - high<<WarpBits) }
		line := Line{X: place(50), Y: place(50), StepX: place(1), StepY: place(1)}
		Warp(out, r.samples((width+3)*height), width+3, width, height, line)
	},
	"Table": func(r randomArgs, out []int16) {
		sharedTable.Set([]Spacing{Coarse, Fine}[r.IntN(2)], func(y, u, v float32) YUV {
			scramble := uint64(y)*2654435761 + uint64(u)*40503 + uint64(v)*2246822519
			return YUV{Y: int16(scramble >> 5 % One), U: int16(scramble >> 11 % One), V: One - 1 - int16(scramble>>17%2)}
		})
		n := len(out) / 6
		row := func(length int) []int16 { return r.row(length, -300, One+300) }
		in := Pair{Upper: row(2 * n), Lower: row(2 * n), U: row(n), V: row(n)}
		sharedTable.Apply(Pair{Upper: out, Lower: out[2*n:], U: out[4*n : 5*n], V: out[5*n:]}, in)
	},
}

func TestSIMDGivesTheSameBytesAsPlainGo(t *testing.T) {
	if !hasSIMD {
		t.Skip("this processor has no SIMD versions")
	}
	defer func() { hasSIMD = true }()
	for name, call := range calls {
		for length := 1; length < 300; length++ {
			var results [2][]int16
			for i := range results {
				hasSIMD = i == 1
				r := randomArgs{rand.New(rand.NewPCG(uint64(length), 1))}
				// The samples on each side of the row show a write beyond it.
				results[i] = r.anyValues(length + 2*block)
				call(r, results[i][block-1:][:length])
			}
			if !slices.Equal(results[0], results[1]) {
				t.Errorf("%s of %d samples:\nplain %v\nSIMD  %v", name, length, results[0], results[1])
				break
			}
		}
	}
}

func TestTransposeSwapsRowsAndColumns(t *testing.T) {
	r := randomArgs{rand.New(rand.NewPCG(1, 1))}
	for range 40 {
		width, height := r.between(1, 90), r.between(1, 150)
		in, out := Grid{Samples: r.anyValues(width * height), Stride: width}, Grid{Samples: make([]int16, width*height), Stride: height}
		if r.IntN(2) == 0 {
			in.Origin, in.Stride = width*(height-1), -width
		}
		if r.IntN(2) == 0 {
			out.Origin, out.Stride = height*(width-1), -height
		}
		Transpose(out, in, width, height)
		for i := range width * height {
			if x, y := i%width, i/width; out.row(x, height)[y] != in.row(y, width)[x] {
				t.Fatalf("%d, %d of %d by %d is wrong", x, y, width, height)
			}
		}
	}
}
