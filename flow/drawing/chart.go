package drawing

import (
	"caskfilm/flow/chart"
	"caskfilm/flow/evaluate"
	"caskfilm/media/display"
	"caskfilm/media/raster"
	"caskfilm/media/typeset"
	"caskfilm/media/vector"
)

func (s *sample) chart(n *evaluate.Node) *display.Item {
	figure, set := s.scene.Chart(n)
	item := group()
	for _, mark := range figure.Shapes {
		add(item, shape(mark))
	}
	for _, label := range figure.Labels {
		switch {
		case !s.drawsSwatches(n):
			add(item, s.chartLabel(label, set(label.Caption)))
		case s.options.Swatches[n.Model.ID]:
			add(item, filled(rounded(label.Box, evenly(0)), solid(label.Colour)))
		}
	}
	for i, tip := range figure.Tips {
		s.marks.note(n, i, vector.Rect{Min: tip, Max: tip}, n.ToScreen)
	}
	return groupOrNil(item.Children)
}

func (s *sample) chartLabel(label chart.Label, block *typeset.Block) *display.Item {
	words := group()
	for _, stretch := range outlinesOf(block).stretches {
		if glyph := block.Glyphs[stretch.from]; glyph.Picture != nil {
			add(words, faded(s.emoji(glyph), float64(label.Colour.A)))
		} else {
			add(words, filled(along(stretch.outline), solid(label.Colour)))
		}
	}
	return moved(raster.Translation(label.Box.Min), words.Children...)
}
