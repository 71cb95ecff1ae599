// Package still reads what a picture file says of how it is to be shown, and brings its colours to sRGB. It leaves the pixels to ffmpeg,
// whose versions differ in how much of this they report.
package still

import (
	"bytes"
	"encoding/binary"
	"io"
)

// Metadata is what a file states. Whatever is malformed or past a limit counts as unsaid.
type Metadata struct {
	// Known is false for a format that is not read here. It then has at most a profile.
	Known bool
	// Orientation is as EXIF numbers it, from 1 to 8.
	Orientation int
	// Truncated means that the file ends before its picture does.
	Truncated bool
	// Tiled means that a TIFF is stored in tiles, which ffmpeg leaves black unless they are a camera's raw samples.
	Tiled bool
	// CMYK means that the samples are inks.
	CMYK bool
	// HalvedOneWay means that a JPEG has fewer samples of some colours across than down, or the reverse, as in 4:2:2.
	HalvedOneWay bool
	// ExtraSamples means that a TIFF has alpha beside its colours, and Premultiplied that they have been multiplied by it.
	ExtraSamples, Premultiplied bool

	// These say what the samples mean. Each overrules those after it.
	cicp      *cicp
	profile   []byte
	adobeRGB  bool
	gamma     float64
	primaries *primaries

	cmyk cmykCoding
}

// cicp are those of ITU-T H.273.
type cicp struct{ primaries, transfer int }

// Limits on a file's metadata.
const (
	// MaxProfileBytes is the most that a JPEG's markers can hold. Printers' profiles, the largest, have a few megabytes.
	MaxProfileBytes = 16 << 20
	// maxParts bounds the segments, chunks or boxes that are visited.
	maxParts = 1 << 20
)

// formats are known by some bytes at an offset.
var formats = []struct {
	at        int64
	signature string
	read      func(*Metadata, file)
}{
	{at: 0, signature: "\xff\xd8\xff", read: (*Metadata).readJPEG},
	{at: 0, signature: "\x89PNG", read: (*Metadata).readPNG},
	{at: 8, signature: "WEBP", read: (*Metadata).readWebP},
	{at: 0, signature: "II*\x00", read: (*Metadata).readTIFF},
	{at: 0, signature: "MM\x00*", read: (*Metadata).readTIFF},
	{at: 4, signature: "ftyp", read: (*Metadata).readHEIF},
	{at: 0, signature: "GIF8", read: (*Metadata).readGIF},
	{at: 0, signature: "BM", read: (*Metadata).readBMP},
}

// Read reads a JPEG, PNG, WebP, TIFF, HEIF, AVIF, GIF or BMP file.
func Read(r io.ReaderAt, size int64) (meta Metadata) {
	whole := file{io.NewSectionReader(r, 0, size)}
	for _, format := range formats {
		if whole.text(format.at, int64(len(format.signature))) == format.signature {
			meta.Known = true
			format.read(&meta, whole)
			return meta
		}
	}
	meta.profile = findRawProfile(whole)
	return meta
}

// findRawProfile finds a profile that lies whole near the start of any file, as Photoshop's and JPEG 2000's do.
func findRawProfile(f file) []byte {
	const near, signatureAt = 256 << 10, 36
	start := int64(bytes.Index(f.upTo(0, near), []byte("acsp"))) - signatureAt
	return f.bytes(start, f.bigEndian(start, 4))
}

// file is some bytes that may be asked for anything.
type file struct{ *io.SectionReader }

func fileOf(data []byte) file {
	return file{io.NewSectionReader(bytes.NewReader(data), 0, int64(len(data)))}
}

func (f file) has(at, length int64) bool { return at >= 0 && length >= 0 && length <= f.Size()-at }

// bytes returns nil for what is not all there, or is larger than any metadata.
func (f file) bytes(at, length int64) []byte {
	if !f.has(at, length) || length > MaxProfileBytes {
		return nil
	}
	data := make([]byte, length)
	if n, _ := f.ReadAt(data, at); n < len(data) {
		return nil
	}
	return data
}

func (f file) upTo(at, length int64) []byte { return f.bytes(at, min(length, f.Size()-at)) }

func (f file) text(at, length int64) string { return string(f.bytes(at, length)) }

func (f file) part(at, length int64) file {
	if !f.has(at, length) {
		return fileOf(nil)
	}
	return file{io.NewSectionReader(f, at, length)}
}

func (f file) from(at int64) file { return f.part(at, f.Size()-at) }

// number reads one, two or four bytes. It is 0 past the end.
func (f file) number(at, width int64, order binary.ByteOrder) int64 {
	switch data := f.bytes(at, width); len(data) {
	case 1:
		return int64(data[0])
	case 2:
		return int64(order.Uint16(data))
	case 4:
		return int64(order.Uint32(data))
	}
	return 0
}

func (f file) bigEndian(at, width int64) int64 { return f.number(at, width, binary.BigEndian) }

func (f file) littleEndian(at, width int64) int64 { return f.number(at, width, binary.LittleEndian) }
