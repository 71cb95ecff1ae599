package timeline

import (
	"caskfilm/internal/id"
	"caskfilm/internal/mediatime"
)

// Lift clears a range on some tracks and leaves a gap.
//
//	before  [ A      ][ B      ]
//	after   [ A  ]         [ B ]
func (s *Set) Lift(tracks []Track, span mediatime.Range) {
	for _, track := range tracks {
		s.clear(track.ID, span)
	}
}

// Extract cuts a range out of every sync-locked track and closes the gap.
//
//	before  [ A      ][ B      ]
//	after   [ A  ][ B ]
func (s *Set) Extract(film id.Timeline, span mediatime.Range) {
	for _, track := range s.SyncLocked(film) {
		s.clear(track.ID, span)
		s.shiftFrom(track.ID, span.End, -span.Length())
	}
}

func (s *Set) clear(track id.Track, span mediatime.Range) {
	for _, clip := range s.ClipsIn(track, span) {
		head := mediatime.Range{Start: clip.In, End: clip.SourceTime(span.Start)}
		tail := mediatime.Range{Start: clip.SourceTime(span.End), End: clip.Window().End}
		switch {
		case head.Empty() && tail.Empty():
			s.remove(clip.ID)
		case head.Empty():
			s.Trim(clip, tail)
		case tail.Empty():
			s.Trim(clip, head)
		default:
			s.split(clip, span.End)
			s.Trim(clip, head)
		}
	}
}

// shiftFrom moves the clips of a track that start at or after a time.
func (s *Set) shiftFrom(track id.Track, from, by mediatime.Ticks) {
	if first, ok := s.index(track).firstFrom(from); ok {
		s.shift(first.ID, by)
	}
}
