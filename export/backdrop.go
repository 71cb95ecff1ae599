package export

import (
	"image"

	"caskfilm/internal/raster"
)

// Backdrop is a picture in a box, over a blurred and dimmed copy of itself that fills the frame.
type Backdrop struct {
	Picture Picture         `json:"picture"`
	Box     image.Rectangle `json:"box"`
	Size    image.Point     `json:"size"`
}

func (b Backdrop) later(frames int) Picture {
	b.Picture = b.Picture.node().later(frames)
	return Picture{Backdrop: &b}
}

func (b Backdrop) footage() []Footage { return b.Picture.node().footage() }

func (b Backdrop) size() image.Point { return b.Size }

func (b Backdrop) opaque() bool { return b.Picture.node().opaque() }

func (b Backdrop) play(s *studio) player {
	// The copy is blurred while it is this many pixels across its shorter side, which costs next to nothing.
	const across, sigma, dimming = 64, 2.6, 0.28
	whole, picture := raster.Rect{Max: raster.PointOf(b.Size)}, b.Picture.play(s)
	small := whole.Max.Times(across / whole.Max.Shorter()).Even()
	shade := raster.Solid(small, raster.RGB{})
	return func(n int) (raster.Frame, error) {
		frame, err := picture(n)
		if err != nil {
			return nil, err
		}
		own := raster.RectOf(frame.Bounds())
		part := whole.Max.Times(own.Max.Div(whole.Max).Shorter())
		soft := frame.Stretched(raster.RectAt(own.Centre().Sub(part.Times(0.5)), part), small).Blurred(sigma)
		fill := raster.Mix(soft, shade, dimming).Stretched(raster.Rect{Max: raster.PointOf(small)}, b.Size)
		return raster.Stack(b.Size, raster.Whole(fill), raster.NewLayer(frame, raster.RectOf(b.Box), b.Size)), nil
	}
}
