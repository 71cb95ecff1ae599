package evaluate

import (
	"math"
	"slices"

	"caskfilm/flow/model"
	"caskfilm/flow/property"
	"caskfilm/media/display"
)

// ink names the theme's colour that a text or an icon has unless it is given one.
type ink string

const (
	textInk ink = "text"
	// reversedInk is for a fill on which that could not be read, such as a button in the accent.
	reversedInk ink = "background"
)

// inkUnder returns the ink that a node inherits. One that is set beside its parent, as a bar's label is, has the parent's own.
func inkUnder(parent *entry, node *model.Node) ink {
	switch {
	case parent == nil:
		return textInk
	case parent.innerInk == parent.ink || parent.parent == nil:
		return parent.innerInk
	}
	place, _ := property.Place(node.Value("place").String()).Fraction()
	outside := func(offset property.Name, share float64, side property.Length) bool {
		by := node.Value(offset).Float()
		return share == 0 && (by < 0 || side.Pixels > 0 && by >= side.Pixels) || share == 1 && by > 0
	}
	if outside("x", place.X, parent.resting.Width) || outside("y", place.Y, parent.resting.Height) {
		return parent.ink
	}
	return parent.innerInk
}

// inkOn returns the ink for what a node holds, or "" if its fill leaves that to what is behind it.
func inkOn(node *model.Node, resting property.Paint, theme property.Theme) ink {
	const solid, readable = 0.7, 4.5 // an opacity, and WCAG's contrast
	if len(node.Children) == 0 {
		return ""
	}
	var behind []display.Colour
	for _, fill := range fillsOf(node, resting, theme) {
		behind = append(behind, fill.Colours()...)
	}
	if behind = slices.DeleteFunc(behind, func(c display.Colour) bool { return c.A < solid }); len(behind) == 0 {
		return ""
	}
	leastContrast := func(name ink) float64 {
		colour, _ := property.ParseColour(string(name), theme) // every theme has it
		least := math.Inf(1)
		for _, other := range behind {
			least = min(least, property.Contrast(colour, other))
		}
		return least
	}
	if usual := leastContrast(textInk); usual < readable && leastContrast(reversedInk) > usual {
		return reversedInk
	}
	return textInk
}

// fillsOf returns those of a node's keys, or else its resting one.
func fillsOf(node *model.Node, resting property.Paint, theme property.Theme) (fills []property.Paint) {
	for _, key := range node.Tracks["fill"] {
		fill, _ := property.ParsePaint(key.Value.String(), theme) // it was checked when it was set
		fills = append(fills, fill)
	}
	if fills == nil {
		return []property.Paint{resting}
	}
	return fills
}

// backingOf returns what lies under the root's gradients, so that a glow makes no hole in the film.
// That is nothing if the root ever has a plain fill that is not opaque, since the film is then meant to have alpha.
func backingOf(root *form, theme property.Theme) (backing display.Colour) {
	asksForAlpha := func(fill property.Paint) bool { return fill.Gradient == nil && !fill.Opaque() }
	if !slices.ContainsFunc(fillsOf(root.model, root.resting.Fill, theme), asksForAlpha) {
		backing, _ = property.ParseColour("background", theme) // every theme has it
	}
	return backing
}

// backed returns the root's properties with its fill laid over the backing.
func (s *Scene) backed(root *property.Set) *property.Set {
	if root.Fill.Gradient == nil || root.Fill.Opaque() {
		return root
	}
	set := *root
	set.Fill.Gradient = root.Fill.Gradient.Over(s.backing)
	return &set
}

// HasOpaqueBackground reports whether the root's fill hides all that is behind it, at all times. It needs no fonts.
func (s *Scene) HasOpaqueBackground() bool {
	root := *s.root.resting
	for _, root.Fill = range fillsOf(s.root.model, s.root.resting.Fill, s.Composition.Theme) {
		if !s.backed(&root).Fill.Opaque() {
			return false
		}
	}
	return true
}
