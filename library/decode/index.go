package decode

import (
	"sort"

	"caskfilm/library"
	"caskfilm/media/avc"
	"caskfilm/media/hevc"
	"caskfilm/media/mediatime"
	"caskfilm/media/nal"
)

// Index says when each frame of a picture stream appears. All its times are on the stream's own clock.
type Index struct {
	// Times ascend.
	Times   []mediatime.Ticks
	Entries []SeekPoint
	// Track is the stream's id in a plain MP4, whose samples can be read directly; otherwise 0.
	Track uint32
	// Packets are the stored frames of H.264 or H.265 in any other file.
	Packets []Packet `json:"-"`
	// Jitter is how much later than the [library.Tolerance] allows a frame may be and still count as on time.
	Jitter mediatime.Ticks
}

// Packet is a stored frame. Lists of them are in decoding order.
type Packet struct {
	// Offset is -1 where it is not known.
	Offset      int64
	Size        int
	Time        mediatime.Ticks
	Key, Hidden bool
}

// Lead is how long before its timestamp a frame is on screen.
func (x Index) Lead() mediatime.Ticks { return library.Tolerance + x.Jitter }

// SeekPoint is a place where decoding can start.
type SeekPoint struct {
	// Seeking to Seek gives every frame from First on.
	Seek, First mediatime.Ticks
}

// FrameNumberAt returns the number of the frame that shows at a time. The first and last frames are held.
func (x Index) FrameNumberAt(at mediatime.Ticks) int {
	return max(sort.Search(len(x.Times), func(i int) bool { return x.Times[i] > at+x.Lead() })-1, 0)
}

// SeekPointFor returns the latest seek point that leads to a frame, and false if decoding must start at the beginning.
func (x Index) SeekPointFor(frame int) (SeekPoint, bool) {
	i := sort.Search(len(x.Entries), func(i int) bool { return x.Entries[i].First > x.Times[frame] }) - 1
	if i < 1 {
		return SeekPoint{}, false
	}
	return x.Entries[i], true
}

// NALCodecs are H.264 and H.265, by ffmpeg's names for them.
var NALCodecs = map[string]nal.Codec{"h264": avc.Codec{}, "hevc": hevc.Codec{}}
