package export

import (
	"bufio"
	"encoding/gob"
	"errors"
	"io"
	"os"

	"caskfilm/internal/cache"
	"caskfilm/library"
	"caskfilm/media/avc"
)

// segment is a piece's encoded frames, whether they lie in a source or in the cache.
type segment struct {
	Config avc.Config
	Frames []StoredFrame

	data   io.ReaderAt
	closer io.Closer
}

// save writes the segment as a cache entry: its description, then its frames end to end.
func (r segment) save(w io.Writer) error {
	if err := gob.NewEncoder(w).Encode(r); err != nil {
		return err
	}
	for _, frame := range r.Frames {
		if _, err := io.CopyN(w, io.NewSectionReader(r.data, frame.Offset, int64(frame.Size)), int64(frame.Size)); err != nil {
			return err
		}
	}
	return nil
}

// errEvicted means that an entry made for this export has gone, or been damaged, before it was used.
var errEvicted = errors.New("a piece has vanished from the cache")

func cachedSegment(c *cache.Cache, key cache.Key) (segment, error) {
	entry, ok := c.Open(key)
	if !ok {
		return segment{}, errEvicted
	}
	r := segment{data: entry, closer: entry}
	if err := gob.NewDecoder(bufio.NewReader(entry)).Decode(&r); err != nil {
		return segment{}, errors.Join(err, entry.Close())
	}
	end := entry.Size()
	for i := len(r.Frames) - 1; i >= 0; i-- {
		end -= int64(r.Frames[i].Size)
		r.Frames[i].Offset = end
	}
	return r, nil
}

func copiedSegment(source *library.Source, config avc.Config, gops []GOP) (segment, error) {
	file, err := os.Open(source.Path)
	r := segment{Config: config, data: file, closer: file}
	for _, gop := range gops {
		r.Frames = append(r.Frames, gop.Frames...)
	}
	return r, err
}

// readAt returns some bytes of a file.
func readAt(file io.ReaderAt, offset int64, size uint32) ([]byte, error) {
	data := make([]byte, size)
	_, err := io.ReadFull(io.NewSectionReader(file, offset, int64(size)), data)
	return data, err
}
