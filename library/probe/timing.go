package probe

import (
	"caskfilm/library/decode"
	"caskfilm/media/ffmpeg"
	"caskfilm/media/mediatime"
)

// timing is where a stream's contents really lie, on the container's clock.
type timing struct {
	span  mediatime.Range
	index decode.Index
	// keyframes are a picture's key frames, with their times as the index has them.
	keyframes []decode.Packet
	// delay is how much later than the container's clock ffmpeg stamps the decoded frames. The index includes it.
	delay mediatime.Ticks
	// holes lie between packets of FLAC whose times do not meet.
	holes []mediatime.Range
	// discontinuous means that the timestamps go back, or leap ahead.
	discontinuous bool
}

// timingReader finds the timing of a file's streams. A header's duration is never trusted alone: it can be absent or absurd.
type timingReader interface {
	// readTiming returns an empty span for a stream with nothing in it.
	readTiming(stream ffmpeg.Stream) (timing, error)
}
