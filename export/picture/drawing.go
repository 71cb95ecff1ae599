package picture

import (
	"context"
	"image"

	"caskfilm/internal/cache"
	"caskfilm/media/raster"
)

// DisplayListID stands for a display list. Text has been set by then, so it covers the fonts' shapes too.
type DisplayListID cache.Key

// Drawing is an area of a display list, painted at a size.
type Drawing struct {
	DisplayList DisplayListID   `json:"art"`
	Area        image.Rectangle `json:"area"`
	Size        image.Point     `json:"size"`
}

func (d Drawing) later(int) Picture { return Picture{Drawing: &d} }

func (Drawing) footage() []Footage { return nil }

func (d Drawing) size() image.Point { return d.Size }

func (Drawing) opaque() bool { return false }

func (d Drawing) frames(_ context.Context, c *compositor) frameSource {
	return func(int) (*raster.Frame, error) {
		if c.drawings[d] == nil {
			c.drawings[d] = c.DisplayLists[d.DisplayList].Frame(c.work, d.Area, d.Size).Retained()
		}
		return c.drawings[d], nil
	}
}
