package importer

import (
	"math"

	"caskfilm/flow/imported"
	"caskfilm/flow/model"
	"caskfilm/flow/property"
	"caskfilm/media/raster"
	"caskfilm/media/svg/scene"
	"caskfilm/media/vector"
)

// part is a node that does not know yet where its parent's corner is.
type part struct {
	model.Node
	children []*part
	// box is where it is before its own transform, in the pixels that its children are in.
	box vector.Rect
	// shift is what its transform adds to its x and y, and bounds is its box after that transform.
	shift  vector.Point
	bounds vector.Rect
}

func newPart(kind property.Kind) *part {
	return &part{Node: model.Node{Kind: kind, Values: property.Values{}}}
}

// reach is how far from the frame a box may be. Drawings have backgrounds that are as good as endless.
var reach = vector.Rect{}.Outset(2e5)

func isNear(box vector.Rect) bool { return box.Intersect(reach) == box }

// container is as large as its children, so that it turns about their middle.
func container(children []*part) *part {
	p, box := newPart(property.ContainerKind), children[0].bounds
	for _, child := range children {
		box = raster.BoundingBox(box.Min, box.Max, child.bounds.Min, child.bounds.Max)
	}
	p.children = children
	p.setBox(box)
	return p
}

func (p *part) setBox(box vector.Rect) {
	within := func(at vector.Point) vector.Point {
		return vector.Pt(min(max(at.X, reach.Min.X), reach.Max.X), min(max(at.Y, reach.Min.Y), reach.Max.Y))
	}
	p.box = vector.Rect{Min: within(box.Min), Max: within(box.Max)}
	p.bounds = p.box
}

// takeForm makes a container a rectangle or an ellipse.
func (p *part) takeForm(outline scene.Outline) {
	p.setBox(outline.Path.Bounds())
	p.set("corner_radius", outline.Radius)
	if outline.Form == scene.Ellipse {
		p.Values["shape"] = property.Text(property.Ellipse)
	}
}

// set leaves out a number that is the default.
func (p *part) set(name property.Name, number float64) {
	if value := property.Computed(number); value.Float() != p.Kind.Property(name).Default.Float() {
		p.Values[name] = value
	}
}

// isPlain reports whether an effect on it would be the same as one on a container round it.
func (p *part) isPlain() bool {
	return !p.Values.Has("opacity", "blend_mode", "blur", "shadow_colour", "mask_id", "rotation", "skew", "scale_x", "scale_y")
}

// unwrapped returns the children of a container that does nothing but hold them.
func (p *part) unwrapped() []*part {
	if len(p.children) > 0 && len(p.Values) == 0 && p.Name == "" {
		return p.children
	}
	return []*part{p}
}

// placed returns its node in a parent whose corner is at a point.
func (p *part) placed(corner vector.Point) *imported.Node {
	at := p.box.Min.Add(p.shift).Sub(corner)
	p.set("x", at.X)
	p.set("y", at.Y)
	if p.Kind == property.ContainerKind || p.Kind == property.ImageKind {
		p.Values["width"], p.Values["height"] = property.Computed(p.box.Size().X), property.Computed(p.box.Size().Y)
	}
	node := &imported.Node{Node: p.Node}
	for _, child := range p.children {
		node.Nodes = append(node.Nodes, child.placed(p.box.Min))
	}
	return node
}

// splitScale divides a map into an even scale, which geometry can take in, and the rest.
func splitScale(m vector.Affine) (even, rest vector.Affine) {
	even = vector.Affine{XX: m.Scale(), YY: m.Scale()}
	return even, even.Inverse().Then(m)
}

// transformed gives a part a map as its scale, skew and rotation, which are about its middle.
func (c *svgConverter) transformed(p *part, m vector.Affine) *part {
	if m == vector.Identity {
		return p
	}
	scaleX := math.Hypot(m.XX, m.YX)
	scaleY := (m.XX*m.YY - m.XY*m.YX) / scaleX
	degrees := math.Atan2(m.YX, m.XX) * 180 / math.Pi
	c.setWithin(p, "skew", math.Atan((m.XX*m.XY+m.YX*m.YY)/(scaleX*scaleY))*180/math.Pi)
	if scaleY < 0 && math.Abs(degrees) > 90 { // mirrored across, not upside down and turned
		scaleX, scaleY, degrees = -scaleX, -scaleY, degrees-math.Copysign(180, degrees)
	}
	c.setWithin(p, "scale_x", scaleX)
	c.setWithin(p, "scale_y", scaleY)
	p.set("rotation", degrees)
	p.shift, p.bounds = m.Apply(p.box.Centre()).Sub(p.box.Centre()), m.Bounds(p.box)
	return p
}
