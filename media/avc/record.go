package avc

import (
	"errors"

	"caskfilm/media/nal"
)

// The record is that of ISO/IEC 14496-15, 5.3.3.1.

func (Codec) ReadRecord(record []byte) (units [][]byte, err error) {
	r := nal.NewReader(record)
	r.Skip(38)
	if r.Bits(2) != 3 {
		return nil, errors.New("its units do not have lengths of four bytes")
	}
	r.Skip(3)
	units = r.Units(int(r.Bits(5)))
	units = append(units, r.Units(int(r.Bits(8)))...)
	return units, r.Err
}

func buildRecord(common requirements, shape nal.Format, sequences, pictures [][]byte) []byte {
	var w nal.Writer
	w.Bits(8, 1) // the version
	w.Bits(8, uint64(common.profile))
	w.Bits(8, 0)
	w.Bits(8, uint64(common.level))
	w.Bits(8, 0xff) // lengths of four bytes
	w.Bits(8, 0xe0|uint64(len(sequences)))
	w.Units(sequences)
	w.Bits(8, uint64(len(pictures)))
	w.Units(pictures)
	w.Bits(8, 0xfc|uint64(shape.Chroma))
	w.Bits(8, 0xf8|uint64(shape.Depth-8))
	w.Bits(8, 0xf8|uint64(shape.Depth-8))
	w.Bits(8, 0) // no extensions
	return w.Bytes()
}
