package picture

import (
	"cmp"
	"context"
	"errors"
	"io"
	"slices"

	"caskfilm/library"
	"caskfilm/media/colourspace"
	"caskfilm/media/display"
	"caskfilm/media/paint"
)

// needsOnlyPainter reports whether frames can go as they leave the painter: because the target keeps more than the compositor does,
// or because the compositor would do nothing to them.
func (c *compositor) needsOnlyPainter() bool {
	needsMore := func(run Recipe) bool {
		return run.Picture.Painted == nil || run.Picture.Painted.Alpha || run.Captions != nil
	}
	plain := c.Target.PixelFormat == YUV420 && c.Target.Colour == colourspace.Rec709 && c.Target.Orientation == library.Orientation{}
	return c.Target.PixelFormat.painterOnly() || plain && !slices.ContainsFunc(c.runs, needsMore)
}

// writePainted writes such frames.
func (c *compositor) writePainted(ctx context.Context, to io.Writer) error {
	writer := &paintedWriter{painter: c.painter(), format: c.Target.PixelFormat}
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

// paintedWriter gives a painter's frames in the composited format of a target's pixel format.
type paintedWriter struct {
	painter *paint.Painter
	format  PixelFormat
	bled    bleeder
}

// pixels last until it is called again.
func (w *paintedWriter) pixels(ctx context.Context, frame display.Frame) ([]byte, error) {
	switch {
	case w.format == YUV420:
		return w.painter.YUV420(ctx, frame)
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
