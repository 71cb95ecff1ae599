package kernel

import "slices"

// Weights are stored four to a sample, for eight samples side by side, which is how the SIMD versions read them.
const group, lanes = 4, 8

// Taps says which run of a row makes each sample of another, and by what weights.
type Taps struct {
	first   []int32
	weights []int16
	groups  int
	reach   int
}

// Set takes where each run starts, and then each run's weights as fractions of [One]. It uses the taps' memory again.
func (t *Taps) Set(first []int32, weights []int16) {
	count := len(weights) / len(first)
	t.first, t.groups = append(t.first[:0], first...), (count+group-1)/group
	size := (len(first) + lanes) * t.groups * group
	t.weights = slices.Grow(t.weights[:0], size)[:size]
	clear(t.weights)
	for i := range first {
		for k, weight := range weights[i*count:][:count] {
			t.weights[t.weightIndex(i, k)] = weight
		}
	}
	if slices.Min(first) < 0 {
		panic("taps start before their row")
	}
	t.reach = int(slices.Max(first)) + t.groups*group
}

func (t *Taps) weightIndex(sample, tap int) int {
	return ((sample/lanes*t.groups+tap/group)*lanes+sample%lanes)*group + tap%group
}

// Reach is how much of a row is read. It may be three samples beyond the last run, and those count for nothing.
func (t *Taps) Reach() int { return t.reach }

// Resample makes a sample for each run of another row, held from low to high.
func (t *Taps) Resample(out, row []int16, low, high int16) {
	out, row = out[:len(t.first)], row[:t.reach]
	n := simdLength(len(out))
	if n > 0 {
		resample(out[:n], row, t.first, t.weights, t.groups, low, high)
	}
	for i := n; i < len(out); i++ {
		total := int32(One / 2)
		for g := range t.groups {
			v, w := (*[group]int16)(row[int(t.first[i])+g*group:]), (*[group]int16)(t.weights[t.weightIndex(i, g*group):])
			total += int32(v[0])*int32(w[0]) + int32(v[1])*int32(w[1]) + int32(v[2])*int32(w[2]) + int32(v[3])*int32(w[3])
		}
		out[i] = int16(min(max(total>>Bits, int32(low)), int32(high)))
	}
}

// Halve averages each square of four in two rows.
func Halve(out, upper, lower []int16) {
	upper, lower = upper[:2*len(out)], lower[:2*len(out)]
	n := simdLength(len(out))
	if n > 0 {
		halve(out[:n], upper, lower)
	}
	for i := n; i < len(out); i++ {
		out[i] = int16((int32(upper[2*i]) + int32(upper[2*i+1]) + int32(lower[2*i]) + int32(lower[2*i+1]) + 2) >> 2)
	}
}

// HalveRows is [Halve] for whole rows that lie one after another, and have some width once they are halved.
func HalveRows(out, in []int16, width int) {
	out = out[:len(out)/width*width]
	in = in[:4*len(out)]
	if len(out) > 0 && simdLength(width) == width {
		halveRows(out, in, width)
		return
	}
	for at := 0; at < len(out); at += width {
		Halve(out[at:][:width], in[4*at:], in[4*at+2*width:])
	}
}

// Double writes each sample of a row twice into another.
func Double(out, row []int16) {
	out = out[:2*len(row)]
	n := simdLength(len(row))
	if n > 0 {
		double(out, row[:n])
	}
	for i := n; i < len(row); i++ {
		out[2*i], out[2*i+1] = row[i], row[i]
	}
}
