package checks

import (
	"slices"

	"caskfilm/flow/checks/shapes"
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
	// atRest has a chart's labels, or some of the letters of code that are in view and in focus. It is empty while they change.
	atRest []letter
}

func wordsOfCode(n *evaluate.Node) figureWords {
	text := n.Code.Text
	words := figureWords{box: layout.Edges(n.Properties.CodePadding).Inside(n.Box), em: n.Code.FontSize, missing: text.Missing}
	if text.Motion != nil || n.Code.Leaving != nil {
		return words
	}
	toNode := raster.Translation(text.Origin).Then(n.Code.ToNode)
	for _, sample := range newLettering(text.Block).letters {
		sample.body = toNode.Bounds(sample.body)
		if text.Looks[sample.part.Run].Opacity > 0.99 && shapes.Contains(words.box, sample.body.Centre()) {
			words.atRest = append(words.atRest, sample)
		}
	}
	return words
}

func (c *checker) wordsOfChart(n *evaluate.Node) (words figureWords) {
	figure, typeset := c.scene.Chart(n)
	if len(figure.Labels) == 0 {
		return words
	}
	data := n.Properties.Data
	changing := n.Properties.Progress < 1 || data.From != data.To && 0 < data.Progress && data.Progress < 1
	var corners []vector.Point
	var sizes []float64
	for _, label := range figure.Labels {
		corners, sizes = append(corners, label.Box.Min, label.Box.Max), append(sizes, label.Size)
		words.missing = append(words.missing, typeset(label.Caption).Missing...)
		if !changing {
			words.atRest = append(words.atRest, letter{body: label.Box})
		}
	}
	slices.Sort(sizes)
	words.box, words.em = raster.BoundingBox(corners...), sizes[len(sizes)/2]
	return words
}

// seeFigure judges the words of a chart or of code by their size, their glyphs, their contrast and the frame's edge.
func (s *shot) seeFigure(who *subject, n *evaluate.Node, around surround) {
	var words figureWords
	if n.Code != nil {
		words = wordsOfCode(n)
	} else {
		words = s.wordsOfChart(n)
	}
	seen := s.sight(who, n, around, words.box)
	s.checkGlyphs(who, n, words.missing)
	if words.em == 0 || !seen.solid || seen.racing {
		who.contrast = contrast{}
		return
	}
	seen.em = words.em * n.ToScreen.AxisScales().Y
	if seen.em > who.largest.em {
		who.largest = largest{em: seen.em, at: s.Start}
	}
	if isClipped := around.window != s.frame; !isClipped && !s.checkFrame(seen) {
		who.seenWhole = true
	}
	who.letters, seen.toScreen = &lettering{letters: words.atRest}, n.ToScreen
	if len(words.atRest) > 0 && seen.sharp() {
		seen.exposure = s.expose(seen, around)
	}
	if seen.shown > 0 {
		s.steadyTexts = append(s.steadyTexts, seen)
	} else {
		who.contrast = contrast{}
	}
}
