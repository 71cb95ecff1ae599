package timeline

import (
	"caskfilm/internal/id"
	"caskfilm/media/mediatime"
)

// Replace makes the first of some clips play other media from a source time. Those of the rest that played the same media follow.
//
//	before  [ A    ][ B ]
//	after   [ N    ][ B ]
func (s *Set) Replace(clips []Placed, with Clip, still bool) (replaced []id.Clip) {
	lead := clips[0]
	for i, clip := range clips {
		if i > 0 && (clip.IsGraphic() || clip.SourceName() != lead.SourceName()) {
			continue
		}
		replaced = append(replaced, clip.ID)
		s.Change(clip.ID, func(c *Clip) {
			c.Asset, c.Nested = with.Asset, with.Nested
			c.Title, c.Shape, c.FreezeAt, c.Values = nil, nil, nil, with.Values
			c.dropPath()
			c.LoopRange, c.CardRef = mediatime.Range{}, CardRef{}
			c.In += with.In - lead.In
			c.Sync += with.In - lead.In
			if still && !c.AsShot() {
				c.Modifiers = c.Modifiers.Retimed(func(key mediatime.Ticks) mediatime.Ticks { return clip.TimeOfKey(key) - clip.Start })
				c.Retime, c.KeyOffset = Retime{}, 0
			}
		})
		if with.SourceName() == lead.SourceName() {
			s.SetPath(clip.ID, s.Path(clip.Clip))
		}
	}
	return replaced
}
