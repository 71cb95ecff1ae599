package timeline

import (
	"slices"

	"caskfilm/internal/id"
	"caskfilm/media/mediatime"
)

// Guess is what an import assumed of a timeline's format, because its file does not say and none of its videos was there to.
type Guess struct {
	// Assets are those that the file names.
	Assets []id.Asset `json:"assets"`
	// Format is the one that it was given. A part that has been changed since is no longer a guess.
	Format mediatime.Format `json:"format"`
	// Rates are those that footage would have made it be counted at.
	Rates []mediatime.Rate `json:"rates,omitempty"`
}

// Recount makes a timeline that came from an EDL what it would be if that had been read at another rate. Its edges keep their
// timecodes, its fades and transitions their frames, and the speeds of the list's own assets their frames a second.
// Their source times are left to [Placed.SourceMoved].
func (s *Set) Recount(film Timeline, by mediatime.Recount, listed []id.Asset, media MediaLookup) {
	zero, frame := by.From.Time(film.TimecodeAt(0).Frame), by.To.Frame()
	recount := func(t mediatime.Ticks) mediatime.Ticks { return by.Time(zero+t) - by.Time(zero) }
	film.Format.Rate = by.To
	s.All.Put(film.ID, film)
	for _, track := range s.TracksOf(film.ID) {
		var end mediatime.Ticks
		clips := s.ClipsIn(track.ID, Always)
		for i, was := range clips {
			clip := was
			inList := slices.Contains(listed, clip.Asset)
			clip.Start = max(end, recount(was.Start))
			if was.Gap == 0 && !inList {
				clip.Start = end
			}
			// A list gives the timecode at which a fade to black begins.
			fade := max(was.PictureFade.Out.Length, was.SoundFade.Out.Length)
			clip.Length = recount(was.End()-fade) + by.Length(fade) - clip.Start
			if i+1 < len(clips) {
				clip.Length = min(clip.Length, recount(clips[i+1].Start)-clip.Start)
			}
			if inList {
				clip = clip.withRecountedSpeed(was, by)
			} else {
				clip.Speed = mediatime.SpeedNear(clip.Speed.Factor(), frame)
				if extent, _ := s.ExtentOf(clip.Clip, media); clip.Nested == "" {
					clip.Length = min(clip.Length, extent.allowedLength(clip.Clip, frame))
				}
			}
			clip.Length, clip.Gap = max(clip.Length, frame), clip.Start-end
			clip.Backtimed = clip.Backtimed.Floor(frame)
			for _, fades := range []*Fades{&clip.PictureFade, &clip.SoundFade} {
				fades.In.Length, fades.Out.Length = by.Length(fades.In.Length), by.Length(fades.Out.Length)
				*fades = fades.FittedTo(clip.Length)
			}
			if cut := was.Transition; cut != nil {
				clip.Transition = &Transition{Style: cut.Style, Sides: Sides{Before: by.Length(cut.Before), After: by.Length(cut.After)}}
			}
			end = clip.End()
			s.put(clip.Clip)
		}
	}
	s.remap(film.ID, func(span mediatime.Range) mediatime.Range {
		return mediatime.Range{Start: recount(span.Start), End: recount(span.End)}
	})
}

// withRecountedSpeed keeps the first frame that the clip played.
func (p Placed) withRecountedSpeed(was Placed, by mediatime.Recount) Placed {
	if !p.Speed.Normal() || p.Reverse {
		factor := p.Speed.Factor() * float64(by.From.Nominal()) / float64(by.To.Nominal())
		p.Speed = mediatime.SpeedNear(min(max(factor, MinSpeed), MaxSpeed), by.To.Frame())
	}
	p.In = max(p.In+was.firstPlayed(by.From)-p.firstPlayed(by.To), 0)
	return p
}

// firstPlayed is the source time of the clip's first frame, which is the one that a list states.
func (p Placed) firstPlayed(rate mediatime.Rate) mediatime.Ticks {
	if p.FreezeAt != nil {
		return *p.FreezeAt
	}
	return p.SourceOf(mediatime.Span(p.Start, rate.Frame())).Start
}

// SourceMoved returns a clip, on a timeline of some rate, with its first frame at the source time that a function makes of the old one.
func (p Placed) SourceMoved(rate mediatime.Rate, move func(mediatime.Ticks) mediatime.Ticks) Placed {
	first := p.firstPlayed(rate)
	shift := move(first) - first
	if p.FreezeAt != nil {
		p.FreezeAt = new(first + shift)
	} else {
		p.In += shift
	}
	if p.Link != "" {
		p.Sync += shift
	}
	return p
}
