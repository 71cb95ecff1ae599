// Package matroska reads what a Matroska or WebM file says of its tracks' shapes (RFC 9559), which older ffmpeg passes over.
package matroska

import (
	"image"
	"io"
	"iter"
	"math/bits"
)

// Track is one of a file's tracks. Only one with pictures has a size.
type Track struct {
	Stored image.Point
	// Crop is what the crop leaves of the stored picture, and Display the shape that it is shown in, if that is stated.
	Crop    image.Rectangle
	Display image.Point
}

// The ids of elements.
const (
	headerID, segmentID, tracksID, entryID, videoID    = 0x1a45dfa3, 0x18538067, 0x1654ae6b, 0xae, 0xe0
	widthID, heightID, displayWidthID, displayHeightID = 0xb0, 0xba, 0x54b0, 0x54ba
	cropBottomID, cropTopID, cropLeftID, cropRightID   = 0x54aa, 0x54bb, 0x54cc, 0x54dd
)

// Limits on a file. Its list of tracks may have been moved behind a day's clusters.
const (
	MaxTracks   = 128
	maxElements = 1 << 20
)

// Tracks lists them in order. It returns none for a file of another kind, and stops at what is damaged.
func Tracks(file io.ReaderAt, size int64) (tracks []Track) {
	whole := io.NewSectionReader(file, 0, size)
	if id, _ := readVarint(whole, 0); id != headerID {
		return nil
	}
	for id, entry := range elements(firstElement(firstElement(whole, segmentID), tracksID)) {
		if id == entryID && len(tracks) < MaxTracks {
			tracks = append(tracks, readVideo(firstElement(entry, videoID)))
		}
	}
	return tracks
}

func readVideo(video *io.SectionReader) Track {
	values := map[uint64]int{}
	for id, contents := range elements(video) {
		var data [8]byte
		n, _ := contents.ReadAt(data[:], 0)
		values[id] = int(min(bigEndian(data[:n]), 1<<30))
	}
	stored := image.Pt(values[widthID], values[heightID])
	near, far := image.Pt(values[cropLeftID], values[cropTopID]), image.Pt(values[cropRightID], values[cropBottomID])
	return Track{
		Stored:  stored,
		Crop:    image.Rectangle{Min: near, Max: stored.Sub(far)},
		Display: image.Pt(values[displayWidthID], values[displayHeightID]),
	}
}

// firstElement returns the contents of the first element with an id, which are empty if there is none.
func firstElement(parent *io.SectionReader, wanted uint64) *io.SectionReader {
	for id, contents := range elements(parent) {
		if id == wanted {
			return contents
		}
	}
	return io.NewSectionReader(parent, 0, 0)
}

// elements gives one of unknown length, as a live recording has, all the rest of its parent.
func elements(parent *io.SectionReader) iter.Seq2[uint64, *io.SectionReader] {
	return func(yield func(uint64, *io.SectionReader) bool) {
		at := int64(0)
		for range maxElements {
			id, idWidth := readVarint(parent, at)
			length, width := readVarint(parent, at+idWidth)
			if idWidth == 0 || width == 0 {
				return
			}
			at += idWidth + width
			marker, rest := uint64(1)<<(7*width), parent.Size()-at
			size := min(int64(length-marker), rest)
			if length == 2*marker-1 {
				size = rest
			}
			if !yield(id, io.NewSectionReader(parent, at, size)) {
				return
			}
			at += size
		}
	}
}

// readVarint reads one whose leading zeros give its width. It keeps the marker bit after them. The width is 0 if there is no number.
func readVarint(from io.ReaderAt, at int64) (value uint64, width int64) {
	var data [8]byte
	n, _ := from.ReadAt(data[:], at)
	if width := bits.LeadingZeros8(data[0]) + 1; width <= n {
		return bigEndian(data[:width]), int64(width)
	}
	return 0, 0
}

func bigEndian(data []byte) (value uint64) {
	for _, b := range data {
		value = value<<8 | uint64(b)
	}
	return value
}
