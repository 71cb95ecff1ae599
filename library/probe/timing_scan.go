package probe

import (
	"slices"

	"caskfilm/library/decode"
	"caskfilm/media/ffmpeg"
	"caskfilm/media/mediatime"
)

// packetScan times any file from a list of all its packets.
type packetScan struct {
	packets map[int][]packet
	// firstDecoded returns the timestamp that ffmpeg gives a stream's first frame.
	firstDecoded func(stream ffmpeg.Stream) (int64, error)
}

// packet is an [ffmpeg.Packet] without pointers, since there are millions.
type packet struct {
	pts, dts, duration, offset int64
	size                       int32
	timed, key, hidden         bool
}

func (s *packetScan) add(p ffmpeg.Packet) {
	earlier := s.packets[p.Stream]
	kept := packet{duration: p.Duration, timed: p.PTS != nil, key: p.Key(), hidden: p.Hidden(), size: int32(p.Size), offset: -1}
	if p.Offset != nil {
		kept.offset = *p.Offset
	}
	switch {
	case p.DTS != nil:
		kept.dts = *p.DTS
	case p.PTS != nil:
		kept.dts = *p.PTS
	case len(earlier) > 0:
		kept.dts = earlier[len(earlier)-1].dts + max(earlier[len(earlier)-1].duration, 1)
	}
	kept.pts = kept.dts
	if kept.timed {
		kept.pts = *p.PTS
	}
	s.packets[p.Stream] = append(earlier, kept)
}

const (
	// seekMargin allows for demuxers that seek by decoding time, or only roughly.
	seekMargin = mediatime.Second / 10
	// These are the steps in time beyond which ffmpeg itself takes a broadcast's clock to have been reset.
	maxStepBack, maxStep = mediatime.Second / 10, 10 * mediatime.Second
	// maxReorder is the most frames by which H.264 can show a frame later than it stores it.
	maxReorder = 16
)

func (s *packetScan) readTiming(stream ffmpeg.Stream) (timing, error) {
	packets := s.packets[stream.Index]
	if stream.Type == "video" {
		// Frames before the first key frame cannot be decoded. A recording that began mid-GOP has some.
		packets = packets[max(slices.IndexFunc(packets, func(p packet) bool { return p.key }), 0):]
	}
	if len(packets) == 0 {
		return timing{}, nil
	}
	found := timing{span: mediatime.Range{Start: mediatime.Forever, End: -mediatime.Forever}}
	// AVI and some MPEG files store no presentation times. ffmpeg then stamps each frame
	// with the decoding time of the packet that pushes it out of the decoder.
	untimed := stream.Type == "video" && slices.ContainsFunc(packets, func(p packet) bool { return !p.timed })
	var lag, reorderMargin int64
	if untimed {
		first, err := s.firstDecoded(stream)
		if err != nil {
			return timing{}, err
		}
		lag = first - packets[0].dts
		reorderMargin = maxReorder * packets[0].duration
		if !packets[0].timed {
			found.delay = stream.Time(lag)
		}
	}
	opening := packets[0].pts
	for i, p := range packets {
		if step := stream.Time(p.dts - packets[max(i-1, 0)].dts); step < -maxStepBack || step > maxStep {
			found.discontinuous = true
		}
		if untimed {
			p.pts = p.dts + lag
		}
		at := stream.Time(p.pts)
		if p.key && stream.Type == "video" {
			point := decode.SeekPoint{Seek: stream.Time(p.dts) - seekMargin, First: stream.Time(p.pts + reorderMargin)}
			found.index.Entries = append(found.index.Entries, point)
			found.keyframes = append(found.keyframes, decode.Packet{Offset: p.offset, Size: int(p.size), Time: at})
		}
		hidden := p.hidden || (stream.Type == "video" && p.pts < opening) // the latter lead an open GOP, and refer to nothing
		if !untimed && (stream.Codec == "h264" || stream.Codec == "hevc") {
			stored := decode.Packet{Offset: p.offset, Size: int(p.size), Time: at, Key: p.key, Hidden: hidden}
			found.index.Packets = append(found.index.Packets, stored)
		}
		if hidden {
			continue
		}
		if stream.Codec == "flac" && i > 0 && at > found.span.End {
			found.holes = append(found.holes, mediatime.Range{Start: found.span.End, End: at})
		}
		found.span = found.span.Hull(mediatime.Range{Start: at, End: stream.Time(p.pts + max(p.duration, 1))})
		if stream.Type == "video" {
			found.index.Times = append(found.index.Times, at)
		}
	}
	if stream.Type != "video" {
		found.span.Start = max(found.span.Start, stream.Time(stream.Start)) // which is after the encoder's priming
	}
	return found, nil
}
