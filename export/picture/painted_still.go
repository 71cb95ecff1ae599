package picture

import (
	"context"
	"image"
	"maps"
	"slices"

	"caskfilm/media/display"
	"caskfilm/media/paint"
)

// Paint paints one tree as an export would, and lists the paths of files that could not be wholly decoded.
// It starts ffmpeg only for media that are not in the image cache.
func (o Options) Paint(ctx context.Context, frame display.Frame) (pixels *image.NRGBA, damaged []string, err error) {
	all := slices.Sorted(maps.Keys(o.Sources))
	err = o.retry(all, func(c *Command) (err error) {
		images := c.newImages(ctx)
		pixels, err = paint.New(images, o.Threads).NRGBA(ctx, frame)
		images.close()
		damaged = o.pathsOf(c.damagedAmong(all))
		return err
	})
	return pixels, damaged, err
}
