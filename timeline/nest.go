package timeline

import (
	"slices"

	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/internal/mediatime"
)

// MaxDepth is how many timelines deep a nest may go.
const MaxDepth = 8

// Nesting lists the clips that nest a timeline, or any timeline if none is named.
func (s *Set) Nesting(film id.Timeline) (clips []Placed) {
	for track := range s.Tracks.Keys() {
		clips = append(clips, s.index(track).where(func(c *Clip) bool { return c.Nested != "" && (film == "" || c.Nested == film) })...)
	}
	return clips
}

// Overhang is how far a clip runs past the end of the timeline that it nests. That part is empty.
func (s *Set) Overhang(clip Clip) mediatime.Ticks {
	if clip.Nested == "" || clip.Held != nil {
		return 0
	}
	return max(clip.Length-Extent{Length: s.Duration(clip.Nested)}.Longest(clip, s.FrameOf(clip)), 0)
}

func (s *Set) checkNests() error {
	inside := map[id.Timeline][]id.Timeline{}
	for _, clip := range s.Nesting("") {
		if outer := s.TimelineOf(clip.Track).ID; !slices.Contains(inside[outer], clip.Nested) {
			inside[outer] = append(inside[outer], clip.Nested)
		}
	}
	const visiting = -1
	depths := map[id.Timeline]int{}
	var measure func(id.Timeline) error
	measure = func(film id.Timeline) error {
		if depth, seen := depths[film]; depth == visiting {
			return fault.New(fault.InvalidArgument, "%s would be inside itself; nest a copy of it, from timeline_duplicate", film)
		} else if seen {
			return nil
		}
		depth := 0
		depths[film] = visiting
		for _, inner := range inside[film] {
			if err := measure(inner); err != nil {
				return err
			}
			depth = max(depth, depths[inner]+1)
		}
		if depths[film] = depth; depth > MaxDepth {
			return fault.New(fault.OutOfRange, "timelines would be nested %d deep in %s; the limit is %d", depth, film, MaxDepth)
		}
		return nil
	}
	for film := range s.Timelines.Keys() {
		if err := measure(film); err != nil {
			return err
		}
	}
	return nil
}

// Nest moves some clips of one timeline into a new one, and puts a clip of that on the lowest of their tracks.
//
//	before  V2   [ T ]
//	        V1  [ A  ][ B ]
//	after   V1  [ N       ]
func (s *Set) Nest(clips []Placed, name string) (id.Clip, error) {
	outer, span := s.TimelineOf(clips[0].Track), clips[0].Span()
	onTrack := map[id.Track][]Placed{}
	for _, clip := range clips {
		switch track := s.TrackOf(clip.Clip); {
		case track.Timeline != outer.ID:
			return "", fault.New(fault.InvalidArgument, "%s and %s are in different timelines", clips[0].ID, clip.ID)
		case track.Kind == Music:
			return "", fault.New(fault.InvalidArgument, "%s is music, which plays under the whole film; leave it out, or move it to an audio track", clip.ID)
		}
		span, onTrack[clip.Track] = mediatime.Range{Start: min(span.Start, clip.Start), End: max(span.End, clip.End())}, append(onTrack[clip.Track], clip)
	}
	tracks := slices.DeleteFunc(s.TracksOf(outer.ID), func(t Track) bool { return onTrack[t.ID] == nil })
	inner, host := s.newTimeline(Timeline{Name: name, Format: outer.Format}), tracks[0]
	nest := Clip{Track: host.ID, Nested: inner, Length: span.Length()}
	s.Delete(clips)
	for _, track := range tracks {
		// The host's own treatment goes on acting from outside.
		own := track
		if own.Gain, own.Duck = track.Gain-host.Gain, nil; track.ID == host.ID {
			own.Modifiers, own.Disabled, own.Muted = nil, false, false
		}
		twin := s.copyTrack(own, inner, span.Start)
		for _, clip := range slices.SortedFunc(slices.Values(onTrack[track.ID]), byStart) {
			if clip.Track = twin; track.ID == host.ID && clip.End() == span.End {
				nest.Transition, clip.Transition = clip.Transition, nil
			}
			s.place(clip.Clip, clip.Start-span.Start)
		}
	}
	return s.place(nest, span.Start), nil
}

// Unnest puts copies of what a clip nests in its place. The nested timeline stays in the project.
func (s *Set) Unnest(nest Placed) (made []id.Clip, err error) {
	inner, _ := s.Timelines.Get(nest.Nested)
	host, outer := s.TrackOf(nest.Clip), s.TimelineOf(nest.Track)
	switch plain := (Clip{Track: nest.Track, Length: nest.Length, Nested: nest.Nested, In: nest.In, Gain: nest.Gain, Muted: nest.Muted, Transition: nest.Transition}); {
	case nest.Nested == "":
		return nil, fault.New(fault.InvalidArgument, "%s plays %s, not a nested timeline", nest.ID, nest.Plays())
	case inner.Format.Rate != outer.Format.Rate || inner.Format.Width*outer.Format.Height != outer.Format.Width*inner.Format.Height || inner.Background != nil:
		return nil, fault.New(fault.InvalidArgument, "%s has another frame rate or shape than %s, or a background, so its clips would change; timeline_set changes that", inner.ID, outer.ID)
	case !nest.playsLike(plain):
		return nil, fault.New(fault.InvalidArgument, "%s has a speed, fit, fade or modifier of its own, or is switched off, which unfolding would lose; clip_get shows them", nest.ID)
	}
	s.remove(nest.ID)
	links, window, above := s.newLinks(), nest.Window(), host.Level
	for _, track := range s.TracksOf(inner.ID) {
		clips, kind := s.ClipsIn(track.ID, window), track.Kind
		if len(clips) == 0 {
			continue
		}
		least := 0
		if kind == Video && host.Kind != Video {
			kind = Audio
		} else if kind == Video {
			least = above
		}
		target, err := s.FreeTrack(outer.ID, kind, least, nest.Span())
		if err != nil {
			return nil, err
		}
		if kind == Video {
			above = target.Level + 1
		}
		for _, clip := range clips {
			clip = clip.Part(clip.Span().Intersect(window))
			clip.ID, clip.Track, clip.Link, clip.Finale = "", target.ID, links(clip.Link), 0
			clip.Gain, clip.Muted, clip.Disabled = clip.Gain+track.Gain+nest.Gain+host.Gain-target.Gain, clip.Muted || track.Muted || nest.Muted, clip.Disabled || track.Disabled
			if clip.Modifiers = slices.Concat(clip.Modifiers, clip.Fitted(track.Modifiers)); target.ID == host.ID && clip.End() == window.End {
				clip.Transition = nest.Transition
			}
			made = append(made, s.place(clip.Clip, nest.TimeOf(clip.Start)))
		}
	}
	return made, nil
}
