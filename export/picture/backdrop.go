package picture

import (
	"context"
	"image"

	"caskfilm/media/colourspace"
	"caskfilm/media/raster"
)

// Backdrop is a picture in a box, over a blurred and dimmed copy of itself that fills the frame.
type Backdrop struct {
	// Layer's cell is the frame, and its only steps are crops.
	Layer Layer `json:"layer"`
}

func (b Backdrop) later(frames int) Picture {
	b.Layer = b.Layer.later(frames)
	return Picture{Backdrop: &b}
}

func (b Backdrop) footage() []Footage { return b.Layer.Picture.AllFootage() }

func (b Backdrop) size() image.Point { return b.Layer.Cell.Max }

func (b Backdrop) opaque() bool { return b.Layer.Steps == nil && b.Layer.Picture.node().opaque() }

func (b Backdrop) frames(ctx context.Context, c *compositor) frameSource {
	// The copy is blurred while it is this many pixels across its shorter side, which costs next to nothing.
	const across, sigma, dimming = 64, 2.6, 0.28
	whole := raster.RectOf(b.Layer.Cell)
	next, _ := b.Layer.withSteps(ctx, c)
	small := whole.Max.Times(across / whole.Max.MinSide()).Even()
	return func(n int) (*raster.Frame, error) {
		layer, err := next(n)
		if err != nil || layer.Invisible() {
			return c.work.Transparent(b.size()), err
		}
		layer.ApplyWarp()
		layer.Frame = layer.Frame.Resolved()
		part := whole.Max.Times(layer.Crop.Size().Div(whole.Max).MinSide())
		soft := layer.Frame.Resampled(raster.RectAt(layer.Crop.Centre().Sub(part.Times(0.5)), part), small).Blurred(sigma)
		dimmed := raster.Mix(soft, c.work.Solid(small, colourspace.RGB{}), dimming)
		fill := dimmed.Resampled(raster.Rect{Max: raster.PointOf(small)}, b.size())
		return fill.Composite(layer), nil
	}
}
