package timeline

import (
	"slices"

	"caskfilm/media/effect"
	"caskfilm/media/mediatime"
)

// Angle is a camera of a multicam edit: all that one track plays of one recording, however it has been cut.
type Angle struct{ Clip }

// AngleClips lists an angle's clips in a range.
func (s *Set) AngleClips(angle Angle, span mediatime.Range) []Placed {
	return slices.DeleteFunc(s.ClipsIn(angle.Track, span), func(c Placed) bool { return c.SourceName() != angle.SourceName() })
}

// ShowAngle hides the pictures of the other angles in a range, wherever the chosen one has a picture. No sound changes.
//
//	before  V2  [ B          ]
//	        V1  [ A          ]
//	after   V2  [ B ]·····[ B]
//	        V1  [ A ][ A ][ A]
func (s *Set) ShowAngle(angles []Angle, chosen int, span mediatime.Range) {
	var covered []mediatime.Range
	for _, clip := range s.AngleClips(angles[chosen], span) {
		covered = append(covered, clip.Span().Intersect(span))
	}
	for _, part := range mediatime.Union(covered) {
		for i, angle := range angles {
			wrong := func(c Placed) bool { return c.Hidden != (i != chosen) }
			for _, edge := range []mediatime.Ticks{part.Start, part.End} {
				if across := s.AngleClips(angle, mediatime.Span(edge, 1)); slices.ContainsFunc(across, wrong) {
					s.splitAll(s.WithLinked(across), edge)
				}
			}
			for _, clip := range s.AngleClips(angle, part) {
				s.Change(clip.ID, func(c *Clip) { c.Hidden = i != chosen })
			}
		}
	}
}

// SwitchesAngle reports whether a camera is switched on or off at the cut between two clips.
func (p Placed) SwitchesAngle(next Placed) bool {
	return p.Hidden != next.Hidden && p.ContinuesInto(next)
}

// OtherAngles lists the clips on other video tracks that end a shot or start one as a camera is switched the opposite way, at a clip's end.
func (s *Set) OtherAngles(clip Placed) (others []Placed) {
	if next, adjoins := s.Next(clip); !adjoins || !clip.SwitchesAngle(next) {
		return nil
	}
	at := clip.End()
	if clip.Hidden {
		at--
	}
	for _, track := range s.TracksOf(s.TrackOf(clip.Clip).Timeline) {
		other, ok := s.ClipAt(track.ID, at)
		if ok && other.Outputs(effect.Picture, track) && !other.IsOverlay() && (other.Start == clip.End() || other.End() == clip.End()) {
			others = append(others, other)
		}
	}
	return others
}
