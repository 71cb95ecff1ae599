package drawing

import (
	"caskfilm/flow/evaluate"
	"caskfilm/flow/icons"
	"caskfilm/media/display"
	"caskfilm/media/raster"
	"caskfilm/media/vector"
)

var iconGrid = vector.Rect{Max: vector.Pt(icons.Size, icons.Size)}

// icon draws its lines in its fill. Given a stroke as well, the lines take that and the fill goes inside them.
func (s *sample) icon(n *evaluate.Node) *display.Item {
	p := n.Properties
	icon, err := icons.Lookup(p.Icon)
	if err != nil {
		return nil
	}
	line := p.Fill.In(iconGrid)
	var inside *display.Item
	if !p.Stroke.None() {
		line = p.Stroke.In(iconGrid)
		if n.Gives("fill") {
			inside = faded(filled(along(icon.Stroke), p.Fill.In(iconGrid)), drawnShare(p))
		}
	}
	dots := faded(filled(along(icon.Fill), line), drawnShare(p))
	toBox := raster.RectToRect(iconGrid, squareIn(n.Box))
	return group(moved(toBox, inside, dots, trimmedStroke(icon.Stroke, p, penOf(p), line)))
}

func squareIn(r vector.Rect) vector.Rect {
	return vector.Rect{Min: r.Centre(), Max: r.Centre()}.Outset(r.Size().MinSide() / 2)
}

func faded(item *display.Item, opacity float64) *display.Item {
	if item == nil || opacity <= 0 {
		return nil
	}
	item.Opacity *= min(opacity, 1)
	return item
}
