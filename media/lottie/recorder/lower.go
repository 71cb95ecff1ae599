package recorder

import (
	"math"
	"slices"

	"caskfilm/media/display"
	"caskfilm/media/raster"
	"caskfilm/media/vector"
)

var white = display.Paint{Colour: display.Colour{R: 1, G: 1, B: 1, A: 1}}

func group(children ...*display.Item) *display.Item {
	return &display.Item{Transform: vector.Identity, Opacity: 1, Children: children}
}

func leaf(shape display.Shape) *display.Item {
	return &display.Item{Transform: vector.Identity, Opacity: 1, Shape: &shape}
}

func rectangle(r vector.Rect, paint display.Paint) *display.Item {
	return leaf(display.Shape{Outline: display.Outline{Box: display.Box{Rect: r}}, Paint: paint})
}

// lower rewrites an item, but not its children, as a bare shape, a bare image of the unit square, or a group with no effect but
// a clip and a mask.
func (r *Recorder) lower(item *display.Item, node string) *display.Item {
	lowered := &display.Item{Label: item.Label, Transform: item.Transform, Opacity: item.Opacity, Mask: lowerMask(item.Mask)}
	shape := item.Shape
	if isBlurredDisc(item) {
		shape = blurredBox(shape.Box, item.Blur, shape.Paint.Colour)[0].Shape
	} else if item.Blur > 0 {
		r.omit(Blur, node)
	}
	if item.Backdrop != nil {
		r.omit(BackgroundBlur, node)
	}
	if !item.Blend.IsNormal() {
		r.omit(BlendMode, node)
	}
	bare := item.Label == nil && item.Children == nil && item.Clip == nil && item.Mask == nil && item.Shadows == nil
	switch {
	case bare && shape.Shows() && item.Image == nil:
		r.lowerShape(lowered, *shape, node)
		return lowered
	case bare && shape == nil && item.Image != nil && !item.Image.Rect.Empty():
		lowered.Image, lowered.Transform = item.Image, raster.RectToRect(raster.Unit, item.Image.Rect).Then(item.Transform)
		return lowered
	}
	content := group()
	if shape.Shows() {
		content.Children = append(content.Children, leaf(*shape))
	}
	if item.Image != nil && !item.Image.Rect.Empty() {
		content.Children = append(content.Children, &display.Item{Transform: vector.Identity, Opacity: 1, Image: item.Image})
	}
	content.Children, content.Clip = append(content.Children, item.Children...), item.Clip
	switch shadows := r.lowerShadows(item.Shadows, content, node); {
	case shadows != nil && content.Clip != nil:
		lowered.Children = append(shadows, content)
	default:
		lowered.Children, lowered.Clip = slices.Concat(shadows, content.Children), content.Clip
	}
	return lowered
}

// lowerMask makes two masks of one that is both luma and inverted, which lottie-web does not play.
func lowerMask(mask *display.Mask) *display.Mask {
	if mask == nil || !mask.Luma || !mask.Inverted || mask.Item == nil {
		return mask
	}
	cover := rectangle(group(mask.Item).Bounds().Outset(1), white)
	cover.Mask = &display.Mask{Item: mask.Item, Luma: true}
	return &display.Mask{Item: cover, Inverted: true}
}

// lowerShape makes a shape the content of an item.
func (r *Recorder) lowerShape(item *display.Item, shape display.Shape, node string) {
	item.Shape = &shape
	g := shape.Paint.Gradient
	switch {
	case g == nil:
		return
	case g.Kind == display.Conic:
		r.omit(ConicGradient, node)
		shape.Paint = display.Paint{Colour: meanColour(g.Stops)}
		return
	case !display.Drawable(g.Transform):
		shape.Paint = display.Paint{Colour: g.Stops[len(g.Stops)-1].Colour}
		return
	case g.Spread != "":
		r.omit(RepeatingGradient, node)
	}
	if g.Kind == display.Linear || keepsCircles(g.Transform) {
		return
	}
	// Lottie's radial gradients are round. So a fill is drawn where its gradient is round, and then stretched; a stroke masks such a fill.
	if shape.Stroke != nil {
		item.Shape, item.Children = nil, []*display.Item{rectangle(shape.Bounds(), shape.Paint)}
		shape.Paint = white
		item.Mask = &display.Mask{Item: leaf(shape)}
		return
	}
	round, radius := *g, g.Transform.Scale()
	round.Transform = vector.Affine{XX: radius, YY: radius}
	stretch := round.Transform.Inverse().Then(g.Transform)
	shape.Path, shape.Paint.Gradient = pathOf(shape.Outline).Transformed(stretch.Inverse()), &round
	item.Transform = stretch.Then(item.Transform)
}

func keepsCircles(m vector.Affine) bool {
	scales := m.AxisScales()
	return math.Abs(scales.X-m.Scale())+math.Abs(scales.Y-m.Scale()) < 1e-6*m.Scale()
}

func meanColour(stops []display.Stop) (mean display.Colour) {
	for i, stop := range stops {
		mean = mean.Mix(stop.Colour, 1/float64(i+1))
	}
	return mean
}
