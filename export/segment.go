package export

import (
	"bufio"
	"encoding/gob"
	"errors"
	"io"
	"reflect"

	"caskfilm/internal/cache"
	"caskfilm/library/decode"
	"caskfilm/media/mp4"
)

// segment describes a piece's encoded frames. In its cache entry they follow it, end to end.
type segment struct {
	Entry  mp4.SampleEntry
	Frames []segmentFrame
	// Damaged are its sources that could not be wholly decoded.
	Damaged []decode.SourceID
}

// segmentFrame is one of them, in decoding order.
type segmentFrame struct {
	Size int
	// Late is how many places later the frame is shown than it is stored. It can be negative.
	Late int
	Key  bool
}

// segmentOf returns the segment that some samples make, if they start with a key frame and are also shown together.
func segmentOf(entry mp4.SampleEntry, samples []mp4.Sample, ranks []int, first int) (s segment, ok bool) {
	s.Entry = entry
	for i, sample := range samples {
		shown := ranks[i] - first
		if shown < 0 || shown >= len(samples) {
			return s, false
		}
		s.Frames = append(s.Frames, segmentFrame{Size: int(sample.Size), Late: shown - i, Key: sample.Sync})
	}
	return s, s.Frames[0].Key && s.Frames[0].Late == 0
}

// save writes the cache entry, from the file that holds the samples.
func (s segment) save(w io.Writer, file io.ReaderAt, samples []mp4.Sample) error {
	if err := gob.NewEncoder(w).Encode(s); err != nil {
		return err
	}
	buffer := make([]byte, 256<<10)
	for _, sample := range samples {
		n, err := io.CopyBuffer(w, io.NewSectionReader(file, sample.Offset, int64(sample.Size)), buffer)
		if err != nil {
			return err
		}
		if n != int64(sample.Size) {
			return io.ErrUnexpectedEOF
		}
	}
	return nil
}

func (s segment) bytes() (total int64) {
	for _, frame := range s.Frames {
		total += int64(frame.Size)
	}
	return total
}

// errEvicted means that an entry made for this export has gone, or been damaged, before it was used.
var errEvicted = errors.New("a piece has vanished from the cache")

// findSegment reports whether the cache has a piece whole, and notes its description.
func (x *exportRun) findSegment(key cache.Key) bool {
	if _, known := x.segments[key]; known {
		return true
	}
	entry, ok := x.Cache.Open(key)
	if !ok {
		return false
	}
	defer entry.Close()
	var s segment
	if gob.NewDecoder(bufio.NewReader(entry)).Decode(&s) != nil {
		return false
	}
	for _, name := range s.Damaged {
		x.damage.record(x.plan.Sources[name], key)
	}
	x.segments[key] = s
	return true
}

// openSegment returns the entry of a segment that has been found, and where in it the frames start.
func (x *exportRun) openSegment(key cache.Key) (entry cache.Entry, start int64, err error) {
	entry, ok := x.Cache.Open(key)
	if !ok {
		return entry, 0, errEvicted
	}
	// Another process may have encoded the same piece again meanwhile, into other bytes.
	var s segment
	if gob.NewDecoder(bufio.NewReader(entry)).Decode(&s) != nil || !reflect.DeepEqual(s, x.segments[key]) {
		entry.Close()
		return entry, 0, errEvicted
	}
	return entry, entry.Size() - s.bytes(), nil
}
