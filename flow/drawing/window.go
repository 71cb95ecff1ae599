package drawing

import (
	"caskfilm/flow/evaluate"
	"caskfilm/flow/property"
	"caskfilm/media/display"
	"caskfilm/media/raster"
	"caskfilm/media/typeset"
	"caskfilm/media/vector"
)

// window draws a browser too, which has an address bar where a window has a title.
func (s *sample) window(n *evaluate.Node, children []*display.Item) *display.Item {
	unit, body, colours := n.Device.Unit, bodyOf(n), s.palette
	inside := n.Inside()
	bar := vector.Rect{Min: body.Min, Max: vector.Pt(body.Max.X, min(inside.Min.Y, body.Max.Y))}
	rule := vector.Rect{Min: vector.Pt(bar.Min.X, bar.Max.Y-unit), Max: bar.Max}
	edge := border(n, display.Outline{Box: body})
	if !n.Gives("stroke", "stroke_width") && edge == nil {
		edge = stroked(inset(body, unit/2), vector.Stroke{Width: unit}, tint(colours.text, 0.13))
	}
	return group(
		screen(n, rounded(inside, [4]float64{0, 0, body.Radii[2], body.Radii[3]}), children),
		filled(rounded(bar, [4]float64{body.Radii[0], body.Radii[1]}), solid(colours.surface.Mix(colours.text, 0.045))),
		filled(rounded(rule, evenly(0)), tint(colours.text, 0.09)),
		moved(raster.ScaleRotate(vector.Point{}, vector.Pt(unit, unit), 0), s.controls(n, bar.Size().Times(1/unit))...),
		edge,
	)
}

// controls draws what is on a bar of some size, in points.
func (s *sample) controls(n *evaluate.Node, bar vector.Point) (items []*display.Item) {
	const buttonsWidth = 86
	middle, colours := bar.Y/2, s.palette
	for i, light := range [...]uint32{0xff5f57, 0xfebc2e, 0x28c840} {
		items = append(items, filled(circle(vector.Pt(22+20*float64(i), middle), 6), solid(rgb(light))))
	}
	if n.Properties.Device == property.Window {
		words := s.title(n, 500, bar.X-2*buttonsWidth)
		return append(items, words.centredOn(bar.Times(0.5), colours.muted))
	}
	pen := vector.Stroke{Width: 2, Cap: vector.RoundCap, Join: vector.RoundJoin}
	sign := func(name string, x, size, opacity float64) *display.Item {
		return symbol(name, circle(vector.Pt(x, middle), size/2).Box.Rect, pen, tint(colours.muted, opacity))
	}
	width := min(max(bar.X*0.46, 220), bar.X-2*buttonsWidth)
	field := raster.RectAt(vector.Pt((bar.X-width)/2, middle-15), vector.Pt(width, 30))
	if field.Min.X > 170 {
		items = append(items, sign("chevron-left", 108, 20, 0.9), sign("chevron-right", 138, 20, 0.4), sign("plus", bar.X-28, 17, 0.9))
	}
	items = append(items, filled(rounded(field, evenly(8)), tint(colours.text, 0.07)))
	if words := s.title(n, 450, width-56); words.width > 0 {
		centre := field.Centre().Add(vector.Pt(9, 0))
		items = append(items, sign("lock", centre.X-words.width/2-13, 12, 0.9))
		items = append(items, words.centredOn(centre, colours.muted.Mix(colours.text, 0.5)))
	}
	return items
}

// title is the words on a bar, with their origin at the middle of their capitals.
type title struct {
	text        string
	room, width float64
	outline     *vector.Path
}

func (s *sample) title(n *evaluate.Node, weight property.Weight, room float64) *title {
	text := s.scene.Filled(n.Properties.Title)
	if known, ok := s.titles.Load(n.Model.ID); ok && known.(*title).text == text && known.(*title).room == room {
		return known.(*title)
	}
	made := &title{text: text, room: room}
	style := typeset.Style{Typeface: typeset.Typeface{Weight: typeset.Weight(weight)}, Size: 14}
	line := typeset.Text{Runs: []typeset.Run{{Text: text, Style: style}}, MaxSize: vector.Pt(room, 0), MaxLines: 1}
	block, err := s.scene.Fonts().Typeset(line)
	if err == nil && room > 0 && len(block.Glyphs) > 0 {
		toMiddle := raster.Translation(vector.Pt(-block.Size.X/2, block.Lines[0].CapHeight/2-block.Lines[0].Baseline))
		made.width, made.outline = block.Size.X, outlineOfGlyphs(block.Glyphs, toMiddle)
	}
	s.titles.Store(n.Model.ID, made)
	return made
}

func (t *title) centredOn(centre vector.Point, colour display.Colour) *display.Item {
	return moved(raster.Translation(centre), filled(along(t.outline), solid(colour)))
}
