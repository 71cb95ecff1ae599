package drawing

import (
	"caskfilm/flow/evaluate"
	"caskfilm/media/display"
	"caskfilm/media/raster"
	"caskfilm/media/vector"
)

// drawsSwatches reports whether a node's words give way to bars, or to nothing.
func (s *sample) drawsSwatches(n *evaluate.Node) bool {
	return s.options.Swatches != nil && !s.scene.IsMask(n.Model.ID)
}

// swatch draws a bar for each run of each line of a text, or nothing if the text is not among the swatches.
func (s *sample) swatch(n *evaluate.Node, text *evaluate.Text, toNode vector.Affine) *display.Item {
	if !s.options.Swatches[n.Model.ID] {
		return nil
	}
	p := n.Properties
	var bars []*display.Item
	for glyphs := text.Glyphs; len(glyphs) > 0; {
		first := glyphs[0]
		bar := text.Letters[first.Letter]
		for ; len(glyphs) > 0 && glyphs[0].Run == first.Run && glyphs[0].Line == first.Line; glyphs = glyphs[1:] {
			cell := text.Letters[glyphs[0].Letter]
			bar = raster.BoundingBox(bar.Min, bar.Max, cell.Min, cell.Max)
		}
		bar.Min.Y, bar.Max.Y = first.Origin.Y-first.Size, first.Origin.Y+first.Size/4
		paint := p.Fill.In(vector.Rect{Max: text.Size})
		if text.Looks != nil {
			look := text.Looks[first.Run]
			paint = solid(look.Colour.Faded(look.Opacity))
		} else if own := runFill(p, first.Run); own != nil {
			paint = own.In(bar)
		}
		bars = append(bars, filled(rounded(bar, evenly(0)), paint))
	}
	return groupOrNil([]*display.Item{moved(raster.Translation(text.Origin).Then(toNode), bars...)})
}
