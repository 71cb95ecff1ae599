package decode

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"regexp"
	"slices"

	"golang.org/x/sync/errgroup"

	"caskfilm/media/demux"
	"caskfilm/media/ffmpeg"
	"caskfilm/media/mediatime"
	"caskfilm/media/mp4"
)

// A decoder says too little of some damage, and complains of some files that have none. These checks make up for both.
// Their spans are on the stream's own clock, and one that cannot be made finds nothing.

// HasLostBytes looks, without decoding, at the H.264 or H.265 frames that it takes to show a span.
// The decoders make a picture of almost any bytes, and seldom object.
func (s *Source) HasLostBytes(ctx context.Context, span mediatime.Range) bool {
	codec, container := NALCodecs[s.Media.Picture.Codec], demux.Container(s.Media.Demuxer)
	if codec == nil || !slices.Contains(demux.Containers, container) {
		return false
	}
	file, err := os.Open(s.DecodePath)
	if err != nil {
		return false
	}
	defer file.Close()
	frames := demux.Reader{File: file, Container: container}
	for _, packet := range neededFor(span, s.storedFrames(file)) {
		if ctx.Err() != nil {
			return false
		}
		if _, err := frames.CheckedUnits(codec, packet.Offset, packet.Size); errors.Is(err, demux.ErrDamaged) {
			return true
		}
	}
	return false
}

// storedFrames are those of the index, or of a plain MP4's own tables.
func (s *Source) storedFrames(file *os.File) []Packet {
	if s.Index.Track == 0 {
		return s.Index.Packets
	}
	tracks, _ := mp4.Read(file)
	i := slices.IndexFunc(tracks, func(track *mp4.Track) bool { return track.ID == s.Index.Track })
	if i < 0 {
		return nil
	}
	samples, _ := tracks[i].Samples()
	first := int64(mediatime.Forever)
	for _, sample := range samples {
		if !sample.Hidden {
			first = min(first, sample.PTS)
		}
	}
	packets, clock := make([]Packet, len(samples)), mediatime.PerSecond(int64(tracks[i].Timescale))
	for i, sample := range samples {
		at := s.Index.Times[0] + clock.Time(sample.PTS-first)
		packets[i] = Packet{Offset: sample.Offset, Size: int(sample.Size), Time: at, Key: sample.Sync, Hidden: sample.Hidden}
	}
	return packets
}

// neededFor returns the packets from the key frame before a span to the last that is shown in it.
func neededFor(span mediatime.Range, packets []Packet) []Packet {
	from, to := 0, 0
	for i, packet := range packets {
		if packet.Key && packet.Time <= span.Start {
			from = i
		}
		if packet.Time < span.End {
			to = i + 1
		}
	}
	return packets[from:max(from, to)]
}

// ConcealsFromKeyFrame decodes a span of a broadcast again, and reports whether the decoder patches over anything.
// A seek there lands among frames that cannot be decoded, so the span is first copied, which drops all before its key frame.
func (s *Source) ConcealsFromKeyFrame(ctx context.Context, span mediatime.Range) bool {
	input := s.Input().With(ffmpeg.Options{"copyts": "", "fflags": "+genpts"})
	if entry, seek := s.Index.SeekPointFor(s.Index.FrameNumberAt(span.Start)); seek {
		input = input.From(entry.Seek)
	}
	copying := input.To(ffmpeg.Stdout, ffmpeg.Options{
		"map": fmt.Sprint("0:", s.Media.Picture.Stream), "to": span.End.Decimal(), "c": "copy", "f": "mpegts",
	})
	decoding := ffmpeg.Stdin(ffmpeg.Options{"f": "mpegts"}).To("-", ffmpeg.Options{"f": "null", "max_error_rate": "1"})

	between, sink := io.Pipe()
	var copier errgroup.Group
	copier.Go(func() error {
		defer sink.Close()
		_, err := ffmpeg.Run(ctx, ffmpeg.Command{Args: copying, Stdout: sink})
		return err
	})
	complaints, _ := ffmpeg.Run(ctx, ffmpeg.Command{Args: decoding, Stdin: between})
	between.Close()
	return copier.Wait() == nil && complaints.Concealed
}

// losesSound reports whether the packets that a decoder has complained of lie in a span, and held sound.
// Those at the edges of what is read may only be parts of frames, and those of a tag between joined files are no sound at all.
func (s *Source) losesSound(ctx context.Context, span mediatime.Range) bool {
	const edge = 3 // packets
	read := mediatime.Range{End: span.End + mediatime.Second}
	if s.CanSeekSound() && span.Start > s.Media.Sound.Zero+mediatime.Second {
		read.Start = span.Start - mediatime.Second
	}
	for _, stream := range s.Media.Sound.Streams() {
		packets, _ := ffmpeg.TryPackets(ctx, s.Input(), stream, read)
		lost := false
		for i, packet := range packets {
			if packet.Decoded || i < edge || i >= len(packets)-edge {
				continue
			}
			if s.holdsTag(packet) { // whose cover art may pass for any number of frames
				break
			}
			lost = lost || span.Contains(packet.Time)
		}
		if lost {
			return true
		}
	}
	return false
}

var tagSignature = regexp.MustCompile(`^TAG|ID3[\x02-\x04]\x00|APETAGEX`)

func (s *Source) holdsTag(packet ffmpeg.TriedPacket) bool {
	file, err := os.Open(s.DecodePath)
	if err != nil {
		return false
	}
	defer file.Close()
	return packet.Offset > 0 && tagSignature.MatchReader(bufio.NewReader(io.NewSectionReader(file, packet.Offset, packet.Size)))
}
