package drawing

import (
	"caskfilm/flow/evaluate"
	"caskfilm/media/display"
)

func (s *sample) code(n *evaluate.Node) *display.Item {
	c, edge := n.Code, outlineOf(n)
	words := group()
	for _, text := range []*evaluate.Text{c.Numbers, c.Leaving, c.Text} {
		switch {
		case text == nil:
		case s.drawsSwatches(n):
			add(words, s.swatch(n, text, c.ToNode))
		default:
			add(words, s.letters(n, text, c.ToNode))
		}
	}
	return groupOrNil(append(layered(s.background(n, edge), edge, c.Overflows, words.Children), border(n, edge)))
}
