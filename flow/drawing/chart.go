package drawing

import (
	"caskfilm/flow/evaluate"
	"caskfilm/media/display"
	"caskfilm/media/raster"
	"caskfilm/media/vector"
)

func (s *sample) chart(n *evaluate.Node) *display.Item {
	figure, typeset := s.scene.Chart(n)
	item := group()
	for _, mark := range figure.Shapes {
		add(item, shape(mark))
	}
	for _, label := range figure.Labels {
		block, words := typeset(label.Caption), group()
		for _, stretch := range outlinesOf(block).stretches {
			if glyph := block.Glyphs[stretch.from]; glyph.Picture != nil {
				add(words, faded(s.emoji(glyph), float64(label.Colour.A)))
			} else {
				add(words, filled(along(stretch.outline), solid(label.Colour)))
			}
		}
		add(item, moved(raster.Translation(label.Box.Min), words.Children...))
	}
	for i, tip := range figure.Tips {
		s.marks.note(n, i, vector.Rect{Min: tip, Max: tip}, n.ToScreen)
	}
	return groupOrNil(item.Children)
}
