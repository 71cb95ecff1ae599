package stilltest

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/color"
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
const Photometric, Orientation, TileWidth, TileHeight, ExtraSamples = 262, 274, 322, 323, 338

// TIFF is an uncompressed picture of 8-bit samples. It is RGB, in one strip, unless the tags say otherwise or make it one tile.
func TIFF(size image.Point, samples []byte, profile []byte, more map[uint16]int) []byte {
	const header, profileTag = 8, 34675
	tags := map[uint16]int{
		256: size.X, 257: size.Y, 258: 8, 259: 1, Photometric: 2,
		273: header, 277: len(samples) / size.X / size.Y, 278: size.Y, 279: len(samples),
	}
	maps.Copy(tags, more)
	if profile != nil {
		tags[profileTag] = header + len(samples)
	}
	if tags[TileWidth] != 0 {
		tags[324], tags[325] = tags[273], tags[279]
		maps.DeleteFunc(tags, func(tag uint16, _ int) bool { return tag == 273 || tag == 278 || tag == 279 })
	}
	file := Pack("MM\x00*", uint32(header+len(samples)+len(profile)), samples, profile, uint16(len(tags)))
	for _, tag := range slices.Sorted(maps.Keys(tags)) {
		kind, count := uint16(4), uint32(1)
		if tag == profileTag {
			kind, count = 7, uint32(len(profile))
		} else if tag == 258 && tags[277] == 3 {
			kind, count, tags[tag] = 1, 3, 0x08080800 // a byte for each sample
		}
		file = append(file, Pack(tag, kind, count, uint32(tags[tag]))...)
	}
	return append(file, 0, 0, 0, 0)
}

// Inking is how a CMYK JPEG is stored.
type Inking struct {
	// YCCK stores the first three inks as luma and chroma.
	YCCK bool
	// Blocks says how many each ink has along the side of a coded unit: 1 or 2.
	Blocks [4]int
}

// CMYKJPEG is a picture of flat coded units, whose inks a function gives. They are stored inverted, as Adobe's are.
func CMYKJPEG(size image.Point, how Inking, inks func(x, y int) [4]byte) []byte {
	var coded []byte
	var pending, held int
	write := func(value, width int) {
		for pending, held = pending<<width|value&(1<<width-1), held+width; held >= 8; held -= 8 {
			coded = append(coded, byte(pending>>(held-8)))
			if coded[len(coded)-1] == 0xff {
				coded = append(coded, 0)
			}
		}
	}
	var previous [4]int
	side := 8 * slices.Max(how.Blocks[:])
	for y := 0; y < size.Y; y += side {
		for x := 0; x < size.X; x += side {
			ink := inks(x, y)
			stored := [4]byte{^ink[0], ^ink[1], ^ink[2], ^ink[3]}
			if how.YCCK {
				stored[0], stored[1], stored[2] = color.RGBToYCbCr(ink[0], ink[1], ink[2])
			}
			for c, sample := range stored {
				for range how.Blocks[c] * how.Blocks[c] {
					step := int(sample) - 128 - previous[c]
					width := bits.Len(uint(max(step, -step)))
					previous[c] += step
					write(width, 4)
					write(step+min(max(step, -1), 0), width)
					write(0, 1) // the block's end
				}
			}
		}
	}
	write(-1, 7)
	var components []byte
	for c, blocks := range how.Blocks {
		components = append(components, "CMYK"[c], byte(0x11*blocks), 0)
	}
	transform := map[bool]byte{true: 2}[how.YCCK]
	return Pack("\xff\xd8", Segment(0xee, "Adobe", []byte{0, 100, 0, 0, 0, 0, transform}),
		Segment(0xdb, byte(0), bytes.Repeat([]byte{8}, 64)), Segment(0xc0, byte(8), uint16(size.Y), uint16(size.X), byte(4), components),
		Segment(0xc4, byte(0), [16]byte{3: 12}, []byte{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11}),
		Segment(0xc4, byte(0x10), [16]byte{1}, byte(0)),
		Segment(0xda, "\x04C\x00M\x00Y\x00K\x00\x00\x3f\x00"), coded, "\xff\xd9")
}

// Box is one of an MP4's or a HEIF's.
func Box(kind string, parts ...any) []byte {
	data := Pack(parts...)
	return Pack(uint32(len(data)+8), kind, data)
}
