package avc

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"

	"github.com/bluenviron/mediacommon/v2/pkg/codecs/h264"
)

// Picture is the NAL units of one frame.
type Picture struct {
	units [][]byte
	// IDR means that nothing before this picture is needed to decode it or any after it.
	IDR bool

	stream *Stream
	idrID  uint32
}

const lengthSize = 4

func typeOf(unit []byte) h264.NALUType { return h264.NALUType(unit[0] & 0x1f) }

// Split breaks an MP4 sample into its NAL units.
func Split(sample []byte) ([][]byte, error) {
	var units [][]byte
	for len(sample) > 0 {
		if len(sample) <= lengthSize {
			return nil, errors.New("a frame has stray bytes at its end")
		}
		size := int(binary.BigEndian.Uint32(sample))
		if sample = sample[lengthSize:]; size == 0 || size > len(sample) {
			return nil, errors.New("a frame's data is damaged")
		}
		units, sample = append(units, sample[:size]), sample[size:]
	}
	return units, nil
}

// Read checks an MP4 sample and keeps only what a decoder needs. The rest can hold a place, a device or a name.
func (s *Stream) Read(sample []byte) (Picture, error) {
	units, err := Split(sample)
	if err != nil {
		return Picture{}, err
	}
	picture, slices := Picture{stream: s}, 0
	for _, unit := range units {
		switch kind := typeOf(unit); kind {
		case h264.NALUTypeIDR, h264.NALUTypeNonIDR:
			header, err := s.sliceHeader(unit)
			if err != nil {
				return Picture{}, err
			}
			picture.units, picture.IDR, picture.idrID = append(picture.units, unit), kind == h264.NALUTypeIDR, header.idrID
			slices++
		case h264.NALUTypeSPS, h264.NALUTypePPS:
			if !holds(s.SPS, unit) && !holds(s.PPS, unit) {
				return Picture{}, errors.New("its parameter sets change along the way")
			}
		case h264.NALUTypeSEI:
			if kept := timingMessages(unit); kept != nil {
				picture.units = append(picture.units, kept)
			}
		}
	}
	if slices == 0 {
		return Picture{}, errors.New("a frame holds no picture")
	}
	return picture, nil
}

// AppendTo adds the picture to a buffer as an MP4 sample.
func (p Picture) AppendTo(sample []byte) []byte {
	for _, unit := range p.units {
		sample = append(binary.BigEndian.AppendUint32(sample, uint32(len(unit))), unit...)
	}
	return sample
}

// AppendAnnexB adds NAL units to a raw stream.
func AppendAnnexB(stream []byte, units [][]byte) []byte {
	for _, unit := range units {
		stream = append(append(stream, 0, 0, 0, 1), unit...)
	}
	return stream
}

// IsIDR reports whether the sample at a place in a file is an IDR picture. A container's
// key frame flag is not enough: in an open GOP, later frames refer to earlier ones across it.
func IsIDR(file io.ReaderAt, offset int64, size uint32) (bool, error) {
	var head [lengthSize + 1]byte
	for end := offset + int64(size); offset+lengthSize < end; offset += lengthSize + int64(binary.BigEndian.Uint32(head[:])) {
		if _, err := file.ReadAt(head[:], offset); err != nil {
			return false, fmt.Errorf("a frame cannot be read: %w", err)
		}
		if kind := typeOf(head[lengthSize:]); kind <= h264.NALUTypeIDR {
			return kind == h264.NALUTypeIDR, nil
		}
	}
	return false, nil
}
