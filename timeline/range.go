package timeline

import (
	"slices"

	"caskfilm/media/mediatime"
)

// Lift clears a range on some tracks and leaves a gap.
//
//	before  [ A      ][ B      ]
//	after   [ A  ]         [ B ]
func (s *Set) Lift(tracks []Track, span mediatime.Range) { s.clear(tracks, span, Placed.Trimmed) }

// Extract cuts some ranges, which do not overlap, out of some tracks and closes the gaps.
//
//	before  [ A      ][ B      ]
//	after   [ A  ][ B ]
func (s *Set) Extract(tracks []Track, spans ...mediatime.Range) {
	var ripples []ripple
	for _, span := range spans {
		s.Lift(tracks, span)
		ripples = append(ripples, ripple{tracks: tracks, from: span.End, by: -span.Length()})
	}
	s.applyRipples(ripples...)
}

// OpenGap splits whatever lies across a time on some tracks, and moves all after it later.
//
//	before  [ A      ][ B ]
//	after   [ A ]     [ A'][ B ]
func (s *Set) OpenGap(tracks []Track, span mediatime.Range) {
	s.unroll(tracks, mediatime.Span(span.Start, 1))
	s.splitAll(s.clipsOn(tracks, mediatime.Span(span.Start, 1)), span.Start)
	s.applyRipples(ripple{tracks: tracks, from: span.Start, by: span.Length()})
}

// CloseGaps takes out the time in which some tracks are all empty, and ripples a group of tracks to suit.
//
//	before    [ A ]   [ B ]
//	after   [ A ][ B ]
func (s *Set) CloseGaps(watched, group []Track) {
	var filled []mediatime.Range
	var end mediatime.Ticks
	for _, clip := range s.clipsOn(watched, Always) {
		filled = append(filled, clip.Span())
		end = max(end, clip.End())
	}
	var ripples []ripple
	for _, gap := range mediatime.Span(0, end).Without(filled) {
		ripples = append(ripples, ripple{tracks: group, from: gap.End, by: -gap.Length()})
	}
	s.applyRipples(ripples...)
}

// clear takes a range out of some tracks. Keep says what becomes of a clip that loses an end.
func (s *Set) clear(tracks []Track, span mediatime.Range, keep func(Placed, mediatime.Range) Placed) {
	s.unroll(tracks, span)
	clips := s.clipsOn(tracks, span)
	around := slices.DeleteFunc(slices.Clone(clips), func(c Placed) bool { return c.Start >= span.Start })
	if len(s.splitAll(around, span.End)) > 0 {
		clips = s.clipsOn(tracks, span)
	}
	for _, clip := range clips {
		if rest := clip.Span().Without([]mediatime.Range{span}); rest == nil {
			s.remove(clip.ID)
		} else {
			s.rewrite(keep(clip, rest[0]).Clip, rest[0].Start-clip.Start)
		}
	}
}
