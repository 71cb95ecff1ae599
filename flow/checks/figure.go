package checks

import (
	"slices"

	"caskfilm/flow/evaluate"
	"caskfilm/flow/layout"
	"caskfilm/media/raster"
	"caskfilm/media/vector"
)

// figureWords are those of a chart or of code, in the node's coordinates.
type figureWords struct {
	box vector.Rect
	// em is the size of most of them, or 0 if there are none.
	em      float64
	missing []rune
}

func (c *checker) wordsOf(n *evaluate.Node) (words figureWords) {
	if n.Code != nil {
		return figureWords{box: layout.Edges(n.Properties.CodePadding).Inside(n.Box), em: n.Code.FontSize, missing: n.Code.Text.Missing}
	}
	figure, typeset := c.scene.Chart(n)
	if len(figure.Labels) == 0 {
		return words
	}
	var corners []vector.Point
	var sizes []float64
	for _, label := range figure.Labels {
		corners, sizes = append(corners, label.Box.Min, label.Box.Max), append(sizes, label.Size)
		words.missing = append(words.missing, typeset(label.Caption).Missing...)
	}
	slices.Sort(sizes)
	words.box, words.em = raster.BoundingBox(corners...), sizes[len(sizes)/2]
	return words
}

// seeFigure judges the words of a chart or of code by their size, their glyphs and the frame's edge.
func (s *shot) seeFigure(who *subject, n *evaluate.Node, around surround) {
	words := s.wordsOf(n)
	seen := s.sight(who, n, around, words.box)
	s.checkGlyphs(who, n, words.missing)
	if words.em == 0 || !seen.solid || seen.racing {
		return
	}
	seen.em = words.em * n.ToScreen.AxisScales().Y
	if seen.em > who.largest.em {
		who.largest = largest{em: seen.em, at: s.Start}
	}
	if isClipped := around.window != s.frame; !isClipped && !s.checkFrame(seen) {
		who.seenWhole = true
	}
}
