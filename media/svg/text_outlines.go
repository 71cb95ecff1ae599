package svg

import (
	"caskfilm/media/display"
	"caskfilm/media/raster"
	"caskfilm/media/svg/scene"
	"caskfilm/media/svg/syntax"
	"caskfilm/media/typeset"
	"caskfilm/media/vector"
)

// drawSpans returns a <text>'s outlines. Its paints are laid over the box of them all.
func (r reader) drawSpans(spans []*span) *scene.Node {
	var box *vector.Rect
	for _, s := range spans {
		box = scene.Extended(box, s.toText().Bounds(vector.Rect{Max: s.block.Size}))
	}
	n := scene.Group()
	for _, s := range spans {
		n.Children = append(n.Children, r.drawSpan(s, *box))
	}
	n.Box = box
	return n
}

// toText maps the span's block to the coordinates of its <text>, or to the distances along and from its path.
func (s *span) toText() vector.Affine {
	fromBlock := raster.Translation(vector.Pt(0, -s.block.Lines[0].Baseline))
	return fromBlock.Then(syntax.Rotation(s.characters[0].degrees)).Then(raster.Translation(s.origin))
}

func (r reader) drawSpan(s *span, box vector.Rect) *scene.Node {
	n, outlines, place := scene.Group(), make([]vector.Builder, len(s.runs)), r.glyphPlacer(s)
	for _, glyph := range s.block.Glyphs {
		m, shows := place(glyph)
		switch {
		case !shows || s.styles[glyph.Run].invisible:
		case glyph.Picture != nil:
			n.Children = append(n.Children, scene.Transformed(m, r.emoji(glyph.Picture)))
		default:
			outlines[glyph.Run].Append(glyph.Path, m)
		}
	}
	for i, style := range s.styles {
		if path := outlines[i].Path(); !path.Empty() {
			n.Children = append(n.Children, r.painted(scene.Outline{Path: path}, style.pen, style, box, nil))
		}
	}
	for _, rule := range s.block.Rules {
		if style := s.styles[rule.Run]; !style.invisible && s.characters[0].path == nil {
			n.Children = append(n.Children, r.painted(scene.RectangleOutline(rule.Box).Transformed(s.toText()), style.pen, style, box, nil))
		}
	}
	n.Text = s.plain()
	return n
}

// glyphPlacer returns what maps a glyph's ems to the coordinates of its <text>. One that is past the end of its path does not show.
func (r reader) glyphPlacer(s *span) func(typeset.Glyph) (m vector.Affine, shows bool) {
	toText, along := s.toText(), s.characters[0].path
	if along == nil {
		return func(glyph typeset.Glyph) (vector.Affine, bool) { return glyph.Transform().Then(toText), true }
	}
	var path *vector.Path
	if e := r.find(along.element.Attributes["href"]); e != nil && r.spend(e.Cost()) {
		path = r.outlineOf(e, along).Path.Transformed(r.styleOf(e).transform)
	}
	measure := path.Measure()
	start := along.lengthOr(along.element.Attributes["startOffset"], measure.Length(), 0)
	return func(glyph typeset.Glyph) (vector.Affine, bool) {
		middle := toText.Apply(s.block.Letters[glyph.Letter].Centre()).X
		at, tangent := measure.At(start + middle)
		m := glyph.Transform().Then(toText).Then(raster.Translation(vector.Pt(-middle, 0)))
		isOnPath := start+middle >= 0 && start+middle <= measure.Length()
		return m.Then(syntax.Rotation(degreesOf(tangent))).Then(raster.Translation(at)), isOnPath
	}
}

func (r reader) emoji(picture *typeset.Picture) *scene.Node {
	file, _ := r.Fonts.PNG(picture.ID)
	if source := r.addPicture(file); source != nil {
		return scene.NewImage(display.Image{ID: source.picture, Rect: picture.Box})
	}
	return nil
}

// plain returns the span as words, if they are level, in flat colours, and not stroked or underlined.
func (s *span) plain() *scene.Text {
	if first := s.characters[0]; first.path != nil || first.degrees != 0 {
		return nil
	}
	text := &scene.Text{Origin: s.origin, Width: s.block.Size.X}
	for i, style := range s.styles {
		isFlat := style.fill.server == "" && (style.fill.keyword == "" || style.fill.keyword == "currentcolor")
		if !isFlat || style.stroke != (paintValue{}) || style.invisible || style.font.Underline || style.font.Strike {
			return nil
		}
		text.Runs = append(text.Runs, scene.Run{Run: s.runs[i], Fill: style.colourOf(style.fill, style.fillOpacity)})
	}
	return text
}
