package ffmpeg

import (
	"bytes"
	"context"
	"strconv"
	"strings"

	"caskfilm/media/mediatime"
)

// TriedPacket is a packet that was given to a decoder.
type TriedPacket struct {
	// Time is that of the packet before, if it has none.
	Time mediatime.Ticks
	// Offset is 0 where it is not known.
	Offset, Size int64
	Decoded      bool
}

// TryPackets decodes a stretch of a stream of sound, and says which packets gave any. With a start of zero it does not seek.
func TryPackets(ctx context.Context, input Input, stream int, span mediatime.Range) (packets []TriedPacket, err error) {
	interval := "%" + span.End.Decimal()
	if span.Start > 0 {
		interval = span.Start.Decimal() + interval
	}
	input = input.With(Options{
		"v": "error", "of": "csv", "select_streams": strconv.Itoa(stream), "read_intervals": interval,
		"show_entries": "packet=pts_time,size,pos:frame=nb_samples",
	})
	var listing bytes.Buffer
	if _, err := ffprobe.run(ctx, Command{Args: input.args(), Stdout: &listing}); err != nil {
		return nil, err
	}
	var latest mediatime.Ticks
	for line := range strings.Lines(listing.String()) {
		switch fields := strings.Split(strings.TrimSpace(line), ","); {
		case fields[0] == "packet" && len(fields) >= 4:
			if at, err := mediatime.ParseSeconds(fields[1]); err == nil {
				latest = at
			}
			size, _ := strconv.ParseInt(fields[2], 10, 64)
			offset, _ := strconv.ParseInt(fields[3], 10, 64)
			packets = append(packets, TriedPacket{Time: latest, Offset: offset, Size: size})
		case fields[0] == "frame" && len(packets) > 0:
			packets[len(packets)-1].Decoded = true
		}
	}
	return packets, nil
}
