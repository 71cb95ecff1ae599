package filters

import (
	"math"
	"slices"

	"caskfilm/media/display"
	"caskfilm/media/raster"
	"caskfilm/media/svg/scene"
	"caskfilm/media/svg/syntax"
	"caskfilm/media/vector"
)

// Hardened multiplies the opacity of shapes, as Figma does to cast their shadows. It cannot do that to a blur.
func Hardened(in Result, factor float64) (_ Result, ok bool) {
	if in.Node().IsOpaque() {
		return in, true
	}
	n, ok := Recoloured(in.Node(), func(c display.Colour) display.Colour { return WithOpacity(c, min(c.A*float32(factor), 1)) })
	if !ok {
		return in, true // an image is taken to be opaque where it shows
	}
	isSharp := true
	n, _ = rewritten(n, func(n *scene.Node) {
		n.Opacity = min(n.Opacity*factor, 1)
		isSharp = isSharp && n.Blur == 0
	})
	return ResultOf(n), isSharp
}

// Offset moves its input.
func Offset(in Result, by vector.Point) Result {
	if by == (vector.Point{}) {
		return in
	}
	shadow := in.AsShadow()
	if shadow != nil {
		shadow.Offset = shadow.Offset.Add(by)
	}
	return Result{{Node: scene.Transformed(raster.Translation(by), in.Node()), Shadow: shadow}}
}

// Blur has a standard deviation for each axis.
func Blur(in Result, deviations vector.Point) Result {
	if deviations.MaxSide() == 0 {
		return in
	}
	if deviations.X != deviations.Y { // an even blur, of the input stretched the other way
		const mostStretch = 16
		least := deviations.MaxSide() / mostStretch
		stretch := vector.Affine{XX: 1, YY: max(deviations.Y, least) / max(deviations.X, least)}
		n := scene.Transformed(stretch, scene.Transformed(stretch.Inverse(), in.Node()))
		n.Blur = max(deviations.X, least)
		return ResultOf(n)
	}
	n, shadow := scene.Group(in.Node()), in.AsShadow()
	n.Blur = deviations.X
	if shadow != nil {
		shadow.Blur = math.Hypot(shadow.Blur, n.Blur)
	}
	return Result{{Node: n, Shadow: shadow}}
}

// Blend puts one result over another in a blend mode.
func Blend(over, under Result, mode string) Result {
	if blend, ok := syntax.ParseBlendMode(mode); ok && !blend.IsNormal() && len(under) > 0 {
		n := over.Node()
		n.Blend = blend
		return ResultOf(slices.Concat(under, ResultOf(n)).Node())
	}
	return slices.Concat(under, over)
}

// Morph spreads or shrinks shapes by a stroke along their edges. That is what a shadow's spread is exported as.
func Morph(in *scene.Node, radii vector.Point, grows bool) (_ Result, ok bool) {
	if radii.MaxSide() == 0 {
		return ResultOf(in), true
	}
	if in = scene.Tidy(in); in == nil {
		return nil, true
	}
	edged, ok := rewritten(in, func(*scene.Node) {})
	if !ok || radii.X != radii.Y || !edge(edged, radii.X, grows) {
		return nil, false
	}
	return ResultOf(edged), true
}

func edge(n *scene.Node, radius float64, grows bool) bool {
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
		rim := scene.Shape{Outline: shape.Outline, Stroke: display.Paint{Colour: scene.White}, Pen: vector.Stroke{Width: 2 * radius}}
		n.Shape, n.Children, n.Mask = nil, []*scene.Node{scene.NewShape(*shape)}, &scene.Mask{Node: scene.NewShape(rim), Inverted: true}
	}
	return true
}
