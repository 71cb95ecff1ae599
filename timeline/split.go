package timeline

import (
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/media/mediatime"
)

// Split cuts the first of some clips in two, and the others if they lie across the same time. It returns the first's right half.
// No frame of the film changes.
//
//	before  [ A        ]
//	after   [ A ][ A'  ]
func (s *Set) Split(clips []Placed, at mediatime.Ticks) (id.Clip, error) {
	for i, clip := range clips {
		if clip.Loop {
			s.unroll([]Track{s.TrackOf(clip.Clip)}, clip.Span())
			clips[i], _ = s.Clip(clip.ID)
		}
	}
	clip := clips[0]
	switch frame := s.FrameOf(clip.Clip); {
	case clip.Length == frame:
		return "", fault.New(fault.OutOfRange, "%s is one frame long and cannot be split", clip.ID)
	case at <= clip.Start || at >= clip.End():
		return "", fault.New(fault.OutOfRange, "%s is not inside %s; it can be split from %s",
			at, clip.ID, mediatime.Range{Start: clip.Start + frame, End: clip.End() - frame})
	}
	return s.splitAll(clips, at)[0], nil
}

// splitAll splits those of some clips that lie across a time. Right halves are linked as the wholes were, under a new link.
func (s *Set) splitAll(clips []Placed, at mediatime.Ticks) (halves []id.Clip) {
	links := s.newLinks()
	for _, clip := range clips {
		if clip.Start < at && at < clip.End() {
			half := s.split(clip, at)
			halves = append(halves, half)
			if clip.Link != "" {
				s.Change(half, func(c *Clip) { c.Link = links(clip.Link) })
			}
		}
	}
	return halves
}

// Join heals the split after each of some clips. The first must have one. No frame of the film changes.
//
//	before  [ A ][ A'  ]
//	after   [ A        ]
func (s *Set) Join(clips []Placed) error {
	for i, clip := range clips {
		next, adjoins := s.Next(clip)
		whole, alike := clip.Joined(next)
		switch {
		case alike:
			s.remove(next.ID)
			s.rewrite(whole.Clip, 0)
		case i > 0:
		case !adjoins:
			return fault.Invalid("no clip starts where %s ends, at %s, so there is no split to heal", clip.ID, clip.End())
		case !clip.ContinuesInto(next):
			return fault.Invalid("%s does not take up the same source at the same speed where %s leaves it, so that is a cut and not a split", next.ID, clip.ID)
		default:
			return fault.Invalid("%s and %s differ in gain, fit, modifiers or muting, or have a fade or a transition between them, "+
				"and joining would lose that; clip_get shows each", clip.ID, next.ID)
		}
	}
	return nil
}
