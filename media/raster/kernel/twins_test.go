package kernel

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

// randomArgs draws a kernel's arguments, with many at the ends of their ranges.
type randomArgs struct{ *rand.Rand }

func (l randomArgs) between(least, most int) int {
	switch l.IntN(8) {
	case 0:
		return least
	case 1:
		return most
	}
	return least + l.IntN(most-least+1)
}

func (l randomArgs) row(length, least, most int) []int16 {
	row := make([]int16, length)
	for i := range row {
		row[i] = int16(l.between(least, most))
	}
	return row
}

func (l randomArgs) samples(length int) []int16 { return l.row(length, 0, One) }

func (l randomArgs) anyValues(length int) []int16 { return l.row(length, math.MinInt16, math.MaxInt16) }

func (l randomArgs) bytes(length int) []byte {
	levels := make([]byte, length)
	for i := range levels {
		levels[i] = byte(l.between(0, 255))
	}
	return levels
}

func narrowed(narrow func([]byte, []int16), size int) func(randomArgs, []int16) {
	return func(l randomArgs, out []int16) {
		levels := make([]byte, size*len(out))
		narrow(levels, l.anyValues(len(out)))
		for i, level := range levels {
			out[i/size] = out[i/size]<<8 | int16(level)
		}
	}
}

var sharedTable Table

// calls has a call of each kernel, which fills a row.
var calls = map[string]func(l randomArgs, out []int16){
	"Fill": func(l randomArgs, out []int16) { Fill(out, l.anyValues(1)[0]) },
	"Lerp": func(l randomArgs, out []int16) {
		Lerp(out, l.samples(len(out)), l.samples(len(out)), l.samples(len(out)))
	},
	"Over": func(l randomArgs, out []int16) {
		Over(out, l.samples(len(out)), l.samples(len(out)), l.samples(len(out)), l.samples(1)[0])
	},
	"Min":        func(l randomArgs, out []int16) { Min(out, l.anyValues(len(out)), l.anyValues(len(out))) },
	"Unmultiply": func(l randomArgs, out []int16) { Unpremultiply(out, l.samples(len(out)), l.samples(len(out))) },
	"Halve":      func(l randomArgs, out []int16) { Halve(out, l.anyValues(2*len(out)), l.anyValues(2*len(out))) },
	"Double":     func(l randomArgs, out []int16) { Double(out, l.anyValues(len(out)/2)) },
	"Widen8":     func(l randomArgs, out []int16) { Widen8(out, l.bytes(len(out))) },
	"Widen10":    func(l randomArgs, out []int16) { Widen10(out, l.bytes(2*len(out))) },
	"Narrow8":    narrowed(Narrow8, 1),
	"Narrow10":   narrowed(Narrow10, 2),
	"Channel":    func(l randomArgs, out []int16) { ExtractChannel(out, l.bytes(4*len(out)), l.IntN(4)) },
	"Sum": func(l randomArgs, out []int16) {
		sum := Sum{Weights: l.anyValues(1 + l.IntN(7)), Bias: l.Int32(), Shift: int32(l.between(0, 18))}
		sum.Min, sum.Max = int16(l.between(math.MinInt16, 0)), int16(l.between(One, math.MaxInt16))
		rows := [][]int16{out}
		for range sum.Weights[1:] {
			rows = append(rows, l.anyValues(len(out)))
		}
		sum.Apply(out, rows...)
	},
	"Resample": func(l randomArgs, out []int16) {
		var taps Taps
		first := make([]int32, len(out))
		for i := range first {
			first[i] = int32(l.between(0, 50))
		}
		taps.Set(first, l.anyValues(len(out)*(1+l.IntN(13))))
		taps.Resample(out, l.anyValues(taps.Reach()), int16(l.between(math.MinInt16, 0)), int16(l.between(One, math.MaxInt16)))
	},
	"Warp": func(l randomArgs, out []int16) {
		width, height := l.between(2, 40), l.between(2, 40)
		place := func(most int) int32 { return int32(l.IntN(2*most<<WarpBits) - most<<WarpBits) }
		line := Line{X: place(50), Y: place(50), StepX: place(1), StepY: place(1)}
		Warp(out, l.samples((width+3)*height), width+3, width, height, line)
	},
	"Table": func(l randomArgs, out []int16) {
		sharedTable.Set([]Spacing{Coarse, Fine}[l.IntN(2)], func(y, u, v float32) YUV {
			scramble := uint64(y)*2654435761 + uint64(u)*40503 + uint64(v)*2246822519
			return YUV{Y: int16(scramble >> 5 % One), U: int16(scramble >> 11 % One), V: One - 1 - int16(scramble>>17%2)}
		})
		n := len(out) / 6
		row := func(length int) []int16 { return l.row(length, -300, One+300) }
		in := Pair{Upper: row(2 * n), Lower: row(2 * n), U: row(n), V: row(n)}
		sharedTable.Apply(Pair{Upper: out, Lower: out[2*n:], U: out[4*n : 5*n], V: out[5*n:]}, in)
	},
}

func TestSIMDGivesTheSameBytesAsPlainGo(t *testing.T) {
	if !hasSIMD {
		t.Skip("this processor has no twins")
	}
	defer func() { hasSIMD = true }()
	for name, call := range calls {
		for length := 1; length < 300; length++ {
			var results [2][]int16
			for i := range results {
				hasSIMD = i == 1
				l := randomArgs{rand.New(rand.NewPCG(uint64(length), 1))}
				// The samples on each side of the row show a write beyond it.
				results[i] = l.anyValues(length + 2*block)
				call(l, results[i][block-1:][:length])
			}
			if !slices.Equal(results[0], results[1]) {
				t.Errorf("%s of %d samples:\nplain %v\ntwin  %v", name, length, results[0], results[1])
				break
			}
		}
	}
}

func TestTransposeSwapsRowsAndColumns(t *testing.T) {
	l := randomArgs{rand.New(rand.NewPCG(1, 1))}
	for range 40 {
		width, height := l.between(1, 90), l.between(1, 150)
		in, out := Grid{Samples: l.anyValues(width * height), Stride: width}, Grid{Samples: make([]int16, width*height), Stride: height}
		if l.IntN(2) == 0 {
			in.Origin, in.Stride = width*(height-1), -width
		}
		if l.IntN(2) == 0 {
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
