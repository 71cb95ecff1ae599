package mp4

import (
	"encoding/binary"
	"image"
	"slices"

	boxes "github.com/abema/go-mp4"
)

// SampleEntry is the whole box that describes a track's samples.
type SampleEntry []byte

const boxHeader, visualFields = 8, 78

// Child returns the contents of a box inside the entry of a picture track, or nil if it has none of that type.
func (e SampleEntry) Child(kind string) []byte {
	rest := e[min(boxHeader+visualFields, len(e)):]
	for len(rest) >= boxHeader {
		size := int(binary.BigEndian.Uint32(rest))
		if size < boxHeader || size > len(rest) {
			break
		}
		if string(rest[4:boxHeader]) == kind {
			return rest[boxHeader:size]
		}
		rest = rest[size:]
	}
	return nil
}

// Box is one that goes into an entry.
type Box struct {
	Type     string
	Contents []byte
}

// ColourBox states colour by the codes of ITU-T H.273.
func ColourBox(primaries, transfer, matrix uint8, fullRange bool) Box {
	contents := append([]byte("nclx"), 0, primaries, 0, transfer, 0, matrix, 0)
	if fullRange {
		contents[len(contents)-1] = 0x80
	}
	return Box{Type: "colr", Contents: contents}
}

// VideoEntry describes pictures with square pixels.
func VideoEntry(kind string, size image.Point, children ...Box) SampleEntry {
	const dpi72 = 72 << 16
	var inside [][]byte
	for _, child := range children {
		inside = append(inside, rawBox(child.Type, child.Contents))
	}
	return box(&boxes.VisualSampleEntry{
		SampleEntry: boxes.SampleEntry{AnyTypeBox: boxes.AnyTypeBox{Type: boxes.StrToBoxType(kind)}, DataReferenceIndex: 1},
		Width:       uint16(size.X), Height: uint16(size.Y), Horizresolution: dpi72, Vertresolution: dpi72,
		FrameCount: 1, Depth: 24, PreDefined3: -1,
	}, slices.Concat(inside...), wordBox("pasp", []uint32{1, 1}))
}

// AACEntry describes stereo AAC-LC at 48 kHz (ISO/IEC 14496-1, 7.2.6, and 14496-3, 1.6.2.1).
func AACEntry() SampleEntry {
	const streamTag, decoderTag, codecTag, syncTag = 3, 4, 5, 6
	const mpeg4Audio, audioStream, predefinedForMP4 = 0x40, 0x15, 2
	descriptor := func(tag byte, parts ...[]byte) []byte {
		contents := slices.Concat(parts...)
		return append([]byte{tag, byte(len(contents))}, contents...)
	}
	lowComplexity48kStereo, bufferAndBitRates := []byte{0x11, 0x90}, make([]byte, 11)
	decoder := descriptor(decoderTag, []byte{mpeg4Audio, audioStream}, bufferAndBitRates, descriptor(codecTag, lowComplexity48kStereo))
	idAndFlags, versionAndFlags := make([]byte, 3), make([]byte, 4)
	stream := descriptor(streamTag, idAndFlags, decoder, descriptor(syncTag, []byte{predefinedForMP4}))
	return box(&boxes.AudioSampleEntry{
		SampleEntry:  boxes.SampleEntry{AnyTypeBox: boxes.AnyTypeBox{Type: boxes.BoxTypeMp4a()}, DataReferenceIndex: 1},
		ChannelCount: 2, SampleSize: 16, SampleRate: 48000 << 16,
	}, rawBox("esds", slices.Concat(versionAndFlags, stream)))
}
