package timeline

import (
	"reflect"

	"caskfilm/media/effect"
	"caskfilm/media/mediatime"
)

// extendMoves extends each preset move that starts or stops at a cut to the far end of the transition there.
// It goes no further than before, and so never shows an edge of the picture.
//
//	clips   [ A      /][/      B ]
//	before  ---------->
//	after   ------------->
func (s *Set) extendMoves(withTransitions []Placed) {
	for _, outgoing := range withTransitions {
		incoming, _ := s.Next(outgoing)
		cut, frame := outgoing.End(), s.FrameOf(outgoing.Clip)
		zone := outgoing.Transition.Around(cut)
		// A reversed clip's keys are a frame early.
		s.extendMove(outgoing, s.Previous, mediatime.Range{Start: cut - frame, End: zone.End}, effect.Modifier.EndingLater)
		s.extendMove(incoming, s.Next, mediatime.Range{Start: zone.Start, End: cut}, effect.Modifier.StartingEarlier)
	}
}

// extendMove treats every piece of a shot alike, so that the move does not jump at a split.
func (s *Set) extendMove(
	piece Placed,
	beyond func(Placed) (Placed, bool),
	handle mediatime.Range,
	extend func(effect.Modifier, mediatime.Range) effect.Modifier,
) {
	for {
		piece, _ = s.Clip(piece.ID) // the transition at its other end may have changed it
		extended := piece.Modifiers.Map(func(m effect.Modifier) effect.Modifier { return extend(m, effect.MapSpan(handle, piece.KeyTime)) })
		if len(extended) == 0 || reflect.DeepEqual(extended, piece.Modifiers) {
			return
		}
		s.Change(piece.ID, func(c *Clip) { c.Modifiers = extended })
		other, adjoins := beyond(piece)
		if !adjoins || !piece.ContinuesInto(other) && !other.ContinuesInto(piece) {
			return
		}
		piece = other
	}
}
