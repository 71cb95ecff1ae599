package nal

import (
	"bytes"
	"encoding/binary"
	"errors"

	"github.com/bluenviron/mediacommon/v2/pkg/codecs/h264"
)

const lengthSize = 4

// Split breaks an MP4 sample into its units. If the last is cut short, it is returned with the error.
func Split(sample []byte) (units [][]byte, err error) {
	for len(sample) > 0 {
		if len(sample) <= lengthSize {
			return units, errors.New("a frame has stray bytes at its end")
		}
		size := int(binary.BigEndian.Uint32(sample))
		sample = sample[lengthSize:]
		if size == 0 {
			return units, errors.New("a frame's data is damaged")
		}
		if size > len(sample) {
			return append(units, sample), errors.New("a frame's data is damaged")
		}
		units, sample = append(units, sample[:size]), sample[size:]
	}
	return units, nil
}

var startCode = []byte{0, 0, 1}

// SplitAnnexB breaks a frame of a raw stream into its units.
func SplitAnnexB(frame []byte) (units [][]byte, err error) {
	parts := bytes.Split(frame, startCode)
	if len(parts) < 2 || len(trimZeros(parts[0])) > 0 {
		return nil, errors.New("a frame does not begin with a start code")
	}
	for _, part := range parts[1:] {
		if unit := trimZeros(part); len(unit) > 0 {
			units = append(units, unit)
		}
	}
	return units, nil
}

func trimZeros(unit []byte) []byte { return bytes.TrimRight(unit, "\x00") }

// AppendSample adds units to a buffer as an MP4 sample.
func AppendSample(sample []byte, units [][]byte) []byte {
	for _, unit := range units {
		sample = append(binary.BigEndian.AppendUint32(sample, uint32(len(unit))), unit...)
	}
	return sample
}

// AppendAnnexB adds units to a raw stream.
func AppendAnnexB(stream []byte, units [][]byte) []byte {
	for _, unit := range units {
		stream = append(append(stream, 0, 0, 0, 1), unit...)
	}
	return stream
}

// Unescape takes out the bytes that Escape puts in.
func Unescape(unit []byte) []byte { return h264.EmulationPreventionRemove(unit) }

// Escape adds emulation prevention bytes, which keep a start code out of a unit (H.264 7.4.1).
func Escape(raw []byte) []byte {
	unit, zeros := make([]byte, 0, len(raw)+len(raw)/64+1), 0
	for _, b := range raw {
		if zeros == 2 && b <= 3 {
			unit, zeros = append(unit, 3), 0
		}
		unit = append(unit, b)
		if b == 0 {
			zeros++
		} else {
			zeros = 0
		}
	}
	if zeros > 0 {
		unit = append(unit, 3)
	}
	return unit
}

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
func SliceReader(slice []byte) *Reader { return NewReader(Unescape(slicePrefix(slice))) }

// Field is an Exp-Golomb code in a slice's header.
type Field struct{ At, Value int }

// Field reads a code that the standard limits, and notes where it is.
func (r *Reader) Field(limit int) Field {
	at := r.At
	return Field{At: at, Value: r.GolombUpTo(limit)}
}

// Aligned reports whether one value can take another's place in a slice.
// Their codes must differ by whole bytes, so that all that follows keeps its alignment, and need not be understood.
func Aligned(a, b int) bool { return (GolombWidth(a)-GolombWidth(b))%8 == 0 }

// Replace returns a slice with an aligned value in a field.
func Replace(slice []byte, field Field, value int) []byte {
	if value == field.Value {
		return slice
	}
	return replaceBits(slice, field.At, field.At+GolombWidth(field.Value), GolombWidth(value), uint64(value)+1)
}

// Insert returns a slice with one more field at a bit. Its width is a whole number of bytes.
func Insert(slice []byte, at, width int, value uint64) []byte {
	return replaceBits(slice, at, at, width, value)
}

func replaceBits(slice []byte, from, to, width int, value uint64) []byte {
	head := slicePrefix(slice)
	raw := Unescape(head)
	var w Writer
	w.Copy(Span{raw, 0, from})
	w.Bits(width, value)
	w.Copy(Span{raw, to, 8 * len(raw)})
	return append(Escape(w.Bytes()), slice[len(head):]...)
}
