package evaluate

import (
	"strings"
	"unicode/utf8"

	"caskfilm/flow/code"
	"caskfilm/flow/layout"
	"caskfilm/flow/motion"
	"caskfilm/flow/property"
	"caskfilm/media/display"
	"caskfilm/media/vector"
)

// Code is a code node's words, set.
type Code struct {
	// Text is the code. During an edit it is the new version, and Leaving is the old.
	Text, Leaving *Text
	// Numbers is nil if it shows none.
	Numbers *Text
	// ToNode maps the coordinates in which those have their origins.
	ToNode vector.Affine
	// FontSize is in the node's own pixels, after any shrinking.
	FontSize float64
	// Overflows is set if some of it may lie outside the box.
	Overflows bool
}

// Look is how one run of a text is drawn.
type Look struct {
	Colour  display.Colour
	Offset  vector.Point
	Opacity float64
}

// codeDefaults dresses code as a card, in a size at which all its versions fit the frame if they can and stay legible.
func codeDefaults(d defaults) {
	const largest, smallest, advance, gutterColumns = 44, 24, 0.6, 4
	theme, margins := codeThemeOf(d.Set, d.theme, gives(d.node, "fill")), vector.Pt(1.4, 1.1)
	if !gives(d.node, "font_size") || d.CodeFontSize == 0 {
		ems := vector.Pt(1, 1)
		for _, source := range sourcesOf(d) {
			lines := strings.Split(code.Expand(source, d.TabSize), "\n")
			ems.Y = max(ems.Y, d.CodeLineHeight*float64(len(lines)))
			for _, line := range lines {
				ems.X = max(ems.X, advance*float64(utf8.RuneCountInString(line)+gutterColumns))
			}
		}
		room := d.frame.Times(0.86)
		if d.Height.Pixels > 0 {
			room.Y = d.Height.Pixels
		}
		d.CodeFontSize = min(max(room.Div(ems.Add(margins.Times(2))).MinSide(), smallest*d.unit), largest*d.unit)
	}
	if margins = margins.Times(d.CodeFontSize); !gives(d.node, "padding") {
		d.CodePadding = property.Insets{Top: margins.Y, Right: margins.X, Bottom: margins.Y, Left: margins.X}
	}
	if !gives(d.node, "max_height", "height") {
		d.MaxHeight = 0.9 * d.frame.Y
	}
	if !gives(d.node, "fill") {
		d.Fill = property.Paint{Colour: theme.Background}
	}
	if !gives(d.node, "stroke") && !d.Fill.None() {
		d.Stroke = property.Paint{Colour: theme.Colours[code.Plain].Faded(0.12)}
	}
	if !gives(d.node, "stroke_width") {
		d.StrokeWidth = 2 * d.unit
	}
	if radius := 0.6 * d.CodeFontSize; !gives(d.node, "corner_radius") {
		d.CornerRadius = property.Corners{radius, radius, radius, radius}
	}
}

func sourcesOf(d defaults) []string {
	sources := []string{d.Code.From}
	for _, key := range d.node.Tracks["code"] {
		sources = append(sources, key.Value.String())
	}
	return sources
}

// codeThemeOf takes auto for dark or light where the node's own fill would hide the composition's colours.
func codeThemeOf(p *property.Set, theme property.Theme, givesFill bool) code.Theme {
	colours := theme.CodeThemeOf(p.CodeTheme)
	if fill := p.Fill.Colour; givesFill && p.CodeTheme == "auto" && fill.A > 0.5 && fill.IsDark() != colours.Background.IsDark() {
		if fill.IsDark() {
			return theme.CodeThemeOf("dark")
		}
		return theme.CodeThemeOf("light")
	}
	return colours
}

// codeBox tells the layout the size of some code, which shrinks where a text would wrap.
type codeBox struct{ size vector.Point }

func (b codeBox) Widths() (narrowest, widest float64) { return 0, b.size.X }

func (b codeBox) Wrap(width float64) (size vector.Point, baseline float64) {
	return b.size.Times(min(width/b.size.X, 1)), 0
}

func (d *edit) size(p *property.Set) vector.Point {
	from, to := d.from.size(p.CodeLineHeight), d.to.size(p.CodeLineHeight)
	return from.Add(to.Sub(from).Times(p.Code.Glide()))
}

func measureCode(s *Scene, n *layout.Node, e *entry, p *property.Set) {
	n.Text = codeBox{size: s.editOf(e, p.Code).size(p).Times(max(p.CodeFontSize, 1) / codeSize)}
	n.Padding = layout.Edges(p.CodePadding)
}

func completeCode(s *Scene, n *Node) {
	p := n.Properties
	d, inside := s.editOf(n.entry, p.Code), layout.Edges(p.CodePadding).Inside(n.Box)
	size := d.size(p)
	scale := max(min(max(p.CodeFontSize, 1)/codeSize, inside.Size().X/size.X), 1e-3)
	hidden := max(size.Y-inside.Size().Y/scale, 0)
	scroll := p.Focus.Blend(func(lines code.Lines) float64 {
		if len(lines) == 0 {
			return 0
		}
		pitch := p.CodeLineHeight * codeSize
		top, bottom := float64(lines[0]-1)*pitch, float64(lines[len(lines)-1])*pitch
		return max(min((top+bottom-(size.Y-hidden))/2, top, hidden), 0)
	})
	n.Code = &Code{
		ToNode:   vector.Affine{XX: scale, YY: scale, X: inside.Min.X, Y: inside.Min.Y - scroll*scale},
		FontSize: scale * codeSize, Overflows: hidden > 0.01 || d.from != d.to,
	}
	n.Code.dress(d, p, n.entry.codeTheme())
}

// dress gives each token its place, colour and opacity.
func (c *Code) dress(d *edit, p *property.Set, theme code.Theme) {
	t := p.Code.Glide()
	mix := func(from, to float64) float64 { return from + (to-from)*t }
	leaving, coming := p.Code.Opacities()
	lit := func(line int) float64 { return p.Dim + (1-p.Dim)*p.Focus.Of(line) }
	origin := vector.Pt(mix(d.from.gutter(), d.to.gutter()), 0)
	c.Text = &Text{Block: d.to.block, Origin: origin, Looks: make([]Look, len(d.to.tokens)), Caret: theme.Colours[code.Keyword]}
	for i, token := range d.to.tokens {
		look := Look{Colour: theme.Colours[token.Role], Opacity: coming * lit(token.Line)}
		if source := d.sources[i]; source != code.Gone {
			old := d.from.tokens[source]
			look.Offset, look.Opacity = d.from.origins[source].Sub(d.to.origins[i]).Times(1-t), mix(lit(old.Line), lit(token.Line))
			if old.Role != token.Role {
				look.Colour = theme.Colours[old.Role].Mix(look.Colour, t)
			}
		}
		c.Text.Looks[i] = look
	}
	if d.from != d.to && leaving > 0 {
		c.Leaving = &Text{Block: d.from.block, Origin: origin, Looks: make([]Look, len(d.from.tokens))}
		for i, token := range d.from.tokens {
			if !d.stays[i] {
				c.Leaving.Looks[i] = Look{Colour: theme.Colours[token.Role], Opacity: leaving * lit(token.Line)}
			}
		}
	}
	if d.to.numbers == nil {
		return
	}
	longer, extra := d.to, coming
	if d.from.lines > d.to.lines {
		longer, extra = d.from, leaving
	}
	c.Numbers = &Text{Block: longer.numbers, Origin: origin.Sub(vector.Pt(longer.gutter(), 0)), Looks: make([]Look, longer.lines)}
	for line := range longer.lines {
		c.Numbers.Looks[line] = Look{Colour: theme.Colours[code.Plain], Opacity: 0.38 * lit(line)}
		if line >= min(d.from.lines, d.to.lines) {
			c.Numbers.Looks[line].Opacity *= extra
		}
	}
}

// animate plays the text animators on the code. A line's number comes and goes with its first letter, or the next one below.
func (c *Code) animate(animated *motion.Text) {
	c.Text.Motion = animated
	if animated == nil || c.Numbers == nil {
		return
	}
	line := 0
	for _, glyph := range c.Text.Glyphs {
		for ; line <= glyph.Line && line < len(c.Numbers.Looks); line++ {
			c.Numbers.Looks[line].Opacity *= min(animated.Of(glyph.Part).Opacity, 1)
		}
	}
}
