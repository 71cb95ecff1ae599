package picture

import (
	"context"
	"image"
	"slices"

	"caskfilm/media/draw"
	"caskfilm/media/raster"
)

// Stack is layers over a colour, from the bottom up. With none, it is a gap.
type Stack struct {
	Size       image.Point `json:"size"`
	Background draw.Colour `json:"ground"`
	Layers     []Layer     `json:"layers,omitempty"`
}

// Picture returns the stack, or its one layer's picture if that is all there is to see.
func (s Stack) Picture() Picture {
	if len(s.Layers) == 1 {
		only := s.Layers[0]
		if _, ok := only.Untouched(); ok && only.Picture.node().size() == s.Size && (s.Background.A == 0 || only.Picture.node().opaque()) {
			return only.Picture
		}
	}
	return Picture{Stack: &s}
}

func (s Stack) later(frames int) Picture {
	s.Layers = slices.Clone(s.Layers)
	for i, layer := range s.Layers {
		s.Layers[i] = layer.later(frames)
	}
	return Picture{Stack: &s}
}

func (s Stack) footage() (all []Footage) {
	for _, layer := range s.Layers {
		all = append(all, layer.Picture.AllFootage()...)
	}
	return all
}

func (s Stack) size() image.Point { return s.Size }

func (s Stack) opaque() bool { return s.Background.A == 255 || s.Hides(image.Rectangle{Max: s.Size}) }

// Hides reports whether one of the layers covers an area.
func (s Stack) Hides(area image.Rectangle) bool {
	return slices.ContainsFunc(s.Layers, func(l Layer) bool { return l.Hides(area) })
}

func (s Stack) background(work *raster.Workspace) *raster.Frame {
	return raster.Mix(work.Transparent(s.Size), work.Solid(s.Size, s.Background.RGB()), s.Background.Opacity())
}

func (s Stack) frames(ctx context.Context, c *compositor) frameSource {
	var layers []func(int) (raster.Layer, error)
	for _, layer := range s.Layers {
		layers = append(layers, layer.frames(ctx, c))
	}
	return func(n int) (*raster.Frame, error) {
		start, canvas := c.work.Mark(), raster.NewCanvas(s.background(c.work))
		for i, next := range layers {
			layer, err := next(n)
			if err != nil {
				return nil, err
			}
			canvas.Draw(layer, s.Layers[i].Cell)
			c.work.Release(start, canvas.Frame())
		}
		return canvas.Frame(), nil
	}
}
