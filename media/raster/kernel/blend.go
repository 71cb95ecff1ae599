package kernel

// Lerp goes a part of the way from one row to another. All three hold 0 to [One].
func Lerp(out, from, to, part []int16) {
	from, to, part = from[:len(out)], to[:len(out)], part[:len(out)]
	n := simdLength(len(out))
	if n > 0 {
		lerp(out[:n], from, to, part)
	}
	for i := n; i < len(out); i++ {
		out[i] = from[i] + mulRound(from[i]-to[i], -2*part[i]) // 16 bits hold minus one, but not one
	}
}

// Tint takes a row a part of the way to one value, at an opacity. All hold 0 to [One].
func Tint(row, part []int16, value, opacity int16) {
	part = part[:len(row)]
	n, negated := simdLength(len(row)), -2*opacity
	if n > 0 {
		tint(row[:n], part, value, negated)
	}
	for i := n; i < len(row); i++ {
		row[i] += mulRound(row[i]-value, 2*mulRound(part[i], negated))
	}
}

// Over lays a row that is multiplied by its alpha on another, at an opacity. All hold 0 to [One].
func Over(out, under, over, alpha []int16, opacity int16) {
	under, over, alpha = under[:len(out)], over[:len(out)], alpha[:len(out)]
	n, negated := simdLength(len(out)), -2*opacity
	if n > 0 {
		lay(out[:n], under, over, alpha, negated)
	}
	for i := n; i < len(out); i++ {
		left := under[i] + mulRound(under[i], 2*mulRound(alpha[i], negated))
		out[i] = left + min(-mulRound(over[i], negated), One-left)
	}
}

// Min takes the lesser of two samples.
func Min(out, a, b []int16) {
	a, b = a[:len(out)], b[:len(out)]
	n := simdLength(len(out))
	if n > 0 {
		lesser(out[:n], a, b)
	}
	for i := n; i < len(out); i++ {
		out[i] = min(a[i], b[i])
	}
}

// Unpremultiply takes alpha back out of a row. Both hold 0 to [One].
func Unpremultiply(out, row, alpha []int16) {
	row, alpha = row[:len(out)], alpha[:len(out)]
	n := simdLength(len(out))
	if n > 0 {
		unmultiply(out[:n], row, alpha)
	}
	for i := n; i < len(out); i++ {
		// One division in floating point comes out the same everywhere.
		out[i] = int16(min(int32(float32(int32(row[i])<<Bits)/float32(max(alpha[i], 1))), One))
	}
}
