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

// HasHole reports whether a unit has three zeros in a row, which no encoder may write (H.264 7.4.1) and a lost sector leaves.
// Zeros at its end or before a start code are only padding that a muxer has kept.
func HasHole(unit []byte) bool {
	for {
		_, rest, found := bytes.Cut(unit, []byte{0, 0, 0})
		unit = bytes.TrimLeft(rest, "\x00")
		if !found || len(unit) == 0 {
			return false
		}
		if unit[0] != 1 {
			return true
		}
	}
}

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

// unescape takes out the bytes that escape puts in.
func unescape(unit []byte) []byte { return h264.EmulationPreventionRemove(unit) }

// escape adds emulation prevention bytes, which keep a start code out of a unit (H.264 7.4.1).
func escape(raw []byte) []byte {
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
