package mp4

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"io"

	"caskfilm/media/mediatime"
)

// Interleave is the longest stretch of one track that is written before the other has its turn.
const Interleave = mediatime.Second / 2

// OutputTrack describes a track to write, and collects its samples.
type OutputTrack struct {
	Timescale uint32
	Entry     SampleEntry
	// Width and Height are zero for sound and for text.
	Width, Height int
	Orientation   Orientation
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
	tracks   []*OutputTrack
	dataAt   int64
	position int64
}

const largeBoxHeader = 16

// NewWriter starts a film of the given length. The first track's timescale must be able to express it.
func NewWriter(file io.WriterAt, length mediatime.Ticks, tracks ...*OutputTrack) *Writer {
	const fixed, perSample, perChunk = 4096, 24, 20
	w := &Writer{file: file, length: length, tracks: tracks}
	for _, track := range tracks {
		w.dataAt += fixed + int64(len(track.Entry)) + perSample*int64(track.Capacity) + perChunk*int64(length/Interleave+2)
	}
	w.position = w.dataAt + largeBoxHeader
	w.data = bufio.NewWriterSize(io.NewOffsetWriter(file, w.position), 1<<20)
	return w
}

// Write adds a track's next sample in decoding order. Decoding times follow from the durations.
func (w *Writer) Write(track *OutputTrack, sample Sample, data []byte) error {
	sample.Size = uint32(len(data))
	w.addSample(track, sample)
	_, err := w.data.Write(data)
	return err
}

func (w *Writer) addSample(track *OutputTrack, sample Sample) {
	sample.Offset = w.position
	track.samples = append(track.samples, sample)
	w.position += int64(sample.Size)
}

// Close writes the tables. It does not close the file.
func (w *Writer) Close() error {
	if err := w.data.Flush(); err != nil {
		return err
	}
	head, err := w.head()
	if err != nil {
		return err
	}
	_, err = w.file.WriteAt(head, 0)
	return err
}

// Head returns all that goes before the samples in a file of one track. So a file whose samples' sizes are known can go down a pipe.
func Head(length mediatime.Ticks, track OutputTrack, samples []Sample) ([]byte, error) {
	track.Capacity = len(samples)
	w := NewWriter(nil, length, &track)
	for _, sample := range samples {
		w.addSample(&track, sample)
	}
	return w.head()
}

func (w *Writer) head() ([]byte, error) {
	brands := "isomiso2mp41"
	if bytes.HasPrefix(w.tracks[0].Entry[4:], []byte("avc1")) {
		brands = "isomiso2avc1mp41"
	}
	head := append(rawBox("ftyp", []byte("isom\x00\x00\x02\x00"+brands)), w.movie()...)
	spare := int(w.dataAt) - len(head) - boxHeader
	if spare < 0 {
		return nil, errors.New("mp4: more was written than room was left for")
	}
	head = append(head, rawBox("free", make([]byte, spare))...)
	head = append(head, "\x00\x00\x00\x01mdat"...)
	return binary.BigEndian.AppendUint64(head, uint64(w.position-w.dataAt)), nil
}
