package svg

import (
	"math"
	"slices"

	"caskfilm/media/display"
	"caskfilm/media/raster"
	"caskfilm/media/vector"
)

func offset(in result, by vector.Point) result {
	if by == (vector.Point{}) {
		return in
	}
	shadow := in.asShadow()
	if shadow != nil {
		shadow.Offset = shadow.Offset.Add(by)
	}
	return result{{node: transformed(raster.Translation(by), in.node()), shadow: shadow}}
}

func blur(in result, deviations vector.Point) result {
	if deviations.MaxSide() == 0 {
		return in
	}
	if deviations.X != deviations.Y { // an even blur, of the input stretched the other way
		const mostStretch = 16
		least := deviations.MaxSide() / mostStretch
		stretch := vector.Affine{XX: 1, YY: max(deviations.Y, least) / max(deviations.X, least)}
		n := transformed(stretch, transformed(stretch.Inverse(), in.node()))
		n.Blur = max(deviations.X, least)
		return resultOf(n)
	}
	n, shadow := group(in.node()), in.asShadow()
	n.Blur = deviations.X
	if shadow != nil {
		shadow.Blur = math.Hypot(shadow.Blur, n.Blur)
	}
	return result{{node: n, shadow: shadow}}
}

func blend(over, under result, mode string) result {
	if blend, ok := parseBlendMode(mode); ok && !blend.IsNormal() && len(under) > 0 {
		n := over.node()
		n.Blend = blend
		return resultOf(slices.Concat(under, resultOf(n)).node())
	}
	return slices.Concat(under, over)
}

func (f *filtering) composite(a, b result, attributes map[string]string) (_ result, ok bool) {
	inside := func(a, b result) result { return resultOf(masked(a.node(), Mask{Node: b.node()})) }
	outside := func(a, b result) result { return resultOf(masked(a.node(), Mask{Node: b.node(), Inverted: true})) }
	switch attributes["operator"] {
	case "", "over":
		return slices.Concat(b, a), true
	case "in":
		if len(a) == 1 && a[0].flood != nil {
			return f.tint(b, *a[0].flood), true
		}
		return inside(a, b), true
	case "out":
		out := outside(a, b)
		// A shadow is cut out where the source is, as Figma does. Under an opaque source that cannot be seen.
		if cut := b.asShadow(); cut != nil && cut.Blur == 0 && cut.Offset == (vector.Point{}) && f.source.IsOpaque() {
			out[0].shadow = a.asShadow()
		}
		return out, true
	case "atop":
		return slices.Concat(b, inside(a, b)), true
	case "xor":
		return slices.Concat(outside(a, b), outside(b, a)), true
	case "lighter":
		return blend(a, b, "plus-lighter"), true
	}
	weight := func(name string) float64 { return numberOr(attributes[name], 0) }
	switch k2, k3 := weight("k2"), weight("k3"); {
	case weight("k1") != 0 || weight("k4") != 0:
	case k2 == -1 && k3 == 1: // an inner shadow
		return outside(b, a), true
	case k2 == 1 && k3 == -1:
		return outside(a, b), true
	case min(k2, k3) >= 0 && max(k2, k3) <= 1:
		return blend(resultOf(faded(a.node(), k2)), resultOf(faded(b.node(), k3)), "plus-lighter"), true
	}
	return nil, false
}

// tint keeps the input's opacity, times that of a colour that it takes.
func (f *filtering) tint(in result, colour display.Colour) result {
	shadow := in.asShadow()
	if len(in) == 1 && in[0].node == f.source {
		shadow = &display.Shadow{Colour: black}
	}
	if shadow != nil {
		shadow.Colour = withOpacity(colour, shadow.Colour.A*colour.A)
	}
	n, ok := recoloured(in.node(), func(c display.Colour) display.Colour { return withOpacity(colour, c.A) })
	if !ok {
		n = masked(rectangle(f.region, withOpacity(colour, 1)), Mask{Node: in.node()})
	}
	return result{{node: faded(n, float64(colour.A)), shadow: shadow}}
}

func withOpacity(c display.Colour, opacity float32) display.Colour {
	c.A = opacity
	return c
}

// rewritten returns a copy in which each node but those of masks is changed. It fails at an image, whose pixels it cannot reach.
func rewritten(original *Node, change func(*Node)) (_ *Node, ok bool) {
	if original.Image != nil {
		return nil, false
	}
	n := *original
	n.Name, n.Text, n.Children = "", nil, make([]*Node, len(original.Children))
	for i, child := range original.Children {
		if n.Children[i], ok = rewritten(child, change); !ok {
			return nil, false
		}
	}
	if n.Shape != nil {
		n.Shape, n.Children = new(*n.Shape), nil
	}
	change(&n)
	return &n, true
}

func recoloured(original *Node, change func(display.Colour) display.Colour) (*Node, bool) {
	repaint := func(p *display.Paint) {
		if p.Gradient == nil {
			p.Colour = change(p.Colour)
			return
		}
		p.Gradient = new(*p.Gradient)
		p.Gradient.Stops = slices.Clone(p.Gradient.Stops)
		for i, stop := range p.Gradient.Stops {
			p.Gradient.Stops[i].Colour = change(stop.Colour)
		}
	}
	return rewritten(original, func(n *Node) {
		if n.Shape != nil {
			repaint(&n.Shape.Fill)
			repaint(&n.Shape.Stroke)
		}
		if n.Shadow != nil {
			n.Shadow = new(*n.Shadow)
			n.Shadow.Colour = change(n.Shadow.Colour)
		}
	})
}

// morph spreads or shrinks shapes by a stroke along their edges. That is what a shadow's spread is exported as.
func morph(in *Node, radii vector.Point, grows bool) (_ result, ok bool) {
	if radii.MaxSide() == 0 {
		return resultOf(in), true
	}
	if in = tidy(in); in == nil {
		return nil, true
	}
	edged, ok := rewritten(in, func(*Node) {})
	if !ok || radii.X != radii.Y || !edge(edged, radii.X, grows) {
		return nil, false
	}
	return resultOf(edged), true
}

func edge(n *Node, radius float64, grows bool) bool {
	if n.Blur > 0 || n.Shadow != nil || n.Mask != nil {
		return false
	}
	radius /= n.Transform.Scale()
	for _, child := range n.Children {
		if !edge(child, radius, grows) {
			return false
		}
	}
	switch shape := n.Shape; {
	case shape == nil:
	case shape.Stroke.Shows() && grows:
		shape.Pen.Width += 2 * radius
	case shape.Stroke.Shows():
		shape.Pen.Width -= 2 * radius
		return shape.Pen.Width >= 0 || !shape.Fill.Shows()
	case grows:
		shape.Stroke, shape.Pen = shape.Fill, vector.Stroke{Width: 2 * radius, MiterLimit: 1.5}
	default:
		rim := Shape{Outline: shape.Outline, Stroke: display.Paint{Colour: white}, Pen: vector.Stroke{Width: 2 * radius}}
		n.Shape, n.Children, n.Mask = nil, []*Node{shapeNode(*shape)}, &Mask{Node: shapeNode(rim), Inverted: true}
	}
	return true
}
