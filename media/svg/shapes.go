package svg

import (
	"slices"
	"strings"

	"caskfilm/internal/lists"
	"caskfilm/media/display"
	"caskfilm/media/raster"
	"caskfilm/media/vector"
)

func (r reader) shape(e *element, s *style) *Node {
	outline := r.outlineOf(e, s)
	if outline.Path.Empty() {
		return nil
	}
	outline.Rule = s.fillRule
	pen := s.pen
	if claimed := numberOr(e.attributes["pathLength"], 0); claimed > 0 && len(pen.Dashes) > 0 {
		scale := outline.Path.Measure().Length() / claimed
		pen.Dashes = lists.Map(pen.Dashes, func(dash float64) float64 { return dash * scale })
		pen.DashOffset *= scale
	}
	box := outline.Path.Bounds()
	n := group()
	if !s.invisible {
		n = r.painted(outline, pen, s, box, r.markers(outline, s))
	}
	n.box = &box
	return n
}

// outlineOf returns a shape's geometry. It has no path if there is nothing to draw.
func (r reader) outlineOf(e *element, s *style) Outline {
	attributes := e.attributes
	switch e.name {
	case "rect":
		box := raster.RectAt(s.point(attributes, "x", "y"), s.point(attributes, "width", "height"))
		if box.Empty() {
			break
		}
		radii := radiiOf(attributes, s)
		radii = vector.Pt(min(radii.X, box.Size().X/2), min(radii.Y, box.Size().Y/2))
		if radii.X == radii.Y || radii.MinSide() == 0 {
			radius := radii.MinSide()
			return Outline{Path: vector.Rectangle(box, [4]float64{radius, radius, radius, radius}), Form: Rectangle, Radius: radius}
		}
		return Outline{Path: vector.EllipticRectangle(box, [4]vector.Point{radii, radii, radii, radii})}
	case "circle":
		radius := s.lengthOr(attributes["r"], diagonal(s.viewport), 0)
		return ellipseOutline(s.point(attributes, "cx", "cy"), vector.Pt(radius, radius))
	case "ellipse":
		return ellipseOutline(s.point(attributes, "cx", "cy"), radiiOf(attributes, s))
	case "line":
		return Outline{Path: vector.Line(s.point(attributes, "x1", "y1"), s.point(attributes, "x2", "y2"))}
	case "path", "polyline", "polygon":
		if e.outline == nil {
			e.outline = &Outline{Path: r.pathOf(e)}
		}
		return *e.outline
	}
	return Outline{}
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
func ellipseOutline(centre, radii vector.Point) Outline {
	if radii.MinSide() <= 0 {
		return Outline{}
	}
	return Outline{Path: vector.Arc(vector.Rect{Min: centre.Sub(radii), Max: centre.Add(radii)}, 90, 360), Form: Ellipse}
}

func (r reader) pathOf(e *element) *vector.Path {
	if e.name == "path" {
		path, err := vector.ParseLenient(strings.TrimPrefix(e.attributes["d"], "none"))
		if len(e.attributes["d"]) > vector.MaxDataBytes {
			r.omit(Undrawn, "%s: %v", e, err)
		} else if err != nil {
			r.omit(Flaw, "%s is drawn only as far as it is sound: %v", e, err)
		}
		return path
	}
	var points []vector.Point
	for pair := range slices.Chunk(parseNumbers(e.attributes["points"]), 2) {
		if len(pair) == 2 {
			points = append(points, vector.Pt(pair[0], pair[1]))
		}
	}
	if len(points) < 2 {
		return nil
	}
	return vector.Polyline(points, e.name == "polygon")
}

// painted fills and strokes an outline. The box is what its paints are laid over.
func (r reader) painted(outline Outline, pen vector.Stroke, s *style, box vector.Rect, markers *Node) *Node {
	fill, fillTiles := r.paint(s.fill, s.fillOpacity, s, box, outline.Path.Bounds())
	if outline.Path.Bounds().Empty() {
		fill = display.Paint{}
	}
	filled, stroked := Shape{Outline: outline, Fill: fill}, Shape{Outline: outline, Pen: pen}
	var strokeTiles *Node
	if pen.Width > 0 && r.spend(len(pen.Dashes)/16) {
		reach := (&display.Shape{Outline: display.Outline{Path: outline.Path}, Stroke: &pen}).Bounds()
		stroked.Stroke, strokeTiles = r.paint(s.stroke, s.strokeOpacity, s, box, reach)
	}
	if fillTiles == nil && strokeTiles == nil && !s.fixedStroke && !strings.Contains(s.paintOrder, "stroke") && markers == nil {
		stroked.Fill = fill
		return shapeNode(stroked)
	}
	layers := map[string]*Node{"fill": shapeNode(filled), "stroke": strokeNode(stroked, s), "markers": markers}
	if fillTiles != nil {
		layers["fill"] = clipped(fillTiles, outline)
	}
	if strokeTiles != nil {
		stroked.Stroke = display.Paint{Colour: white}
		layers["stroke"] = masked(strokeTiles, Mask{Node: strokeNode(stroked, s)})
	}
	var ordered []*Node
	for _, name := range append(strings.Fields(s.paintOrder), "fill", "stroke", "markers") {
		ordered = append(ordered, layers[name])
		delete(layers, name)
	}
	return group(ordered...)
}

// strokeNode draws a stroke that must not scale in the drawing's own pixels.
func strokeNode(shape Shape, s *style) *Node {
	if !s.fixedStroke || !display.Drawable(s.toFrame) {
		return shapeNode(shape)
	}
	shape.Outline, shape.Stroke = shape.Transformed(s.toFrame), TransformPaint(shape.Stroke, s.toFrame)
	return transformed(s.toFrame.Inverse(), shapeNode(shape))
}
