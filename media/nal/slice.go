package nal

// slicePrefix returns enough of a slice to hold the fields that are read and changed.
// It ends on a byte that no escape can reach across, so it can be unescaped and escaped by itself.
func slicePrefix(slice []byte) []byte {
	const enough = 64
	for end := enough; end < len(slice); end++ {
		if slice[end-1] > 3 {
			return slice[:end]
		}
	}
	return slice
}

// SliceReader reads the first fields of a slice.
func SliceReader(slice []byte) *Reader { return NewReader(unescape(slicePrefix(slice))) }

// Field is an Exp-Golomb code in a slice's header.
type Field struct{ At, Value int }

// Field reads a code that the standard limits, and notes where it is.
func (r *Reader) Field(limit int) Field {
	at := r.At
	return Field{At: at, Value: r.GolombUpTo(limit)}
}

// Aligned reports whether one value can take another's place in a slice.
// Their codes must differ by whole bytes, so that all that follows keeps its alignment, and need not be understood.
func Aligned(a, b int) bool { return (golombWidth(a)-golombWidth(b))%8 == 0 }

// Replace returns a slice with an aligned value in a field.
func Replace(slice []byte, field Field, value int) []byte {
	if value == field.Value {
		return slice
	}
	return replaceBits(slice, field.At, field.At+golombWidth(field.Value), golombWidth(value), uint64(value)+1)
}

// Insert returns a slice with one more field at a bit. Its width is a whole number of bytes.
func Insert(slice []byte, at, width int, value uint64) []byte {
	return replaceBits(slice, at, at, width, value)
}

func replaceBits(slice []byte, from, to, width int, value uint64) []byte {
	head := slicePrefix(slice)
	raw := unescape(head)
	var w Writer
	w.Copy(Span{raw, 0, from})
	w.Bits(width, value)
	w.Copy(Span{raw, to, 8 * len(raw)})
	return append(escape(w.Bytes()), slice[len(head):]...)
}
