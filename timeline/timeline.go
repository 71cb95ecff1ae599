// Package timeline is the cut: timelines, their tracks and clips, and the edits on them. It does no I/O.
//
// Edits are made of a few primitives and may pass through states that make no sense.
// Only the final state is validated, by [Set.Check].
package timeline

import (
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/media/draw"
	"caskfilm/media/mediatime"
)

// Limits on a timeline.
const (
	MaxLength    = 24 * mediatime.Hour
	MaxTracks    = 100
	MaxTimelines = 1000
)

// Timeline is one film. Its tracks and clips are entities of their own.
type Timeline struct {
	ID     id.Timeline      `json:"id"`
	Name   string           `json:"name" max:"1000" check:"input"`
	Format mediatime.Format `json:"format"`
	// SizeUnset and RateUnset mean that nobody chose that part of the format: the first video placed will.
	SizeUnset bool `json:"size_open,omitempty"`
	RateUnset bool `json:"rate_open,omitempty"`
	// Guess is set while an imported timeline waits for its first video.
	Guess *Guess `json:"guess,omitempty"`
	// Background shows where no clip does. Without one a film is black there, and a nested timeline transparent.
	Background *draw.Colour `json:"background,omitempty"`
	// Timecode labels the first frame.
	Timecode  string     `json:"timecode,omitempty"`
	Reframing *Reframing `json:"reframing,omitempty"`
}

// TimecodeAt returns the timecode of the frame at a time.
func (t Timeline) TimecodeAt(at mediatime.Ticks) mediatime.Timecode {
	code, _ := mediatime.ParseTimecode(t.Timecode, t.Format.Rate) // none counts from zero
	code.Frame += t.Format.Rate.Count(at)
	code.Rate = t.Format.Rate
	return code
}

// AddTimeline makes a timeline with tracks V1 and A1.
func (s *Set) AddTimeline(film Timeline) (id.Timeline, error) {
	film.ID = s.newTimeline(film)
	for _, kind := range []TrackKind{Video, Audio} {
		if _, err := s.AddTrack(film.ID, kind, ""); err != nil {
			return "", err
		}
	}
	return film.ID, nil
}

func (s *Set) newTimeline(film Timeline) id.Timeline {
	film.ID = id.Next[id.Timeline](s.ids)
	s.All.Put(film.ID, film)
	return film.ID
}

// Duration is where the last clip ends. Music does not lengthen a film.
func (s *Set) Duration(film id.Timeline) mediatime.Ticks {
	var end mediatime.Ticks
	for _, track := range s.TracksOf(film) {
		if track.Kind != Music {
			end = max(end, s.TrackEnd(track.ID))
		}
	}
	return end
}

// Reformat gives a timeline another format. Each edge moves to the nearest frame of the new rate
// that leaves every clip at least one frame long and inside its media.
//
//	new frames  |    |    |    |
//	before      [ A     ][ B  ]
//	after       [ A      ][ B ]
func (s *Set) Reformat(film Timeline, format mediatime.Format, media MediaLookup) {
	was, _ := s.All.Get(film.ID)
	film.Format = format
	s.All.Put(film.ID, film)
	if was.Format.Rate == format.Rate {
		return
	}
	frame := format.Rate.Frame()
	for _, track := range s.TracksOf(film.ID) {
		var end mediatime.Ticks
		for _, placed := range s.ClipsIn(track.ID, Always) {
			clip := placed.Clip
			start := max(end, placed.Start.Round(frame))
			clip.Speed = mediatime.SpeedNear(clip.Speed.Factor(), frame)
			clip.Length = placed.End().Round(frame) - start
			if extent, _ := s.ExtentOf(clip, media); clip.Nested == "" {
				clip.Length = min(clip.Length, extent.allowedLength(clip, frame))
			}
			clip.Length = max(clip.Length, frame)
			clip.Gap = start - end
			clip.Backtimed = clip.Backtimed.Floor(frame)
			if was := clip.Transition; was != nil {
				clip.Transition = &Transition{Style: was.Style, Sides: was.Round(frame)}
			}
			end = start + clip.Length
			s.put(clip)
		}
	}
	s.MarkersOn(film.ID).Remap(func(span mediatime.Range) mediatime.Range {
		return mediatime.Range{Start: span.Start.Round(frame), End: span.End.Round(frame)}
	})
}

func (s *Set) clearTimeline(film id.Timeline) {
	for _, track := range s.TracksOf(film) {
		s.RemoveTrack(track)
	}
	s.MarkersOn(film).Replace(nil)
}

// DeleteTimeline removes a timeline with all that is on it.
func (s *Set) DeleteTimeline(film id.Timeline) error {
	if uses := s.clipsNesting(film); len(uses) > 0 {
		return fault.New(fault.InUse, "%s is nested in %s as %s; clip_unnest or clip_delete that first", film, s.TimelineOf(uses[0].Track).ID, uses[0].ID)
	}
	if s.All.Len() == 1 {
		return fault.New(fault.InUse, "%s is the only timeline, and a project always has one; range_lift clears it", film)
	}
	s.clearTimeline(film)
	s.All.Delete(film)
	return nil
}
