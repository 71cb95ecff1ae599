package timeline

import (
	"image"
	"slices"

	"caskfilm/internal/id"
	"caskfilm/media/effect"
	"caskfilm/media/framing"
	"caskfilm/media/raster"
)

// Window returns the part of a picture that the fit keeps, if it crops.
func (f Fit) Window(picture, frame image.Point) (window framing.Window, crops bool) {
	placing := f.Place(picture, frame)
	kept := raster.PointOf(placing.Kept.Size()).Div(raster.PointOf(placing.Whole))
	if kept.Y < kept.X {
		window.Axis = framing.Vertical
	}
	window.Size = window.Axis.Of(kept)
	return window, window.Size < 1
}

// Follows reports whether the clip's crop has a path.
func (c Clip) Follows() bool {
	return slices.ContainsFunc(c.Modifiers, func(m effect.Modifier) bool { return m.Kind == effect.Follow })
}

// Path returns the clip's follow modifiers in source time, in which they suit any clip of the same media in the same shape.
func (s *Set) Path(clip Clip) effect.Stack {
	follows, _ := clip.Modifiers.Split(effect.Follow)
	return follows.Map(func(m effect.Modifier) effect.Modifier {
		if clip.Reverse {
			m = clip.mirrored(m, s.FrameOf(clip))
		}
		return m.Shifted(clip.In - clip.KeyOffset)
	})
}

// SetPath gives a clip the follow modifiers of a [Set.Path], in place of its own.
func (s *Set) SetPath(name id.Clip, path effect.Stack) {
	s.Change(name, func(c *Clip) {
		follows := s.followsAlong(*c, path).Map(func(m effect.Modifier) effect.Modifier {
			if m.ID == "" {
				m.ID = id.Next[id.Modifier](s.ids)
			}
			return m
		})
		c.dropPath()
		c.Modifiers = append(follows, c.Modifiers...)
	})
}

// followsAlong puts a path on a clip's own clock.
func (s *Set) followsAlong(c Clip, path effect.Stack) effect.Stack {
	return path.Map(func(m effect.Modifier) effect.Modifier {
		switch {
		case c.FreezeAt != nil && len(m.Keys) > 0:
			return m.FrozenAt(*c.FreezeAt)
		case c.Reverse:
			forwards := c
			forwards.Reverse = false
			return forwards.mirrored(m.Shifted(c.KeyOffset-c.In), s.FrameOf(c))
		}
		return m.Shifted(c.KeyOffset - c.In)
	})
}

// dropPath is for a clip that is given other media, or another shape.
func (c *Clip) dropPath() { _, c.Modifiers = c.Modifiers.Split(effect.Follow) }
