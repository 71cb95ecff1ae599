package mp4

import (
	"bufio"
	"encoding/binary"
	"errors"
	"io"

	boxes "github.com/abema/go-mp4"

	"caskfilm/media/mediatime"
)

// Interleave is the longest stretch of one track that is written before the other has its turn.
const Interleave = mediatime.Second / 2

// Output describes a track to write, and collects its samples.
type Output struct {
	Timescale uint32
	// Entry is the box that describes the samples. It may be set at any time before Close.
	Entry []byte
	// Width and Height are zero for sound and for text.
	Width, Height int
	Text          bool
	// Chapters makes a text track the names of the film's chapters.
	Chapters bool
	// Language is a three-letter code, or empty.
	Language string
	// Priming is how much of the start is decoded but not played.
	Priming int64
	// Capacity is the most samples that will be written.
	Capacity int

	samples []Sample
}

// Writer writes a fast-start file in one pass. It leaves room for the tables, and fills it in at the end.
type Writer struct {
	file     io.WriterAt
	data     *bufio.Writer
	length   mediatime.Ticks
	tracks   []*Output
	dataAt   int64
	position int64
}

const wideHeader = 16

// NewWriter starts a film of the given length. The first track's timescale must be able to express it.
func NewWriter(file io.WriterAt, length mediatime.Ticks, tracks ...*Output) *Writer {
	const fixed, perSample, perChunk = 4096, 16, 20
	w := &Writer{file: file, length: length, tracks: tracks}
	for _, track := range tracks {
		w.dataAt += fixed + perSample*int64(track.Capacity) + perChunk*int64(length/Interleave+2)
	}
	w.position = w.dataAt + wideHeader
	w.data = bufio.NewWriterSize(io.NewOffsetWriter(file, w.position), 1<<20)
	return w
}

// Write adds a track's next sample in decoding order. Decoding times follow from the durations.
func (w *Writer) Write(track *Output, sample Sample, data []byte) error {
	sample.Offset, sample.Size = w.position, uint32(len(data))
	track.samples = append(track.samples, sample)
	w.position += int64(len(data))
	_, err := w.data.Write(data)
	return err
}

// Close writes the tables. It does not close the file.
func (w *Writer) Close() error {
	if err := w.data.Flush(); err != nil {
		return err
	}
	brands := []boxes.CompatibleBrandElem{}
	for _, brand := range []string{"isom", "iso2", "avc1", "mp41"} {
		brands = append(brands, boxes.CompatibleBrandElem{CompatibleBrand: [4]byte([]byte(brand))})
	}
	head := append(box(&boxes.Ftyp{MajorBrand: brands[0].CompatibleBrand, MinorVersion: 512, CompatibleBrands: brands}), w.movie()...)
	spare := int(w.dataAt) - len(head) - 8
	if spare < 0 {
		return errors.New("mp4: more was written than room was left for")
	}
	head = append(head, rawBox("free", make([]byte, spare))...)
	head = append(head, "\x00\x00\x00\x01mdat"...)
	head = binary.BigEndian.AppendUint64(head, uint64(w.position-w.dataAt))
	_, err := w.file.WriteAt(head, 0)
	return err
}
