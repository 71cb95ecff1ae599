package timeline

import (
	"caskfilm/internal/id"
	"caskfilm/media/mediatime"
)

// Add puts a new clip in free space.
//
//	before  [ A ]
//	after   [ A ]   [ N ]
func (s *Set) Add(clip Clip, at mediatime.Ticks) id.Clip { return s.place(clip, at) }

// Overwrite lays a new clip over whatever is on its track. What stays of that does not change.
//
//	before  [ A      ][ B      ]
//	after   [ A  ][ N     ][ B ]
func (s *Set) Overwrite(clip Clip, at mediatime.Ticks) id.Clip {
	s.clear([]Track{s.TrackOf(clip)}, mediatime.Span(at, clip.Length), Placed.Part)
	return s.place(clip, at)
}

// Insert opens a gap on every track that ripples with the new clip's, and puts the clip in it.
//
//	before  [ A      ][ B ]
//	after   [ A ][ N ][ A'][ B ]
func (s *Set) Insert(clip Clip, at mediatime.Ticks) id.Clip {
	s.OpenGap(s.RippleGroup(clip.Track), mediatime.Span(at, clip.Length))
	return s.place(clip, at)
}
