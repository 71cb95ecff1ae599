package timeline

import (
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/media/mediatime"
)

// Extent is what a timeline needs to know of a piece of media.
type Extent struct {
	Length         mediatime.Ticks
	Picture, Sound bool
	// Still media has no start and no end.
	Still bool
	// Holds means that its last frame is held, so a clip may run on past its end. That end may move at any time.
	Holds bool
}

// MediaLookup describes the asset with an id, and says whether there is one.
type MediaLookup func(id.Asset) (Extent, bool)

// ExtentOf describes whatever a clip plays, and says whether that exists.
func (s *Set) ExtentOf(clip Clip, media MediaLookup) (extent Extent, exists bool) {
	switch {
	case clip.IsGraphic():
		return Extent{Picture: true, Still: true}, true
	case clip.Nested != "":
		_, exists = s.All.Get(clip.Nested)
		extent = Extent{Length: s.Duration(clip.Nested), Picture: true, Sound: true}
	default:
		extent, exists = media(clip.Asset)
	}
	return extent.For(clip), exists
}

// For returns the media as a clip uses it: a freeze frame makes it a still, and a loop that has been cut has no ends either.
func (e Extent) For(clip Clip) Extent {
	if clip.FreezeAt != nil {
		e.Still, e.Sound = true, false
	}
	e.Still = e.Still || !clip.LoopRange.Empty()
	return e
}

// MaxClipLength returns the greatest length that a clip can have from its in point. The media's end
// is an edge like any other, so it rounds to the nearest frame; and any media can fill one frame.
func (e Extent) MaxClipLength(clip Clip, frame mediatime.Ticks) mediatime.Ticks {
	switch {
	case e.Still:
		return MaxLength
	case clip.In < 0 || clip.In >= e.Length:
		return 0
	}
	return max(frame, clip.TimeMap().ToTimeline(e.Length-clip.In).Round(frame))
}

// allowedLength is MaxClipLength, with any time for which the last frame may be held.
func (e Extent) allowedLength(clip Clip, frame mediatime.Ticks) mediatime.Ticks {
	if e.Holds && clip.In >= 0 {
		return MaxLength
	}
	return e.MaxClipLength(clip, frame)
}

// Spare returns a clip's handles: how much earlier it could start, and how much later it could end, in whole frames.
func (e Extent) Spare(clip Clip, frame mediatime.Ticks) (before, after mediatime.Ticks) {
	if e.Still {
		return MaxLength, MaxLength
	}
	before = (-clip.TimeMap().ToTimeline(-clip.In)).Round(frame)
	if clip.In+clip.TimeMap().ToSource(-before) < 0 {
		before -= frame
	}
	after = max(e.allowedLength(clip, frame)-clip.Length, 0)
	if clip.Reverse {
		return after, before
	}
	return before, after
}

// CheckClip refuses a clip that asks for what its media does not have.
func (e Extent) CheckClip(clip Clip, track Track, rate mediatime.Rate) error {
	switch {
	case !e.Picture && !e.Sound:
		return fault.Invalid("%s has neither picture nor sound, so it cannot be a clip", clip.SourceName())
	case track.Kind == Video && !e.Picture:
		return fault.Invalid("%s has no picture and cannot go on video track %s; use an audio or music track", clip.SourceName(), track.Name)
	case track.Kind != Video && !e.Sound:
		return fault.Invalid("%s has no sound and cannot go on %s track %s; use a video track", clip.SourceName(), track.Kind, track.Name)
	case track.Kind != Music && (clip.Repeats() || clip.Backtimed != 0):
		return fault.Invalid("only a clip on a music track can loop or end with the film, and %s is not one; track_add makes one", track.Name)
	case !e.Still && (clip.In < 0 || clip.In >= e.Length && !e.Holds || clip.Length > e.allowedLength(clip, rate.Frame())):
		return fault.New(fault.OutOfRange, "%s of %s does not exist; in and out must lie within %s",
			clip.SourceRange(), clip.SourceName(), mediatime.Span(0, e.Length))
	case clip.Length < rate.Frame():
		return fault.New(fault.OutOfRange, "%s of %s has no frames; a clip lasts at least one (%s), so out must be after in",
			clip.SourceRange(), clip.SourceName(), rate.Frame())
	case clip.Length > MaxLength || clip.In.Abs() > MaxLength:
		return fault.New(fault.OutOfRange, "%s of %s is too long; the limit is %s (24 hours)", clip.SourceRange(), clip.SourceName(), MaxLength)
	case clip.Loop && clip.LoopRange.Empty() && clip.Length < minLoopLength:
		return fault.New(fault.OutOfRange, "%s is too short to loop; the least is %s", clip.Length, minLoopLength)
	}
	return nil
}
