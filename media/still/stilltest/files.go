package stilltest

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"hash/crc32"
	"image"
	"maps"
	"math/bits"
	"slices"
)

// EXIF states an orientation.
func EXIF(orientation int) []byte {
	return Pack("MM\x00*", uint32(8), []uint16{1, 274, 3}, uint32(1), uint16(orientation), make([]byte, 6))
}

// Segment is one of a JPEG's.
func Segment(marker byte, parts ...any) []byte {
	data := Pack(parts...)
	return Pack([]byte{0xff, marker}, uint16(len(data)+2), data)
}

// ProfileSegments divide a profile into many, and list the last first.
func ProfileSegments(profile []byte) (segments []byte) {
	parts := slices.Collect(slices.Chunk(profile, 100))
	for i, part := range slices.Backward(parts) {
		segments = append(segments, Segment(0xe2, "ICC_PROFILE\x00", byte(i+1), byte(len(parts)), part)...)
	}
	return segments
}

// InJPEG puts segments into a file.
func InJPEG(file, segments []byte) []byte { return slices.Concat(file[:2], segments, file[2:]) }

// Chunk is one of a PNG's.
func Chunk(kind string, parts ...any) []byte {
	data := Pack(kind, Pack(parts...))
	return Pack(uint32(len(data)-4), data, crc32.ChecksumIEEE(data))
}

// ProfileChunk compresses a profile.
func ProfileChunk(profile []byte) []byte {
	var compressed bytes.Buffer
	w := zlib.NewWriter(&compressed)
	w.Write(profile)
	w.Close()
	return Chunk("iCCP", "name\x00\x00", compressed.Bytes())
}

// InPNG puts chunks after a file's header.
func InPNG(file []byte, chunks ...[]byte) []byte {
	const header = 33
	return slices.Concat(file[:header], slices.Concat(chunks...), file[header:])
}

// InWebP gives a simple file of a size a profile and EXIF.
func InWebP(file []byte, size image.Point, profile, exif []byte) []byte {
	const hasProfile, hasEXIF = 0x20, 0x08
	little := func(n int) []byte { return binary.LittleEndian.AppendUint32(nil, uint32(n)) }
	chunk := func(kind string, data []byte) []byte {
		return Pack(kind, little(len(data)), data, make([]byte, len(data)%2))
	}
	features := chunk("VP8X", slices.Concat(little(hasProfile|hasEXIF), little(size.X - 1)[:3], little(size.Y - 1)[:3]))
	return chunk("RIFF", Pack("WEBP", features, chunk("ICCP", profile), file[12:], chunk("EXIF", exif)))
}

// Tags of a TIFF.
const Photometric, Orientation, ExtraSamples = 262, 274, 338

// TIFF is an uncompressed picture of 8-bit samples. It is RGB unless the tags say otherwise.
func TIFF(size image.Point, samples []byte, profile []byte, more map[uint16]int) []byte {
	const header, profileTag = 8, 34675
	tags := map[uint16]int{
		256: size.X, 257: size.Y, 258: 8, 259: 1, Photometric: 2,
		273: header, 277: len(samples) / size.X / size.Y, 278: size.Y, 279: len(samples),
	}
	if maps.Copy(tags, more); profile != nil {
		tags[profileTag] = header + len(samples)
	}
	file := Pack("MM\x00*", uint32(header+len(samples)+len(profile)), samples, profile, uint16(len(tags)))
	for _, tag := range slices.Sorted(maps.Keys(tags)) {
		kind, count := uint16(4), uint32(1)
		if tag == profileTag {
			kind, count = 7, uint32(len(profile))
		}
		file = append(file, Pack(tag, kind, count, uint32(tags[tag]))...)
	}
	return append(file, 0, 0, 0, 0)
}

// CMYKJPEG is a picture of flat blocks of 8 by 8, whose inks a function gives. They are stored inverted, as Adobe's are.
func CMYKJPEG(size image.Point, inks func(x, y int) [4]byte) []byte {
	var coded []byte
	var pending, held int
	write := func(value, width int) {
		for pending, held = pending<<width|value&(1<<width-1), held+width; held >= 8; held -= 8 {
			if coded = append(coded, byte(pending>>(held-8))); coded[len(coded)-1] == 0xff {
				coded = append(coded, 0)
			}
		}
	}
	var previous [4]int
	for y := 0; y < size.Y; y += 8 {
		for x := 0; x < size.X; x += 8 {
			for c, ink := range inks(x, y) {
				step := 127 - int(ink) - previous[c]
				width := bits.Len(uint(max(step, -step)))
				previous[c] += step
				write(width, 4)
				write(step+min(max(step, -1), 0), width)
				write(0, 1) // the block's end
			}
		}
	}
	write(-1, 7)
	return Pack("\xff\xd8", Segment(0xee, "Adobe", []byte{0, 100, 0, 0, 0, 0, 0}), Segment(0xdb, byte(0), bytes.Repeat([]byte{8}, 64)),
		Segment(0xc0, byte(8), uint16(size.Y), uint16(size.X), "\x04C\x11\x00M\x11\x00Y\x11\x00K\x11\x00"),
		Segment(0xc4, byte(0), [16]byte{3: 12}, []byte{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11}),
		Segment(0xc4, byte(0x10), [16]byte{1}, byte(0)),
		Segment(0xda, "\x04C\x00M\x00Y\x00K\x00\x00\x3f\x00"), coded, "\xff\xd9")
}

// Box is one of an MP4's or a HEIF's.
func Box(kind string, parts ...any) []byte {
	data := Pack(parts...)
	return Pack(uint32(len(data)+8), kind, data)
}
