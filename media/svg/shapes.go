package svg

import (
	"slices"
	"strings"

	"caskfilm/internal/lists"
	"caskfilm/media/display"
	"caskfilm/media/raster"
	"caskfilm/media/svg/dom"
	"caskfilm/media/svg/scene"
	"caskfilm/media/svg/syntax"
	"caskfilm/media/vector"
)

func (r reader) shape(e *dom.Element, s *style) *scene.Node {
	outline := r.outlineOf(e, s)
	if outline.Path.Empty() {
		return nil
	}
	outline.Rule = s.fillRule
	pen := s.pen
	if claimed := syntax.NumberOr(e.Attributes["pathLength"], 0); claimed > 0 && len(pen.Dashes) > 0 {
		scale := outline.Path.Measure().Length() / claimed
		pen.Dashes = lists.Map(pen.Dashes, func(dash float64) float64 { return dash * scale })
		pen.DashOffset *= scale
	}
	box := outline.Path.Bounds()
	n := scene.Group()
	if !s.invisible {
		n = r.painted(outline, pen, s, box, r.markers(outline, s))
	}
	n.Box = &box
	return n
}

// outlineOf returns a shape's geometry. It has no path if there is nothing to draw.
func (r reader) outlineOf(e *dom.Element, s *style) scene.Outline {
	attributes := e.Attributes
	switch e.Name {
	case "rect":
		box := raster.RectAt(s.point(attributes, "x", "y"), s.point(attributes, "width", "height"))
		if box.Empty() {
			break
		}
		radii := radiiOf(attributes, s)
		radii = vector.Pt(min(radii.X, box.Size().X/2), min(radii.Y, box.Size().Y/2))
		if radii.X == radii.Y || radii.MinSide() == 0 {
			radius := radii.MinSide()
			corners := [4]float64{radius, radius, radius, radius}
			return scene.Outline{Path: vector.Rectangle(box, corners), Form: scene.Rectangle, Radius: radius}
		}
		return scene.Outline{Path: vector.EllipticRectangle(box, [4]vector.Point{radii, radii, radii, radii})}
	case "circle":
		radius := s.lengthOr(attributes["r"], diagonal(s.viewport), 0)
		return ellipseOutline(s.point(attributes, "cx", "cy"), vector.Pt(radius, radius))
	case "ellipse":
		return ellipseOutline(s.point(attributes, "cx", "cy"), radiiOf(attributes, s))
	case "line":
		return scene.Outline{Path: vector.Line(s.point(attributes, "x1", "y1"), s.point(attributes, "x2", "y2"))}
	case "path", "polyline", "polygon":
		if r.outlines[e] == nil {
			r.outlines[e] = &scene.Outline{Path: r.pathOf(e)}
		}
		return *r.outlines[e]
	}
	return scene.Outline{}
}

// radiiOf takes one radius for the other where only that is given.
func radiiOf(attributes map[string]string, s *style) vector.Point {
	x, y := s.lengthOr(attributes["rx"], s.viewport.X, -1), s.lengthOr(attributes["ry"], s.viewport.Y, -1)
	if x < 0 {
		x = max(y, 0)
	}
	if y < 0 {
		y = x
	}
	return vector.Pt(x, y)
}

// ellipseOutline starts at three o'clock, and so do its dashes.
func ellipseOutline(centre, radii vector.Point) scene.Outline {
	if radii.MinSide() <= 0 {
		return scene.Outline{}
	}
	return scene.Outline{Path: vector.Arc(vector.Rect{Min: centre.Sub(radii), Max: centre.Add(radii)}, 90, 360), Form: scene.Ellipse}
}

func (r reader) pathOf(e *dom.Element) *vector.Path {
	if e.Name == "path" {
		path, err := vector.ParseLenient(strings.TrimPrefix(e.Attributes["d"], "none"))
		if len(e.Attributes["d"]) > vector.MaxDataBytes {
			r.omit(Undrawn, "%s: %v", e, err)
		} else if err != nil {
			r.omit(Flaw, "%s is drawn only as far as it is sound: %v", e, err)
		}
		return path
	}
	var points []vector.Point
	for pair := range slices.Chunk(syntax.ParseNumbers(e.Attributes["points"]), 2) {
		if len(pair) == 2 {
			points = append(points, vector.Pt(pair[0], pair[1]))
		}
	}
	if len(points) < 2 {
		return nil
	}
	return vector.Polyline(points, e.Name == "polygon")
}

// painted fills and strokes an outline. The box is what its paints are laid over.
func (r reader) painted(outline scene.Outline, pen vector.Stroke, s *style, box vector.Rect, markers *scene.Node) *scene.Node {
	fill, fillTiles := r.paint(s.fill, s.fillOpacity, s, box, outline.Path.Bounds())
	if outline.Path.Bounds().Empty() {
		fill = display.Paint{}
	}
	filled, stroked := scene.Shape{Outline: outline, Fill: fill}, scene.Shape{Outline: outline, Pen: pen}
	var strokeTiles *scene.Node
	if pen.Width > 0 && r.spend(len(pen.Dashes)/16) {
		reach := (&display.Shape{Outline: display.Outline{Path: outline.Path}, Stroke: &pen}).Bounds()
		stroked.Stroke, strokeTiles = r.paint(s.stroke, s.strokeOpacity, s, box, reach)
	}
	if fillTiles == nil && strokeTiles == nil && !s.fixedStroke && !strings.Contains(s.paintOrder, "stroke") && markers == nil {
		stroked.Fill = fill
		return scene.NewShape(stroked)
	}
	layers := map[string]*scene.Node{"fill": scene.NewShape(filled), "stroke": strokeNode(stroked, s), "markers": markers}
	if fillTiles != nil {
		layers["fill"] = scene.Clipped(fillTiles, outline)
	}
	if strokeTiles != nil {
		stroked.Stroke = display.Paint{Colour: scene.White}
		layers["stroke"] = scene.Masked(strokeTiles, scene.Mask{Node: strokeNode(stroked, s)})
	}
	var ordered []*scene.Node
	for _, name := range append(strings.Fields(s.paintOrder), "fill", "stroke", "markers") {
		ordered = append(ordered, layers[name])
		delete(layers, name)
	}
	return scene.Group(ordered...)
}

// strokeNode draws a stroke that must not scale in the drawing's own pixels.
func strokeNode(shape scene.Shape, s *style) *scene.Node {
	if !s.fixedStroke || !display.Drawable(s.toFrame) {
		return scene.NewShape(shape)
	}
	shape.Outline, shape.Stroke = shape.Transformed(s.toFrame), scene.TransformPaint(shape.Stroke, s.toFrame)
	return scene.Transformed(s.toFrame.Inverse(), scene.NewShape(shape))
}
