package kernel

import "math"

// Sum is a weighted sum of rows: a filter down a picture or along it, a dissolve, or a row of a colour matrix.
type Sum struct {
	Weights []int16
	// Bias is added, and the total is then shifted right and held from Min to Max.
	Bias, Shift int32
	Min, Max    int16
}

// Filter returns the sum by some fractions of [One], held from 0 to One.
func Filter(weights []int16) Sum { return Sum{Weights: weights, Bias: One / 2, Shift: Bits, Max: One} }

// Term is what a row adds to a sum: Weight for each step that it is above Zero.
type Term struct{ Weight, Zero float64 }

// Linear returns the most exact sum of an offset and some terms, held from 0 to [One].
func Linear(offset float64, terms ...Term) Sum {
	sum := Sum{Weights: make([]int16, len(terms)), Shift: Bits, Max: One}
	for _, term := range terms {
		for sum.Shift > 0 && math.Ldexp(math.Abs(term.Weight), int(sum.Shift)) > math.MaxInt16 {
			sum.Shift--
		}
	}
	bias := math.Ldexp(offset+0.5, int(sum.Shift))
	for i, term := range terms {
		sum.Weights[i] = int16(math.Round(math.Ldexp(term.Weight, int(sum.Shift))))
		bias -= float64(sum.Weights[i]) * term.Zero
	}
	sum.Bias = int32(int64(bias))
	return sum
}

// Signed returns the sum, held only to what a sample can hold.
func (s Sum) Signed() Sum {
	s.Min, s.Max = math.MinInt16, math.MaxInt16
	return s
}

// Apply works out the sum of a row for each weight.
func (s Sum) Apply(out []int16, rows ...[]int16) {
	rows = rows[:len(s.Weights)]
	for _, row := range rows {
		_ = row[:len(out)]
	}
	n := simdLength(len(out))
	if n > 0 {
		sum(out[:n], rows, s.Weights, s.Bias, s.Shift, s.Min, s.Max)
	}
	for i := n; i < len(out); i++ {
		total := s.Bias
		for k, row := range rows {
			total += int32(row[i]) * int32(s.Weights[k])
		}
		out[i] = int16(min(max(total>>s.Shift, int32(s.Min)), int32(s.Max)))
	}
}
