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
	// keys are a picture's key frames, with their times as the index has them.
	keys []decode.Packet
	// delay is how much later than the container's clock ffmpeg stamps the decoded frames. The index includes it.
	delay mediatime.Ticks
	// broken means that the timestamps go back, or leap ahead.
	broken bool
}

// timer finds the timing of a file's streams. A header's duration is never trusted alone: it can be absent or absurd.
type timer interface {
	// time returns an empty span for a stream with nothing in it.
	time(stream ffmpeg.Stream) (timing, error)
}
