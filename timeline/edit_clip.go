package timeline

import (
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/internal/mediatime"
)

// Add puts a new clip in free space.
//
//	before  [ A ]
//	after   [ A ]   [ N ]
func (s *Set) Add(clip Clip, at mediatime.Ticks) id.Clip { return s.place(clip, at) }

// Overwrite lays a new clip over whatever is on its track.
//
//	before  [ A      ][ B      ]
//	after   [ A  ][ N     ][ B ]
func (s *Set) Overwrite(clip Clip, at mediatime.Ticks) id.Clip {
	s.clear(clip.Track, mediatime.Span(at, clip.Length))
	return s.place(clip, at)
}

// Insert opens a gap on every track that ripples with the new clip's, and puts the clip in it.
//
//	before  [ A      ][ B ]
//	after   [ A ][ N ][ A'][ B ]
func (s *Set) Insert(clip Clip, at mediatime.Ticks) id.Clip {
	for _, track := range s.rippleGroup(clip.Track) {
		if across, ok := s.index(track.ID).lastBy(at - 1); ok && across.End() > at {
			s.split(across, at)
		}
		s.shiftFrom(track.ID, at, clip.Length)
	}
	return s.place(clip, at)
}

// Move takes a clip to another time or track.
//
//	before  [ A ][ B ]
//	after        [ B ]  [ A ]
func (s *Set) Move(clip Placed, track id.Track, at mediatime.Ticks) {
	if room := s.Room(clip); track == clip.Track && room.Contains(at) {
		s.setWindow(clip.ID, clip.Window(), at-clip.Start)
		return
	}
	s.remove(clip.ID)
	clip.Track = track
	s.place(clip.Clip, at)
}

// Trim changes a clip's source window. The frames that remain keep their times.
//
//	before  [ A      ][ B ]
//	after     [ A  ]  [ B ]
func (s *Set) Trim(clip Placed, window mediatime.Range) {
	s.setWindow(clip.ID, window, window.Start-clip.In)
}

// Split cuts a clip in two and returns the right half. No frame of the film changes.
//
//	before  [ A        ]
//	after   [ A ][ A'  ]
func (s *Set) Split(clip Placed, at mediatime.Ticks) (id.Clip, error) {
	frame := s.TimelineOf(clip.Track).Format.Rate.Frame()
	switch {
	case clip.Length == frame:
		return "", fault.New(fault.OutOfRange, "%s is one frame long and cannot be split", clip.ID)
	case at <= clip.Start || at >= clip.End():
		return "", fault.New(fault.OutOfRange, "%s is not inside %s; it can be split from %s",
			at, clip.ID, mediatime.Range{Start: clip.Start + frame, End: clip.End() - frame})
	}
	return s.split(clip, at), nil
}

// Delete removes clips and leaves gaps.
//
//	before  [ A ][ B ][ C ]
//	after   [ A ]     [ C ]
func (s *Set) Delete(clips []Placed) {
	for _, clip := range clips {
		s.remove(clip.ID)
	}
}

// SetEnabled switches a whole clip on or off. It keeps its place.
func (s *Set) SetEnabled(name id.Clip, enabled bool) {
	clip, _ := s.clips.Get(name)
	clip.Disabled = !enabled
	s.put(clip)
}

// SetMuted switches a clip's sound off or on.
func (s *Set) SetMuted(name id.Clip, muted bool) {
	clip, _ := s.clips.Get(name)
	clip.Muted = muted
	s.put(clip)
}
