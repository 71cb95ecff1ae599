package timeline

import (
	"caskfilm/internal/id"
	"caskfilm/media/mediatime"
)

// Segment is what a track plays for a while: nothing, one clip, or two in a transition.
type Segment struct {
	Span  mediatime.Range
	Clips []Placed
	// Zone is all the time that the transition takes, if there is one.
	Transition *Transition
	Zone       mediatime.Range
}

// SegmentAt returns what a track plays at a time.
func (s *Set) SegmentAt(track id.Track, at mediatime.Ticks) Segment {
	clip, ok := s.ClipAt(track, at)
	if !ok {
		gap := Always
		if clip.ID != "" {
			gap.Start = clip.End()
		}
		if next, ok := s.index(track).firstFrom(at); ok {
			gap.End = next.Start
		}
		return Segment{Span: gap}
	}
	alone := Segment{Span: clip.Span(), Clips: []Placed{clip}}
	last := s.lastOfShot(clip)
	if previous, ok := s.Previous(s.firstOfShot(clip)); ok && previous.Transition != nil {
		zone := previous.Transition.Around(previous.End())
		if zone.Contains(at) {
			return Segment{Span: zone.Intersect(clip.Span()), Clips: []Placed{previous, clip}, Transition: previous.Transition, Zone: zone}
		}
		alone.Span.Start = max(alone.Span.Start, zone.End)
	}
	if next, ok := s.Next(last); ok && last.Transition != nil {
		zone := last.Transition.Around(last.End())
		if zone.Contains(at) {
			return Segment{Span: zone.Intersect(clip.Span()), Clips: []Placed{clip, next}, Transition: last.Transition, Zone: zone}
		}
		alone.Span.End = min(alone.Span.End, zone.Start)
	}
	return alone
}

// Playing lists the clips of a track that are seen or heard in a range, with those that reach into it through a transition.
func (s *Set) Playing(track id.Track, span mediatime.Range) []Placed {
	clips := s.ClipsIn(track, span)
	if len(clips) == 0 {
		return nil
	}
	if opening := s.SegmentAt(track, span.Start); opening.Transition != nil && !opening.Clips[0].is(clips[0]) {
		clips = append(opening.Clips[:1], clips...)
	}
	if closing := s.SegmentAt(track, span.End-1); closing.Transition != nil && !closing.Clips[1].is(clips[len(clips)-1]) {
		clips = append(clips, closing.Clips[1])
	}
	return clips
}

// firstOfShot goes back over splits, as far as transitions could matter.
func (s *Set) firstOfShot(clip Placed) Placed {
	for first := clip; ; {
		previous, adjoins := s.Previous(first)
		if !adjoins || previous.Transition != nil || clip.Start-first.Start >= 2*MaxTransition || !previous.ContinuesInto(first) {
			return first
		}
		first = previous
	}
}

// lastOfShot goes forwards likewise.
func (s *Set) lastOfShot(clip Placed) Placed {
	for last := clip; ; {
		next, adjoins := s.Next(last)
		if !adjoins || last.Transition != nil || last.End()-clip.End() >= 2*MaxTransition || !last.ContinuesInto(next) {
			return last
		}
		last = next
	}
}
