package picture

import (
	"cmp"
	"context"
	"errors"
	"io"

	"caskfilm/media/display"
	"caskfilm/media/paint"
)

// writeRGB writes the frames of painted recipes as they leave the painter, for a target that keeps more than the compositor does.
func (c *compositor) writeRGB(ctx context.Context, to io.Writer) error {
	writer := &rgbWriter{painter: c.painter(), format: c.Target.PixelFormat}
	for _, run := range c.runs {
		if run.Picture.Painted == nil || run.Captions != nil {
			return errors.New("only painted frames can be exported as " + string(c.Target.PixelFormat))
		}
		next := paintChanged(*run.Picture.Painted, c.Catalog, func(frame display.Frame) ([]byte, error) {
			return writer.pixels(ctx, frame)
		})
		for n := range run.Frames {
			pixels, err := next(n)
			if err != nil {
				return err
			}
			if _, err := to.Write(pixels); err != nil {
				return cmp.Or(ctx.Err(), err) // a cancellation also breaks the pipe
			}
			if err := c.endFrame(ctx); err != nil {
				return err
			}
		}
	}
	return nil
}

// rgbWriter gives a painter's frames in the composited format of a target's pixel format.
type rgbWriter struct {
	painter *paint.Painter
	format  PixelFormat
	bled    bleeder
}

// pixels last until it is called again.
func (w *rgbWriter) pixels(ctx context.Context, frame display.Frame) ([]byte, error) {
	switch {
	case !w.format.HasAlpha(): // multiplied by its alpha, a picture is over black
		multiplied, err := w.painter.RGBA(ctx, frame)
		if err != nil {
			return nil, err
		}
		return multiplied.Pix, nil
	case w.format.Deep():
		straight, err := w.painter.NRGBA64(ctx, frame)
		if err != nil {
			return nil, err
		}
		return w.bled.bleed(straight.Pix, frame.Size), nil
	}
	straight, err := w.painter.NRGBA(ctx, frame)
	if err != nil {
		return nil, err
	}
	if w.format.IsRGB() { // which is stored exactly
		return straight.Pix, nil
	}
	return w.bled.bleed(straight.Pix, frame.Size), nil
}
