package avc

import (
	"errors"
	mathbits "math/bits"

	"github.com/bluenviron/mediacommon/v2/pkg/bits"
	"github.com/bluenviron/mediacommon/v2/pkg/codecs/h264"
)

// sliceHeader is the start of a slice of a progressive picture (H.264 7.3.3).
type sliceHeader struct {
	idrID uint32
	// idrFrom and idrTo are the bits that hold idrID.
	idrFrom, idrTo int
}

func (s *Stream) sliceHeader(unit []byte) (header sliceHeader, err error) {
	fields := newFields(unit)
	fields.golomb() // first_mb_in_slice
	fields.golomb() // slice_type
	sps := s.pictures[fields.golomb()]
	if sps != nil && typeOf(unit) == h264.NALUTypeIDR {
		fields.bit += int(sps.Log2MaxFrameNumMinus4) + 4
		header.idrFrom = fields.bit
		header.idrID = fields.golomb()
		header.idrTo = fields.bit
	}
	if fields.err != nil || sps == nil {
		return header, errors.New("a frame is damaged, or refers to a parameter set that is not there")
	}
	return header, nil
}

// Following returns the picture, fit to come straight after another.
//
// Two IDR pictures in a row must have different ids (H.264 7.4.3), or a decoder may take them
// for one picture. That happens after a one-frame piece, whose encoder knew nothing of the next.
func (p Picture) Following(previous Picture) Picture {
	if !p.IDR || !previous.IDR || p.idrID != previous.idrID {
		return p
	}
	// Four more or fewer bits of value make the code a whole byte longer or shorter, so the rest of the slice keeps its alignment.
	code := p.idrID + 1
	if code < 1<<12 {
		code <<= 4
	} else {
		code >>= 4
	}
	renumbered := Picture{IDR: true, stream: p.stream, idrID: code - 1}
	for _, unit := range p.units {
		if typeOf(unit) == h264.NALUTypeIDR {
			header, _ := p.stream.sliceHeader(unit) // Read has checked it
			unit = escape(replaceBits(h264.EmulationPreventionRemove(unit), header.idrFrom, header.idrTo, code))
		}
		renumbered.units = append(renumbered.units, unit)
	}
	return renumbered
}

// replaceBits puts an Exp-Golomb code in the place of another whose length is the same but for whole bytes.
func replaceBits(data []byte, from, to int, code uint32) []byte {
	width, rest := 2*mathbits.Len32(code)-1, (8-to%8)%8
	head := make([]byte, (from+width+rest)/8)
	read, written := 0, 0
	for range from {
		bits.WriteFlagUnsafe(head, &written, bits.ReadFlagUnsafe(data, &read))
	}
	bits.WriteBitsUnsafe(head, &written, uint64(code), width)
	for read = to; read < to+rest; {
		bits.WriteFlagUnsafe(head, &written, bits.ReadFlagUnsafe(data, &read))
	}
	return append(head, data[read/8:]...)
}

// escape keeps a NAL unit from containing a start code (H.264 7.4.1).
func escape(raw []byte) []byte {
	unit, zeros := make([]byte, 0, len(raw)+len(raw)/64+1), 0
	for _, b := range raw {
		if zeros == 2 && b <= 3 {
			unit, zeros = append(unit, 3), 0
		}
		if unit = append(unit, b); b == 0 {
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
