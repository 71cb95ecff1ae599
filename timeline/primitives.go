package timeline

import (
	"cmp"

	"caskfilm/internal/id"
	"caskfilm/media/mediatime"
)

// The five primitives. All but shift leave every other clip at its time.

// place puts a clip on its track at a time. One without an id gets one, and so do its modifiers.
func (s *Set) place(clip Clip, at mediatime.Ticks) id.Clip {
	if clip.ID == "" {
		clip.ID = id.Next[id.Clip](s.ids)
		clip.Modifiers = clip.Modifiers.WithNewIDs(s.ids)
	}
	previous, _ := s.index(clip.Track).lastBy(at)
	previous.Track = clip.Track
	clip.Order = s.orderAfter(previous.Clip)
	clip.Gap = at - previous.End()
	s.put(clip)
	s.shiftAfter(clip, -(clip.Gap + clip.Length))
	return clip.ID
}

// remove takes a clip off its track.
func (s *Set) remove(name id.Clip) {
	if clip, ok := s.clips.Get(name); ok {
		s.shiftAfter(clip, clip.Gap+clip.Length)
		s.discard(clip)
	}
}

// discard removes a clip, and leaves the gap of the next one to the caller.
func (s *Set) discard(clip Clip) {
	s.clips.Delete(clip.ID)
	s.reindex(clip, Clip{})
}

// shift moves a clip and all that follow it on its track.
func (s *Set) shift(name id.Clip, by mediatime.Ticks) {
	if clip, ok := s.clips.Get(name); ok && by != 0 {
		clip.Gap += by
		s.put(clip)
	}
}

func (s *Set) shiftAfter(clip Clip, by mediatime.Ticks) {
	clip, _ = s.clips.Get(clip.ID) // it may have been renumbered
	if next, ok := s.index(clip.Track).after(clip); ok {
		s.shift(next.ID, by)
	}
}

// rewrite stores a clip with other contents or another length, and moves its start by some time. It keeps its place in the order.
func (s *Set) rewrite(clip Clip, startBy mediatime.Ticks) {
	was, _ := s.clips.Get(clip.ID)
	clip.Order, clip.Gap = was.Order, was.Gap+startBy
	s.put(clip)
	s.shiftAfter(clip, was.Length-clip.Length-startBy)
}

// rewriteAll is rewrite for clips that are given with their new times.
func (s *Set) rewriteAll(clips []Placed) {
	moves := make([]mediatime.Ticks, len(clips))
	for i, clip := range clips {
		was, _ := s.Clip(clip.ID)
		moves[i] = clip.Start - was.Start
	}
	for i, clip := range clips {
		s.rewrite(clip.Clip, moves[i])
	}
}

// split cuts a clip at a time inside it and returns the right half, which is linked to nothing. The left keeps the id.
func (s *Set) split(clip Placed, at mediatime.Ticks) id.Clip {
	right := clip.Part(mediatime.Range{Start: at, End: clip.End()}).Clip
	right.ID, right.Link = "", ""
	s.rewrite(clip.Part(mediatime.Range{Start: clip.Start, End: at}).Clip, 0)
	made := s.place(right, at)
	s.splitFrom[made] = cmp.Or(s.splitFrom[clip.ID], clip.ID)
	return made
}

// Change alters a clip where it stands.
func (s *Set) Change(name id.Clip, change func(*Clip)) {
	clip, _ := s.clips.Get(name)
	change(&clip)
	s.rewrite(clip, 0)
}
