package probe

import (
	"fmt"
	"os"
	"slices"

	"caskfilm/internal/fault"
	"caskfilm/library/decode"
	"caskfilm/media/ffmpeg"
	"caskfilm/media/mediatime"
	"caskfilm/media/mp4"
)

// sampleTables times a plain MP4 from its sample tables, which is quick however long the file is.
type sampleTables struct {
	tracks []*mp4.Track
	size   int64
}

func readSampleTables(path string) (*sampleTables, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	tracks, err := mp4.Read(file)
	return &sampleTables{tracks: tracks, size: info.Size()}, err
}

func (t *sampleTables) readTiming(stream ffmpeg.Stream) (timing, error) {
	i := slices.IndexFunc(t.tracks, func(track *mp4.Track) bool { return fmt.Sprintf("%#x", track.ID) == stream.ID })
	if i < 0 {
		return timing{}, mp4.ErrNotPlain
	}
	track := t.tracks[i]
	if track.LastChunk() >= t.size {
		return timing{}, t.errTruncated(track.LastChunk())
	}
	found := timing{span: mediatime.Span(stream.Time(stream.Start), stream.Time(stream.Duration))}
	if stream.Type != "video" {
		return found, nil
	}
	samples, err := track.Samples()
	if err != nil {
		return timing{}, err
	}
	first := int64(mediatime.Forever)
	for _, sample := range samples {
		if end := sample.Offset + int64(sample.Size); end > t.size {
			return timing{}, t.errTruncated(end)
		}
		if !sample.Hidden {
			first = min(first, sample.PTS)
		}
	}
	found.index.Track = track.ID
	for _, sample := range samples {
		at := stream.Time(stream.Start + sample.PTS - first) // ffmpeg gives the first frame shown the stream's start time
		if !sample.Hidden {
			found.index.Times = append(found.index.Times, at)
		}
		if sample.Sync {
			found.index.Entries = append(found.index.Entries, decode.SeekPoint{Seek: at, First: at})
			found.keyframes = append(found.keyframes, decode.Packet{Offset: sample.Offset, Size: int(sample.Size), Time: at})
		}
	}
	return found, nil
}

func (t *sampleTables) errTruncated(needed int64) error {
	return fault.New(fault.BadMedia, "it is truncated: it has %d bytes, but its index reaches byte %d; copy or download it again", t.size, needed)
}
