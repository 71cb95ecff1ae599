package still

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"io"
	"slices"
)

// Markers of ITU-T T.81, table B.1.
const (
	firstFrame, lastExtendedFrame = 0xc0, 0xc2
	firstRestart, startOfImage    = 0xd0, 0xd8
	endOfImage, startOfScan       = 0xd9, 0xda
	exifSegment, profileSegment   = 0xe1, 0xe2
	adobeSegment                  = 0xee
)

// readJPEG reads as far as the end of the first picture. What follows may be a gain map, or a motion photo's film.
func (meta *Metadata) readJPEG(f file) {
	var parts [256][]byte // a profile's, by their numbers (ICC.1, B.4)
	defer func() { meta.profile = slices.Concat(parts[:]...) }()
	meta.cmyk.patches = map[int64][]byte{}
	in := bufio.NewReaderSize(f, 64<<10)
	for range maxParts {
		marker, segment, err := nextSegment(in)
		meta.Truncated = err != nil
		if meta.Truncated || marker == endOfImage {
			return
		}
		read, _ := f.Seek(0, io.SeekCurrent)
		meta.cmyk.noteSegment(marker, segment, read-int64(in.Buffered()+len(segment)))
		switch {
		case marker == exifSegment && bytes.HasPrefix(segment, []byte(exifHeader)):
			meta.readEXIF(segment)
		case marker == profileSegment:
			if part, ok := bytes.CutPrefix(segment, []byte("ICC_PROFILE\x00")); ok && len(part) > 2 && parts[part[0]] == nil {
				parts[part[0]] = part[2:]
			}
		case marker >= firstFrame && marker <= lastExtendedFrame:
			const componentsAt, samplingAt = 5, 7
			meta.CMYK = fileOf(segment).bigEndian(componentsAt, 1) == 4
			sampling := fileOf(segment).bigEndian(samplingAt, 1)
			meta.HalvedOneWay = sampling>>4 != sampling&0xf
		}
	}
}

// noteSegment finds the two things that make ffmpeg mix a JPEG's inks: Adobe's colour transform, and components named C, M, Y and K.
func (c *cmykCoding) noteSegment(marker byte, segment []byte, at int64) {
	const transformAt, untransformed, asYCbCr = 11, 0, 1
	renameBlack := func(first, step, count int) {
		for i := first; i < min(first+step*count, len(segment)); i += step {
			if segment[i] == 'K' {
				c.patches[at+int64(i)] = []byte{'k'}
			}
		}
	}
	switch {
	case marker == adobeSegment && bytes.HasPrefix(segment, []byte("Adobe")) && len(segment) > transformAt:
		c.patches[at+transformAt] = []byte{asYCbCr}
		c.inverted = true
		c.ycck = segment[transformAt] != untransformed
	case marker >= firstFrame && marker <= lastExtendedFrame:
		renameBlack(6, 3, 4)
	case marker == startOfScan && len(segment) > 0:
		renameBlack(1, 2, int(segment[0]))
	}
}

// nextSegment passes over coded data, and the markers inside it.
func nextSegment(in *bufio.Reader) (marker byte, segment []byte, err error) {
	for marker < firstFrame || marker == 0xff || (marker >= firstRestart && marker <= startOfImage) {
		if marker != 0xff { // which may be repeated before a marker
			for err = bufio.ErrBufferFull; err == bufio.ErrBufferFull; {
				_, err = in.ReadSlice(0xff)
			}
		}
		if marker, err = in.ReadByte(); err != nil {
			return 0, nil, err
		}
	}
	if marker == endOfImage {
		return marker, nil, nil
	}
	var length uint16
	if err := binary.Read(in, binary.BigEndian, &length); err != nil {
		return 0, nil, err
	}
	segment = make([]byte, max(length, 2)-2)
	_, err = io.ReadFull(in, segment)
	return marker, segment, err
}
