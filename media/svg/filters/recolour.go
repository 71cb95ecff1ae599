package filters

import (
	"slices"

	"caskfilm/media/display"
	"caskfilm/media/svg/scene"
)

// WithOpacity replaces a colour's opacity.
func WithOpacity(c display.Colour, opacity float32) display.Colour {
	c.A = opacity
	return c
}

// rewritten returns a copy in which each node but those of masks is changed. It fails at an image, whose pixels it cannot reach.
func rewritten(original *scene.Node, change func(*scene.Node)) (_ *scene.Node, ok bool) {
	if original.Image != nil {
		return nil, false
	}
	n := *original
	n.Name, n.Text, n.Children = "", nil, make([]*scene.Node, len(original.Children))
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

// Recoloured returns a copy with each colour changed. It fails at an image.
func Recoloured(original *scene.Node, change func(display.Colour) display.Colour) (*scene.Node, bool) {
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
	return rewritten(original, func(n *scene.Node) {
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
