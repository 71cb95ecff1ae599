package mix

import (
	"errors"
	"os"

	"caskfilm/media/mp4"
)

// An AAC packet's second half overlaps the next one's first, and they add up to the sound only if their windows match.
// So encoders that heard the same samples on the same grid can take over from one another after any packet for which
// both chose the same window. No padding comes between them, and no sample moves.
const (
	packetSamples = 1024
	// An encoder's rate control has settled after warmUpPackets, and it has not yet seen the end coming before coolDownPackets.
	warmUpPackets, coolDownPackets = 128, 8
	// joinPackets is how many places are tried.
	joinPackets = 48
)

var errNoJoin = errors.New("two encoders agree on no window")

// encodedChunk is a chunk's AAC packets. Its times count from the mix's start.
type encodedChunk struct {
	file    *os.File
	track   *mp4.Track
	samples []mp4.Sample
}

func readChunk(file *os.File, start int64) (*encodedChunk, error) {
	tracks, err := mp4.Read(file)
	if err != nil {
		return nil, err
	}
	if len(tracks) != 1 {
		return nil, errors.New("ffmpeg did not write the sound that it was asked for")
	}
	samples, err := tracks[0].Samples()
	for i := range samples {
		samples[i].PTS += start
	}
	return &encodedChunk{file: file, track: tracks[0], samples: samples}, err
}

// window returns the sequence and shape of a packet's window, if both channels share it (ISO/IEC 14496-3, 4.4.2.1).
// A channel pair starts with 3 bits of kind, 4 of tag, common_window, a reserved bit, 2 bits of sequence and 1 of shape.
func (c *encodedChunk) window(i int) (window byte, shared bool) {
	const channelPair = 1
	var head [2]byte
	if _, err := c.file.ReadAt(head[:], c.samples[i].Offset); err != nil {
		return 0, false
	}
	return head[1] >> 4, head[0]>>5 == channelPair && head[0]&1 == 1
}

// trimOverlap drops the packets of two chunks that the other has.
func (c *encodedChunk) trimOverlap(next *encodedChunk) error {
	ahead := int((next.samples[0].PTS - c.samples[0].PTS) / packetSamples)
	for i := warmUpPackets; i < warmUpPackets+joinPackets && i < len(next.samples) && ahead+i < len(c.samples); i++ {
		ours, weShare := c.window(ahead + i)
		theirs, theyShare := next.window(i)
		if weShare && theyShare && ours == theirs && c.samples[ahead+i].PTS == next.samples[i].PTS {
			c.samples, next.samples = c.samples[:ahead+i+1], next.samples[i+1:]
			return nil
		}
	}
	return errNoJoin
}

// joinChunks writes the packets of some chunks as one track.
func joinChunks(path string, chunks []chunk, samples int64) error {
	var parts []*encodedChunk
	for i, c := range chunks {
		file, err := os.Open(c.path)
		if err != nil {
			return err
		}
		defer file.Close()
		part, err := readChunk(file, c.start)
		if err != nil {
			return err
		}
		if i > 0 {
			if err := parts[i-1].trimOverlap(part); err != nil {
				return err
			}
		}
		parts = append(parts, part)
	}
	return writeTrack(path, parts, samples)
}

func writeTrack(path string, parts []*encodedChunk, samples int64) error {
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	defer file.Close()
	track := &mp4.OutputTrack{Timescale: SampleRate, Entry: parts[0].track.Entry, Priming: parts[0].track.Skip}
	for _, part := range parts {
		track.Capacity += len(part.samples)
	}
	writer := mp4.NewWriter(file, Samples.Time(samples), track)
	for _, part := range parts {
		for _, sample := range part.samples {
			data := make([]byte, sample.Size)
			if _, err := part.file.ReadAt(data, sample.Offset); err != nil {
				return err
			}
			if err := writer.Write(track, sample, data); err != nil {
				return err
			}
		}
	}
	if err := writer.Close(); err != nil {
		return err
	}
	return file.Close()
}
