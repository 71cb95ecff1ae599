package library

import (
	"cmp"
	"slices"
	"sort"

	"caskfilm/media/ffmpeg"
	"caskfilm/media/mediatime"
)

// Tolerance is how late a frame's timestamp may be and still count as on time. Containers round to milliseconds.
const Tolerance = mediatime.Millisecond

// Index says when each frame of a picture stream appears. All its times are on the stream's own clock.
type Index struct {
	// Times ascend.
	Times   []mediatime.Ticks
	Entries []Entry
	// Track is the stream's id in a plain MP4, whose samples can be read directly; otherwise 0.
	Track uint32
	// Packets are the stored frames of H.264 or H.265 in any other file.
	Packets []Packet `json:"-"`
	// Jitter is how much later than the [Tolerance] allows a frame may be and still count as on time.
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
func (x Index) Lead() mediatime.Ticks { return Tolerance + x.Jitter }

// Entry is a place where decoding can start.
type Entry struct {
	// Seeking to Seek gives every frame from First on.
	Seek, First mediatime.Ticks
}

// OnScreen returns the number of the frame that shows at a time. The first and last frames are held.
func (x Index) OnScreen(at mediatime.Ticks) int {
	return max(sort.Search(len(x.Times), func(i int) bool { return x.Times[i] > at+x.Lead() })-1, 0)
}

// EntryFor returns the latest entry that leads to a frame, and false if decoding must start at the beginning.
func (x Index) EntryFor(frame int) (Entry, bool) {
	i := sort.Search(len(x.Entries), func(i int) bool { return x.Entries[i].First > x.Times[frame] }) - 1
	if i < 1 {
		return Entry{}, false
	}
	return x.Entries[i], true
}

// sortIndex sorts what was collected in decoding order.
func sortIndex(x *Index) {
	slices.Sort(x.Times)
	x.Times = slices.Compact(x.Times)
	slices.SortFunc(x.Entries, func(a, b Entry) int { return cmp.Compare(a.First, b.First) })
}

// detectRate works out a stream's rate from its frames' times, since what a header says is often wrong.
func detectRate(x Index, stream ffmpeg.Stream) (rate mediatime.Rate, variable bool) {
	var claims []mediatime.Rate
	for _, claim := range []ffmpeg.Ratio{stream.BaseRate, stream.AverageRate} {
		if claim.Known() {
			claims = append(claims, mediatime.NewRate(claim.Num, claim.Den))
		}
	}
	if i := slices.IndexFunc(claims, func(rate mediatime.Rate) bool { return fitsRate(x, rate) }); i >= 0 {
		return claims[i], false
	}
	usual := medianInterval(x)
	for _, claim := range claims {
		if (claim.Frame() - usual).Abs() <= usual/20 {
			return claim, true
		}
	}
	return mediatime.NewRate(max(int64(100*mediatime.Second/usual), 1), 100), true
}

func fitsRate(x Index, rate mediatime.Rate) bool {
	for i, at := range x.Times {
		if (at - x.Times[0] - rate.Time(int64(i))).Abs() > Tolerance {
			return false
		}
	}
	return true
}

func medianInterval(x Index) mediatime.Ticks {
	if len(x.Times) < 2 {
		return mediatime.Second / 30
	}
	intervals := make([]mediatime.Ticks, len(x.Times)-1)
	for i := range intervals {
		intervals[i] = x.Times[i+1] - x.Times[i]
	}
	slices.Sort(intervals)
	return intervals[len(intervals)/2]
}
