package importer

import (
	"strings"

	"caskfilm/flow/gradient"
	"caskfilm/flow/property"
	"caskfilm/internal/lists"
	"caskfilm/media/display"
	"caskfilm/media/raster"
	"caskfilm/media/svg/scene"
	"caskfilm/media/typeset"
	"caskfilm/media/vector"
)

// shape is a container if it is a filled rectangle or ellipse. With a stroke it is a path, since a container's lies inside its edge.
func (c *svgConverter) shape(original *scene.Shape, m vector.Affine) *part {
	rest := vector.Identity
	if original.IsStroked() && !scene.IsSimilarity(m) {
		m, rest = splitScale(m)
	}
	shape := scene.Shape{
		Outline: original.Transformed(m), Pen: original.Pen,
		Fill: scene.TransformPaint(original.Fill, m), Stroke: scene.TransformPaint(original.Stroke, m),
	}
	if shape.Form != scene.FreeForm && !shape.IsStroked() && isNear(shape.Path.Bounds()) {
		p := newPart(property.ContainerKind)
		p.takeForm(shape.Outline)
		p.Values["fill"] = c.paint(shape.Fill, p.box)
		return p
	}
	shape.Pen.Width *= m.Scale()
	shape.Pen.DashOffset *= m.Scale()
	shape.Pen.Dashes = lists.Map(shape.Pen.Dashes, func(dash float64) float64 { return dash * m.Scale() })
	return c.transformed(c.path(shape), rest)
}

// path has its data start from its own corner.
func (c *svgConverter) path(shape scene.Shape) *part {
	p, box := newPart(property.PathKind), shape.Path.Bounds()
	p.setBox(box)
	p.Values["d"] = property.Text(shape.Path.Transformed(raster.Translation(p.box.Min.Times(-1))).Rounded(3).String())
	p.Values["fill"] = c.paint(shape.Fill, box)
	if shape.Rule == vector.EvenOdd {
		p.Values["fill_rule"] = property.Text(shape.Rule)
	}
	if !shape.IsStroked() {
		return p
	}
	pen := shape.Pen
	p.Values["stroke"] = c.paint(shape.Stroke, box.Outset(pen.Width/2))
	c.setWithin(p, "stroke_width", pen.Width)
	if pen.Cap != "" {
		p.Values["stroke_cap"] = property.Text(pen.Cap)
	}
	if pen.Join != "" {
		p.Values["stroke_join"] = property.Text(pen.Join)
	}
	if pen.MiterLimit > 0 && (pen.Join == "" || pen.Join == vector.MiterJoin) {
		p.set("miter_limit", min(pen.MiterLimit, 1000))
	}
	const maxDashes, longestDash = 64, 1e6
	if len(pen.Dashes) > maxDashes {
		c.tree.LeaveOut("the dashes of a stroke after its first %d lengths", maxDashes)
		pen.Dashes = pen.Dashes[:maxDashes]
	}
	if len(pen.Dashes) > 0 {
		lengths := lists.Map(pen.Dashes, func(dash float64) string { return property.Computed(min(dash, longestDash)).String() })
		p.Values["dash"] = property.Text(strings.Join(lengths, " "))
		p.set("dash_offset", pen.DashOffset)
	}
	return p
}

// text returns nil for words that a text node would not set as the drawing does.
func (c *svgConverter) text(text *scene.Text, m vector.Affine) *part {
	const lineHeight = 1.2
	even, rest := splitScale(m)
	scale := even.Scale()
	var styles []property.Values
	set := typeset.Text{LineHeight: lineHeight}
	for _, run := range text.Runs {
		run.Size *= scale
		run.Text = strings.ReplaceAll(run.Text, "\u00a0", " ")
		set.Runs, styles = append(set.Runs, run.Run), append(styles, styleOf(run))
		if !property.TextKind.Property("font_size").Range.Contains(run.Size) {
			return nil
		}
	}
	block, err := c.fonts.Typeset(set)
	if err != nil || len(block.Lines) != 1 || block.Size.X > 1.01*text.Width*scale {
		return nil
	}
	p := newPart(property.TextKind)
	p.setBox(raster.RectAt(text.Origin.Times(scale).Sub(vector.Pt(0, block.Lines[0].Baseline)), block.Size))
	p.Values = styles[0].With(property.Values{
		"line_height": property.Number(lineHeight),
		"absolute":    property.Flag(true), // so it does not wrap at its parent's edge
	})
	if len(styles) > 1 {
		p.Values = p.Values.With(property.Values{"text": {}, "runs": property.RunsValue(styles)})
	}
	return c.transformed(p, rest)
}

func styleOf(run scene.Run) property.Values {
	return property.Values{
		"text": property.Text(run.Text), "fill": property.Text(property.FormatColour(run.Fill)),
		"font": property.Text(run.Family), "font_size": property.Computed(run.Size), "italic": property.Flag(run.Italic),
		"font_weight":    property.Number(float64(run.Weight)),
		"letter_spacing": property.Computed(run.LetterSpacing * run.Size),
	}
}

// paint writes a paint as CSS, for the box that Flow will lay it over.
func (c *svgConverter) paint(paint display.Paint, box vector.Rect) property.Value {
	if paint.Gradient == nil {
		return property.Text(property.Paint{Colour: paint.Colour}.String())
	}
	fitted, isWhole := gradient.Fit(paint.Gradient, box)
	if !isWhole {
		c.tree.LeaveOut("some of the colours of a gradient that has very many")
	}
	return property.Text(fitted.String())
}
