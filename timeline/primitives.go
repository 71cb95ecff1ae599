package timeline

import (
	"caskfilm/internal/id"
	"caskfilm/internal/mediatime"
)

// The five primitives. All but shift leave every other clip at its time.

// place puts a clip on its track at a time, giving it an id if it has none.
func (s *Set) place(clip Clip, at mediatime.Ticks) id.Clip {
	if clip.ID == "" {
		clip.ID = id.Next[id.Clip](s.ids)
	}
	previous, _ := s.index(clip.Track).lastBy(at)
	previous.Track = clip.Track
	clip.Order, clip.Gap = s.orderAfter(previous.Clip), at-previous.End()
	s.put(clip)
	s.shiftAfter(clip, -(clip.Gap + clip.Length))
	return clip.ID
}

// remove takes a clip off its track.
func (s *Set) remove(name id.Clip) {
	if clip, ok := s.clips.Get(name); ok {
		s.shiftAfter(clip, clip.Gap+clip.Length)
		s.unindex(name)
		s.clips.Delete(name)
	}
}

// shift moves a clip and all that follow it on its track.
func (s *Set) shift(name id.Clip, by mediatime.Ticks) {
	if clip, ok := s.clips.Get(name); ok && by != 0 {
		clip.Gap += by
		s.put(clip)
	}
}

func (s *Set) shiftAfter(clip Clip, by mediatime.Ticks) {
	if next, ok := s.index(clip.Track).after(clip); ok {
		s.shift(next.ID, by)
	}
}

// setWindow changes which part of its source a clip plays, and moves its start by some time.
func (s *Set) setWindow(name id.Clip, window mediatime.Range, startBy mediatime.Ticks) {
	clip, _ := s.clips.Get(name)
	endBy := startBy + window.Length() - clip.Length
	clip.In, clip.Length, clip.Gap = window.Start, window.Length(), clip.Gap+startBy
	s.put(clip)
	s.shiftAfter(clip, -endBy)
}

// split cuts a clip at a time inside it and returns the right half. The left keeps the id.
func (s *Set) split(clip Placed, at mediatime.Ticks) id.Clip {
	right := clip.Clip
	right.ID, right.In, right.Length = "", clip.SourceTime(at), clip.End()-at
	s.setWindow(clip.ID, mediatime.Range{Start: clip.In, End: right.In}, 0)
	return s.place(right, at)
}
