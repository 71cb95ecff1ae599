package timeline

import (
	"caskfilm/internal/id"
	"caskfilm/media/mediatime"
)

// Move takes some clips along by one time. The first may change track too.
//
//	before  [ A ][ B ]
//	after        [ B ]  [ A ]
func (s *Set) Move(clips []Placed, track id.Track, by mediatime.Ticks) {
	var lifted []Placed
	for i, clip := range clips {
		if by != 0 {
			clip.Backtimed = 0
		}
		if i == 0 && track != clip.Track || !s.Room(clip).Contains(clip.Start+by) {
			s.remove(clip.ID)
			if i == 0 {
				clip.Track = track
			}
			lifted = append(lifted, clip)
		} else {
			s.rewrite(clip.Clip, by)
		}
	}
	for _, clip := range lifted {
		s.place(clip.Clip, clip.Start+by)
	}
}

// Duplicate puts copies of some clips a time further on. Copies of linked clips are linked to each other.
//
//	before  [ A ][ B ]
//	after   [ A ][ B ]  [ A' ]
func (s *Set) Duplicate(clips []Placed, track id.Track, by mediatime.Ticks) (copies []id.Clip) {
	links := s.newLinks()
	for _, clip := range clips {
		if clip.Track == clips[0].Track {
			clip.Track = track
		}
		clip.ID, clip.Origin = "", ""
		clip.Link = links(clip.Link)
		clip.Backtimed = 0
		copies = append(copies, s.place(clip.Clip, clip.Start+by))
	}
	return copies
}
