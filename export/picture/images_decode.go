package picture

import (
	"cmp"
	"context"
	"image"
	"image/draw"
	"io"
	"os"

	"caskfilm/library"
	"caskfilm/media/mediatime"
	"caskfilm/media/raster"
)

// decodeImages starts decoding some frames into sRGB, and also returns the function that stops it.
//
// They come as RGB, so that a screenshot keeps the colour of every pixel. HDR, and video in a wide gamut,
// would take too long to convert pixel by pixel, and go through the compositor's tables.
func (o Options) decodeImages(ctx context.Context, footage Footage, frames int) (next func() (*image.RGBA, error), stop func()) {
	o.Target = Delivery
	media := o.Sources[footage.Source].Media
	colour, rate := media.Picture.Colour, cmp.Or(media.Picture.Rate, mediatime.DefaultFormat.Rate)
	relit := !sameTransferAndGamut(colour, o.Target.Colour)
	if colour.HDR() || (relit && media.Kind == library.Video) {
		return o.decodeThroughTables(ctx, footage, rate, frames)
	}
	write := func(ctx context.Context, to *os.File) error {
		return o.decodeTo(ctx, to, footage, SRGB, rate, frames)
	}
	return startDecoder(ctx, frames, write, func(from io.Reader) (*image.RGBA, error) {
		straight := image.NewNRGBA(image.Rectangle{Max: footage.Size})
		if _, err := io.ReadFull(from, straight.Pix); err != nil {
			return nil, err
		}
		if relit {
			raster.ConvertImage(straight, colour, o.Target.Colour)
		}
		if !footage.Alpha {
			return (*image.RGBA)(straight), nil
		}
		return premultiplied(straight), nil
	})
}

func premultiplied(picture image.Image) *image.RGBA {
	out := image.NewRGBA(picture.Bounds())
	draw.Draw(out, out.Rect, picture, out.Rect.Min, draw.Src)
	return out
}

func (o Options) decodeThroughTables(
	ctx context.Context, footage Footage, rate mediatime.Rate, frames int,
) (next func() (*image.RGBA, error), stop func()) {
	even := wholeFootage(o.Sources[footage.Source], raster.PointOf(footage.Size).Even())
	even.Clock = footage.Clock
	c := &compositor{Command: &Command{Options: o}, work: raster.NewWorkspace(o.Target.Colour)}
	read, stop := c.decodeForwards(ctx, even, rate, frames)
	return func() (*image.RGBA, error) {
		c.work.Reset()
		frame, err := read()
		if err != nil {
			return nil, err
		}
		return frame.Image(), nil
	}, stop
}
