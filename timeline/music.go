package timeline

import (
	"caskfilm/internal/id"
	"caskfilm/media/mediatime"
	"caskfilm/media/soundtrack"
)

// NeedsEndFade reports whether the last clip of a music track is cut off by the film's end, with no ending or fade of its own.
func (p Placed) NeedsEndFade(end mediatime.Ticks) bool {
	return p.End() == end && p.Backtimed == 0 && p.FittedTo == 0 && p.SoundFade.Out.Length == 0
}

// EndFade returns the length of that fade for music that has played for so long. It takes at most half of a piece that does not repeat.
func (c Clip) EndFade(played mediatime.Ticks) mediatime.Ticks {
	if c.Repeats() {
		return soundtrack.MaxEndFade
	}
	return soundtrack.EndFade(played)
}

// musicAsHeard returns a music track's clips with what the film's end does to them made their own: loops stop, and the last fades out.
func (s *Set) musicAsHeard(track Track) []Placed {
	end := s.Duration(track.Timeline)
	clips := s.ClipsIn(track.ID, mediatime.Span(0, end))
	for i, clip := range clips {
		if until := min(s.PlayedSpan(clip).End, end); clip.Loop {
			clips[i] = clip.unrolled(until)
		} else {
			clips[i] = clip.Trimmed(mediatime.Range{Start: clip.Start, End: until})
		}
	}
	if len(clips) == 0 {
		return nil
	}
	final := clips[len(clips)-1]
	if !final.NeedsEndFade(end) {
		return clips
	}
	shot := s.firstOfShot(final).Start
	tail := final.EndFade(end - shot)
	for i, clip := range clips {
		if (clip.Start >= shot || clip.Repeats()) && clip.SoundFade.Out.Length == 0 {
			clips[i].SoundFade.Out = Fade{Length: tail}.trimmed(end - clip.End())
		}
	}
	return clips
}

// backtimeMusic keeps the music that ends with a film at its end. Where there is no room for all of it, it starts later in its source.
//
//	film    [ A      ][ B ]
//	before    [ M   ]
//	after           [ M   ]
func (s *Set) backtimeMusic(film id.Timeline) {
	for _, track := range s.TracksOf(film) {
		if track.Kind != Music || track.Locked {
			continue
		}
		clip, _ := s.index(track.ID).lastBy(mediatime.Forever)
		if clip.Backtimed == 0 {
			continue
		}
		end := s.Duration(film)
		length := min(clip.Backtimed, end-s.Room(clip).Start)
		if length <= 0 || clip.Span() == mediatime.Span(end-length, length) {
			continue
		}
		fitted := clip.TrimmedBy(TrimDelta{Start: clip.Length - length})
		fitted.Backtimed = clip.Backtimed
		s.rewrite(fitted.Clip, end-length-clip.Start)
	}
}
