// Package kernel is the few loops over rows of samples in which pictures spend their time.
//
// Each is written here in plain Go, in whole numbers, and has SIMD versions for AVX2 and NEON that give the same bytes.
// A SIMD version takes the whole blocks at the start of a row, and the plain loop takes the rest.
// Unless a kernel says otherwise, its first row sets the length, and may be one of the rows that it reads.
package kernel

import (
	"bytes"
	"unsafe"
)

// A sample has 14 bits, which leaves room in 16 for a sign and for overshoot.
const (
	Bits = 14
	// One is full coverage, or a weight that changes nothing.
	One = 1 << Bits
)

// block is how many samples a SIMD version takes at a time.
const block = 16

// simdLength returns how many of some samples a SIMD version takes.
func simdLength(samples int) int {
	if !hasSIMD {
		return 0
	}
	return samples &^ (block - 1)
}

// mulRound multiplies by a fraction of 15 bits and rounds, as both instruction sets do in one step.
func mulRound(value, fraction int16) int16 {
	return int16((int32(value)*int32(fraction) + 1<<14) >> 15)
}

// Fill sets every sample.
func Fill(row []int16, value int16) {
	n := simdLength(len(row))
	if n > 0 {
		fill(row[:n], value)
	}
	for i := n; i < len(row); i++ {
		row[i] = value
	}
}

// Equal reports whether two rows are the same. Go's own comparison of bytes is vectorised already.
func Equal(a, b []int16) bool { return bytes.Equal(bytesOf(a), bytesOf(b)) }

func bytesOf(row []int16) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(row))), 2*len(row))
}
