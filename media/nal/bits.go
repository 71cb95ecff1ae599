package nal

import (
	"errors"
	mathbits "math/bits"

	"github.com/bluenviron/mediacommon/v2/pkg/bits"
)

// Reader reads the fields of a unit that has been unescaped. Its first error sticks, and every read after that gives 0.
type Reader struct {
	data []byte
	// At is the next bit.
	At  int
	Err error
}

// NewReader starts at the first bit.
func NewReader(data []byte) *Reader { return &Reader{data: data} }

// Bits reads a number of up to 64 bits.
func (r *Reader) Bits(width int) (value uint64) {
	if r.Err == nil && width > 0 {
		value, r.Err = bits.ReadBits(r.data, &r.At, width)
	}
	return value
}

// Flag reads one bit.
func (r *Reader) Flag() bool { return r.Bits(1) == 1 }

// Golomb reads an unsigned Exp-Golomb code.
func (r *Reader) Golomb() (value uint32) {
	if r.Err == nil {
		value, r.Err = bits.ReadGolombUnsigned(r.data, &r.At)
	}
	return value
}

// SignedGolomb reads a signed one.
func (r *Reader) SignedGolomb() int {
	code := int(r.Golomb())
	if code%2 == 0 {
		return -code / 2
	}
	return (code + 1) / 2
}

// GolombUpTo reads an Exp-Golomb code that the standard limits, as it does every size and count.
func (r *Reader) GolombUpTo(limit int) int {
	value := int(r.Golomb())
	if value > limit {
		r.Err = errors.New("a field is out of range")
		return 0
	}
	return value
}

// Skip passes over some bits.
func (r *Reader) Skip(width int) {
	if r.Err == nil {
		r.Err = bits.HasSpace(r.data, r.At, width)
	}
	if r.Err == nil {
		r.At += width
	}
}

// SkipGolombs passes over some Exp-Golomb codes, signed or not.
func (r *Reader) SkipGolombs(count int) {
	for range count {
		r.Golomb()
	}
}

// Bytes reads whole bytes from a byte's start.
func (r *Reader) Bytes(count int) []byte {
	from := r.At / 8
	r.Skip(8 * count)
	return r.data[from : r.At/8]
}

// Units reads some units of a record, each after a length of 16 bits.
func (r *Reader) Units(count int) (units [][]byte) {
	for ; count > 0 && r.Err == nil; count-- {
		units = append(units, r.Bytes(int(r.Bits(16))))
	}
	return units
}

// Span is a run of bits that is carried over unread.
type Span struct {
	data     []byte
	from, to int
}

// Len is in bits.
func (s Span) Len() int { return s.to - s.from }

// Since returns what has been read from a bit on.
func (r *Reader) Since(from int) Span { return Span{r.data, from, r.At} }

// Rest returns what lies between here and the stop bit.
func (r *Reader) Rest() Span {
	for last := len(r.data) - 1; last >= 0; last-- {
		if r.data[last] != 0 {
			return Span{r.data, r.At, max(8*last+7-mathbits.TrailingZeros8(r.data[last]), r.At)}
		}
	}
	return Span{}
}

// Writer builds a unit field by field.
type Writer struct {
	data []byte
	at   int
}

// Bits writes the low bits of a number.
func (w *Writer) Bits(width int, value uint64) {
	for bit := width - 1; bit >= 0; bit-- {
		w.Flag(value>>bit&1 == 1)
	}
}

// Flag writes one bit.
func (w *Writer) Flag(set bool) {
	if w.at%8 == 0 {
		w.data = append(w.data, 0)
	}
	bits.WriteFlagUnsafe(w.data, &w.at, set)
}

// Golomb writes an unsigned Exp-Golomb code.
func (w *Writer) Golomb(value int) { w.Bits(golombWidth(value), uint64(value)+1) }

// golombWidth is how many bits the code for a value has.
func golombWidth(value int) int { return 2*mathbits.Len(uint(value)+1) - 1 }

// Copy writes bits as they were read.
func (w *Writer) Copy(span Span) {
	for at := span.from; at < span.to; {
		w.Flag(bits.ReadFlagUnsafe(span.data, &at))
	}
}

// Units writes some as [Reader.Units] reads them.
func (w *Writer) Units(units [][]byte) {
	for _, unit := range units {
		w.Bits(16, uint64(len(unit)))
		for _, b := range unit {
			w.Bits(8, uint64(b))
		}
	}
}

// Bytes returns what has been written, filled out with zeros.
func (w *Writer) Bytes() []byte { return w.data }

// Unit adds the stop bit, and returns the escaped unit.
func (w *Writer) Unit() []byte {
	w.Flag(true)
	return escape(w.data)
}
