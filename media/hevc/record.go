package hevc

import (
	"errors"

	"caskfilm/media/nal"
)

// The record is that of ISO/IEC 14496-15, 8.3.3.1.

func (Codec) ReadRecord(record []byte) (units [][]byte, err error) {
	r := nal.NewReader(record)
	r.Skip(21*8 + 6)
	if r.Bits(2) != 3 {
		return nil, errors.New("its units do not have lengths of four bytes")
	}
	for range r.Bits(8) {
		r.Skip(8) // the type, which each unit has too
		units = append(units, r.Units(int(r.Bits(16)))...)
	}
	return units, r.Err
}

// buildRecord lists arrays of units, each of one type.
func buildRecord(common requirements, shape nal.Format, arrays ...[][]byte) []byte {
	const complete = 0x80
	var w nal.Writer
	w.Bits(8, 1) // the version
	common.writeProfile(&w, 1)
	w.Bits(24, 0xf000fc) // nothing is promised of segments or parallel decoding
	w.Bits(8, 0xfc|uint64(shape.Chroma))
	w.Bits(8, 0xf8|uint64(shape.Depth-8))
	w.Bits(8, 0xf8|uint64(shape.Depth-8))
	w.Bits(18, 0) // nor of the rate
	w.Bits(3, uint64(common.subLayers))
	w.Flag(common.subLayers == 1)
	w.Bits(2, 3) // lengths of four bytes
	w.Bits(8, uint64(len(arrays)))
	for _, units := range arrays {
		w.Bits(8, complete|uint64(typeOf(units[0])))
		w.Bits(16, uint64(len(units)))
		w.Units(units)
	}
	return w.Bytes()
}
