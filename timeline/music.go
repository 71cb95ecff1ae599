package timeline

import (
	"caskfilm/internal/id"
	"caskfilm/internal/mediatime"
)

const shortestLoop = mediatime.Second / 2

// Passes returns a music clip as it is heard before a time: cut short there, or if it loops, as often as it fits.
// A loop that plays to the end of its media has that media's exact length, so that its beat does not slip.
func (s *Set) Passes(clip Placed, extent Extent, until mediatime.Ticks) (passes []Placed) {
	if !clip.Loop {
		if clip.Start >= until {
			return nil
		}
		return []Placed{clip.Trimmed(mediatime.Range{Start: clip.Start, End: min(clip.End(), until)})}
	}
	period := clip.Length
	if exact := clip.Speed.Takes(extent.Length - clip.In); (exact - period).Abs() < s.FrameOf(clip.Clip) {
		period = exact
	}
	if next, ok := s.index(clip.Track).firstFrom(clip.End()); ok {
		until = min(until, next.Start)
	}
	whole := clip.Trimmed(mediatime.Range{Start: clip.Start, End: until})
	for start := clip.Start; start < until; start += period {
		pass := whole.Part(mediatime.Range{Start: start, End: min(start+period, until)})
		pass.In = clip.Part(mediatime.Span(clip.Start, pass.Length)).In
		passes = append(passes, pass)
	}
	return passes
}

// settleFinales keeps the music that ends with a film at its end. Where there is no room for all of it, it starts later in its source.
func (s *Set) settleFinales(film id.Timeline) {
	for _, track := range s.TracksOf(film) {
		if track.Kind != Music || track.Locked {
			continue
		}
		clip, _ := s.index(track.ID).lastBy(mediatime.Forever)
		if clip.Finale == 0 {
			continue
		}
		end := s.Duration(film)
		length := min(clip.Finale, end-s.Room(clip).Start)
		if length <= 0 || clip.Span() == mediatime.Span(end-length, length) {
			continue
		}
		fitted := clip.Nudged(Nudge{Start: clip.Length - length})
		fitted.Finale = clip.Finale
		s.rewrite(fitted.Clip, end-length-clip.Start)
	}
}
