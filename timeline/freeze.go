package timeline

import (
	"caskfilm/internal/id"
	"caskfilm/media/effect"
	"caskfilm/media/mediatime"
)

// Freeze holds the frame that a clip shows as a span starts, or its last. Put is [Set.Insert] or [Set.Overwrite].
// A freeze that becomes the shot's start or end takes over the fade and the transition there.
//
//	before  [ A   ]><[ B ]
//	after   [ A   ][ F ]><[ B ]
func (s *Set) Freeze(clip Placed, span mediatime.Range, put func(Clip, mediatime.Ticks) id.Clip) id.Clip {
	frame := s.FrameOf(clip.Clip)
	held := clip.frozen(min(span.Start, clip.End()-frame), span.Length(), frame)
	s.Change(clip.ID, func(c *Clip) {
		if span.Start == clip.Start && c.PictureFade.In.Past == 0 {
			held.PictureFade.In, c.PictureFade.In = c.PictureFade.In, Fade{}
		}
		if span.Start == clip.End() && c.PictureFade.Out.Past == 0 {
			held.PictureFade.Out, c.PictureFade.Out = c.PictureFade.Out, Fade{}
		}
		if span.Start == clip.End() {
			held.Transition, c.Transition = c.Transition, nil
		}
	})
	if clip.CardRef.Card != "" {
		held.CardRef = CardRef{Card: clip.CardRef.Card, Role: CardFreeze}
	}
	held.PictureFade = held.PictureFade.FittedTo(held.Length)
	return put(held, span.Start)
}

// frozen returns a new clip that holds the frame which this one shows at a time, treated as it is then.
func (p Placed) frozen(at, length, frame mediatime.Ticks) Clip {
	still := func(m effect.Modifier) effect.Modifier { return m.FrozenAt(p.KeyTime(at)) }
	return Clip{
		Track:     p.Track,
		Length:    length,
		Asset:     p.Asset,
		Nested:    p.Nested,
		FreezeAt:  new(p.SourceFrameAt(at, frame)),
		Disabled:  p.Disabled,
		Hidden:    p.Hidden,
		Fit:       p.Fit,
		Modifiers: p.pictureOnly().Modifiers.Map(still).Canonical(),
	}
}
