package scene

import (
	"context"
	"image"
	"runtime"

	"caskfilm/media/display"
	"caskfilm/media/paint"
	"caskfilm/media/vector"
)

// Paint draws a node whose parent's coordinates are pixels.
func Paint(ctx context.Context, n *Node, pictures map[display.ImageID]*Picture, size image.Point) (*image.NRGBA, error) {
	frame := display.Frame{Size: size, Samples: []*display.Item{n.item()}}
	return paint.New(newDecoder(pictures), runtime.GOMAXPROCS(0)).NRGBA(ctx, frame)
}

func (n *Node) item() *display.Item {
	item := &display.Item{Transform: n.Transform, Opacity: n.Opacity, Blend: n.Blend, Isolated: n.Isolated, Image: n.Image, Blur: n.Blur}
	for _, shape := range n.Shape.layers() {
		item.Children = append(item.Children, &display.Item{Transform: vector.Identity, Opacity: 1, Shape: shape})
	}
	for _, child := range n.Children {
		item.Children = append(item.Children, child.item())
	}
	if n.Clip != nil {
		item.Clip = &display.Outline{Path: n.Clip.Path, Rule: n.Clip.Rule}
	}
	if n.Mask != nil {
		item.Mask = &display.Mask{Item: n.Mask.Node.item(), Luma: n.Mask.Luma, Inverted: n.Mask.Inverted}
	}
	if n.Shadow != nil {
		item.Shadows = []display.Shadow{*n.Shadow}
	}
	return item
}

// layers returns those of its fill and its stroke that show.
func (s *Shape) layers() (layers []*display.Shape) {
	if s == nil {
		return nil
	}
	outline := display.Outline{Path: s.Path, Rule: s.Rule}
	if s.Fill.Shows() {
		layers = append(layers, &display.Shape{Outline: outline, Paint: s.Fill})
	}
	if s.IsStroked() {
		layers = append(layers, &display.Shape{Outline: outline, Paint: s.Stroke, Stroke: &s.Pen})
	}
	return layers
}

// IsStroked reports whether its stroke shows.
func (s *Shape) IsStroked() bool { return s.Stroke.Shows() && s.Pen.Width > 0 }
