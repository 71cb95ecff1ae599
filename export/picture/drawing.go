package picture

import (
	"image"

	"caskfilm/internal/cache"
	"caskfilm/media/raster"
)

// DisplayListID stands for some art. Text has been set by then, so it covers the fonts' shapes too.
type DisplayListID cache.Key

// Drawing is an area of some art, painted at a size.
type Drawing struct {
	DisplayList DisplayListID   `json:"art"`
	Area        image.Rectangle `json:"area"`
	Size        image.Point     `json:"size"`
}

func (d Drawing) later(int) Picture { return Picture{Drawing: &d} }

func (Drawing) footage() []Footage { return nil }

func (d Drawing) size() image.Point { return d.Size }

func (Drawing) opaque() bool { return false }

func (d Drawing) frames(s *compositor) frameSource {
	return func(int) (*raster.Frame, error) {
		if s.drawings[d] == nil {
			s.drawings[d] = s.DisplayLists[d.DisplayList].Frame(s.work, d.Area, d.Size).Retained()
		}
		return s.drawings[d], nil
	}
}
