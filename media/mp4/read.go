// Package mp4 reads the sample tables of MP4 and QuickTime files, and writes fast-start MP4s of any size.
package mp4

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"slices"

	boxes "github.com/abema/go-mp4"
)

// ErrNotPlain means that a file's own tables do not tell the whole story: it is not an MP4,
// or it is fragmented, or it has an edit list that does more than delay and trim.
var ErrNotPlain = errors.New("not a plain MP4 file")

// Track is one track of a file that was read.
type Track struct {
	ID        uint32
	Timescale uint32
	// Entry is the last of as many as Entries.
	Entry   SampleEntry
	Entries int
	// Fragmented means that its samples are listed along the file, and not in its tables.
	Fragmented bool
	// Skip is the media time at which presentation starts.
	Skip int64

	// editDuration is how long the edit list presents the media, in movie time; 0 for all of it.
	editDuration   uint64
	movieTimescale uint32
	// complexEdits means that the edit list does more than delay and trim.
	complexEdits bool
	fileSize     int64
	tables       map[boxes.BoxType]table
}

// table is the body of a box that holds only 32-bit numbers.
type table []byte

func (t table) len() int { return len(t) / 4 }

func (t table) at(i int) uint32 { return binary.BigEndian.Uint32(t[4*i:]) }

const (
	maxBoxDepth  = 8
	maxTableSize = 256 << 20
)

// Read returns the tracks of a plain file.
func Read(file io.ReadSeeker) ([]*Track, error) {
	tracks, err := ReadAny(file)
	if err != nil || slices.ContainsFunc(tracks, func(t *Track) bool { return t.Fragmented || t.complexEdits }) {
		return nil, ErrNotPlain
	}
	return tracks, nil
}

// ReadAny returns the tracks of any file. The samples of one that is not plain cannot be trusted.
func ReadAny(file io.ReadSeeker) ([]*Track, error) {
	var r reader
	if _, err := boxes.ReadBoxStructure(file, r.visit); !errors.Is(err, errFinished) {
		return nil, ErrNotPlain
	}
	size, err := file.Seek(0, io.SeekEnd)
	if err != nil {
		return nil, err
	}
	for _, track := range r.tracks {
		track.Fragmented, track.fileSize = r.fragmented, size
	}
	return r.tracks, nil
}

// errFinished ends the walk after the movie box: what follows may be cut off, or be a vendor's trailer.
var errFinished = errors.New("the movie box has been read")

type reader struct {
	tracks     []*Track
	timescale  uint32
	fragmented bool
}

func (r *reader) visit(h *boxes.ReadHandle) (any, error) {
	switch kind := h.BoxInfo.Type; {
	case len(h.Path) > maxBoxDepth:
		return nil, ErrNotPlain
	case kind == boxes.BoxTypeMvex():
		r.fragmented = true
	case kind == boxes.BoxTypeMoov():
		if _, err := h.Expand(); err != nil {
			return nil, err
		}
		return nil, errFinished
	case kind == boxes.BoxTypeMvhd():
		return nil, payload(h, func(b *boxes.Mvhd) error { r.timescale = b.Timescale; return nil })
	case kind == boxes.BoxTypeTrak():
		r.tracks = append(r.tracks, &Track{movieTimescale: r.timescale, tables: map[boxes.BoxType]table{}})
		return h.Expand()
	case len(r.tracks) > 0:
		return nil, r.tracks[len(r.tracks)-1].visit(h)
	}
	return nil, nil
}

func (t *Track) visit(h *boxes.ReadHandle) (err error) {
	if len(h.Path) > 1 && h.Path[len(h.Path)-2] == boxes.BoxTypeStsd() {
		return t.readEntry(h)
	}
	switch kind := h.BoxInfo.Type; kind.String() {
	case "edts", "mdia", "minf", "stbl", "stsd":
		_, err = h.Expand()
	case "tkhd":
		err = payload(h, func(b *boxes.Tkhd) error { t.ID = b.TrackID; return nil })
	case "mdhd":
		err = payload(h, func(b *boxes.Mdhd) error { t.Timescale = b.Timescale; return nil })
	case "elst":
		err = payload(h, t.readEdits)
	case "stts", "ctts", "stss", "stsc", "stsz", "stco", "co64":
		// These have an entry for every sample, and the library's reflection is far too slow for that.
		t.tables[kind], err = body(h)
	}
	return err
}

func (t *Track) readEntry(h *boxes.ReadHandle) error {
	contents, err := body(h)
	t.Entry = rawBox(string(h.BoxInfo.Type[:]), contents)
	t.Entries++
	return err
}

func (t *Track) readEdits(list *boxes.Elst) error {
	for i := range list.Entries {
		switch start := list.GetMediaTime(i); {
		case start == -1 && t.editDuration == 0: // a delay
		case t.editDuration != 0, start < 0, list.Entries[i].MediaRateInteger != 1, list.GetSegmentDuration(i) == 0:
			t.complexEdits = true
		default:
			t.Skip, t.editDuration = start, list.GetSegmentDuration(i)
		}
	}
	return nil
}

func payload[Box boxes.IBox](h *boxes.ReadHandle, use func(Box) error) error {
	parsed, _, err := h.ReadPayload()
	if err != nil {
		return err
	}
	box, ok := parsed.(Box)
	if !ok {
		return ErrNotPlain
	}
	return use(box)
}

func body(h *boxes.ReadHandle) ([]byte, error) {
	if h.BoxInfo.Size > maxTableSize {
		return nil, ErrNotPlain
	}
	var contents bytes.Buffer
	_, err := h.ReadData(&contents)
	return contents.Bytes(), err
}
