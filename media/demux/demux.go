// Package demux reads the units of an H.264 or H.265 frame from the place in a file where its index, or ffprobe, says that it is.
package demux

import (
	"errors"
	"fmt"
	"io"
	"math/bits"

	"caskfilm/media/nal"
)

// Container is a kind of file, by the name of ffmpeg's demuxer.
type Container string

const (
	// MP4 is also QuickTime, and may be fragmented.
	MP4             Container = "mov"
	Matroska        Container = "matroska"
	TransportStream Container = "mpegts"
)

// Containers lists those that can be read.
var Containers = []Container{MP4, Matroska, TransportStream}

// MaxFrameBytes is the largest frame that is read.
const MaxFrameBytes = 256 << 20

// ErrDamaged is for a frame that has surely lost some of its bytes, and is not only stored in a way that cannot be read here.
var ErrDamaged = errors.New("its data is damaged")

// Reader reads frames. What it returns is good until its next call.
type Reader struct {
	File      io.ReaderAt
	Container Container

	frame, packets []byte
	// layout is that of a transport stream's packets, once it is known.
	layout packetLayout
}

// Units returns all of a frame.
func (r *Reader) Units(offset int64, size int) ([][]byte, error) {
	data, err := r.Bytes(offset, size)
	if err != nil {
		return nil, err
	}
	return r.split(data)
}

// CheckedUnits is Units for a frame that may be damaged. It finds what can be without decoding.
func (r *Reader) CheckedUnits(codec nal.Codec, offset int64, size int) ([][]byte, error) {
	units, err := r.Units(offset, size)
	for _, unit := range units {
		if err == nil && codec.Kind(unit) == nal.Slice && nal.HasHole(unit) {
			return nil, fmt.Errorf("a frame cannot be read: %w", ErrDamaged)
		}
	}
	return units, err
}

// LeadingUnits returns a frame's units as far as its first slice, which may be cut short.
func (r *Reader) LeadingUnits(codec nal.Codec, offset int64, size int) ([][]byte, error) {
	const usuallyEnough, sliceHeader = 4096, 96
	for _, length := range []int{min(size, usuallyEnough), size} {
		data, err := r.Bytes(offset, length)
		if err != nil {
			return nil, err
		}
		units, err := r.split(data)
		if err != nil && length == size {
			return nil, err
		}
		for i, unit := range units {
			if codec.Kind(unit) == nal.Slice && (length == size || len(unit) >= sliceHeader) {
				return units[:i+1], nil
			}
		}
	}
	return nil, nal.ErrNoPicture
}

func (r *Reader) split(data []byte) ([][]byte, error) {
	if r.Container == TransportStream {
		return nal.SplitAnnexB(data)
	}
	return nal.Split(data)
}

// Bytes returns the start of a frame as it is stored.
func (r *Reader) Bytes(offset int64, length int) (_ []byte, err error) {
	if offset < 0 || length < 0 || length > MaxFrameBytes {
		return nil, errors.New("a frame has no known place in the file, or is too large")
	}
	if cap(r.frame) < length {
		r.frame = make([]byte, length)
	}
	frame := r.frame[:length]
	switch r.Container {
	case Matroska:
		err = r.readBlock(frame, offset)
	case TransportStream:
		err = r.readPES(frame, offset)
	default:
		err = readFull(r.File, frame, offset)
	}
	if err != nil {
		return nil, fmt.Errorf("a frame cannot be read: %w", err)
	}
	return frame, nil
}

func readFull(file io.ReaderAt, into []byte, offset int64) error {
	_, err := io.ReadFull(io.NewSectionReader(file, offset, int64(len(into))), into)
	return err
}

// readBlock passes over the header of a Matroska block: a track number of one to eight bytes, a time of two, and flags (RFC 9559, 10.1).
func (r *Reader) readBlock(frame []byte, offset int64) error {
	const lacing = 0x06
	var header [12]byte
	if n, err := r.File.ReadAt(header[:], offset); n == 0 {
		return err
	}
	length := bits.LeadingZeros8(header[0]) + 1 + 3
	if header[length-1]&lacing != 0 {
		return errors.New("several frames share a block")
	}
	return readFull(r.File, frame, offset+int64(length))
}
