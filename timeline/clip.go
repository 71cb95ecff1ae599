package timeline

import (
	"caskfilm/internal/id"
	"caskfilm/internal/mediatime"
)

// Clip is a stretch of media on a track, with both its picture and its sound.
//
// It is stored by its order, the gap before it and its length, not by its time.
// A ripple therefore changes one clip on each track, however many follow.
type Clip struct {
	ID     id.Clip         `json:"id"`
	Track  id.Track        `json:"track"`
	Order  int64           `json:"order"`
	Gap    mediatime.Ticks `json:"gap,omitempty"`
	Length mediatime.Ticks `json:"length"`

	Asset id.Asset `json:"asset"`
	// In is the source time of the first frame. It is exact, and need not start a source frame.
	In mediatime.Ticks `json:"in,omitempty"`

	Disabled bool `json:"disabled,omitempty"`
	Muted    bool `json:"muted,omitempty"`
}

// Window is the part of the source that the clip plays.
func (c Clip) Window() mediatime.Range { return mediatime.Span(c.In, c.Length) }

// Placed is a clip with the time at which it starts.
type Placed struct {
	Clip
	Start mediatime.Ticks
}

// End is the time just after the clip's last frame.
func (p Placed) End() mediatime.Ticks { return p.Start + p.Length }

// Span is the part of the timeline that the clip fills.
func (p Placed) Span() mediatime.Range { return mediatime.Span(p.Start, p.Length) }

// SourceTime returns the time in the media that plays at a time on the timeline.
func (p Placed) SourceTime(at mediatime.Ticks) mediatime.Ticks { return p.In + at - p.Start }

// Extent is what a timeline needs to know of a piece of media.
type Extent struct {
	Length         mediatime.Ticks
	Picture, Sound bool
	// Still media has no start and no end.
	Still bool
}

// Media describes the asset with an id, and says whether there is one.
type Media func(id.Asset) (Extent, bool)

// Longest returns the greatest length of a clip that starts at a source time. The media's end
// is an edge like any other, so it rounds to the nearest frame; and any media can fill one frame.
func (e Extent) Longest(in, frame mediatime.Ticks) mediatime.Ticks {
	switch {
	case e.Still:
		return MaxLength
	case in < 0 || in >= e.Length:
		return 0
	}
	return max(frame, (e.Length - in).Round(frame))
}
