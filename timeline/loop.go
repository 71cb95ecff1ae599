package timeline

import (
	"slices"

	"caskfilm/internal/id"
	"caskfilm/media/mediatime"
)

const (
	minLoopLength = mediatime.Second / 2
	// A pass is a whole number of the mix's samples, so that no seam gains a silent one.
	loopStep = mediatime.Second / 48000
)

// Repeats reports whether the clip goes round its source.
func (c Clip) Repeats() bool { return c.Loop || !c.LoopRange.Empty() }

// PlayedSpan is the time that a clip takes up in its film. A loop goes on until the next clip or the film's end.
func (s *Set) PlayedSpan(clip Placed) mediatime.Range {
	run := clip.Span()
	if clip.Loop {
		run.End = max(run.End, min(s.Room(clip).End, s.Duration(s.TrackOf(clip.Clip).Timeline)))
	}
	return run
}

// clipsAndLoopsIn is [Set.ClipsIn] with a loop that began earlier and is still playing.
func (s *Set) clipsAndLoopsIn(track id.Track, span mediatime.Range) []Placed {
	clips := s.ClipsIn(track, span)
	if loop, inside := s.ClipAt(track, span.Start); !inside && loop.Loop && s.PlayedSpan(loop).Overlaps(span) {
		return append([]Placed{loop}, clips...)
	}
	return clips
}

// unrolled returns a loop as one clip that lasts until a time, and so can be cut like any other.
func (p Placed) unrolled(until mediatime.Ticks) Placed {
	if p.LoopRange.Empty() {
		p.LoopRange = p.SourceRange()
	}
	run := p.Trimmed(mediatime.Range{Start: p.Start, End: until})
	run.Loop = false
	run.fitFades()
	return run
}

// unroll readies the loops on some tracks for a cut in a range. One that a clip stops will still stop there if that clip goes.
func (s *Set) unroll(tracks []Track, span mediatime.Range) {
	for _, track := range tracks {
		for _, clip := range s.clipsAndLoopsIn(track.ID, mediatime.Range{Start: span.Start - 1, End: span.End}) {
			run, last := s.PlayedSpan(clip), s.Room(clip).End == MaxLength
			if clip.Loop && (run.Overlaps(span) || !last) {
				clip = clip.unrolled(run.End)
				clip.Loop = last
				s.rewrite(clip.Clip, 0)
			}
		}
	}
}

// LoopPasses returns a music clip as it is heard before a time: cut short there, or if it repeats, once for each time round.
// A loop that plays to the end of its media has that media's exact length, so that its beat does not slip.
func (s *Set) LoopPasses(clip Placed, extent Extent, until mediatime.Ticks) (passes []Placed) {
	switch {
	case clip.Start >= until:
		return nil
	case clip.Loop:
		if next, ok := s.index(clip.Track).firstFrom(clip.End()); ok {
			until = min(until, next.Start)
		}
		clip = clip.unrolled(until)
	default:
		clip = clip.Trimmed(mediatime.Range{Start: clip.Start, End: min(clip.End(), until)})
	}
	if clip.LoopRange.Empty() {
		return []Placed{clip}
	}
	period, first := clip.LoopRange.Length(), clip.LoopRange.Start
	if exact := extent.Length - first; (exact - period).Abs() < clip.TimeMap().ToSource(s.FrameOf(clip.Clip)) {
		period = exact.Floor(loopStep)
	}
	for round := (clip.In - first).Floor(period); first+round < clip.SourceRange().End; round += period {
		if span := clip.SpanOf(mediatime.Span(first+round, period)).Intersect(clip.Span()); !span.Empty() {
			pass := clip.Part(span)
			pass.In, pass.Loop = pass.In-round, false
			passes = append(passes, pass)
		}
	}
	if clip.Reverse {
		slices.Reverse(passes)
	}
	return passes
}
