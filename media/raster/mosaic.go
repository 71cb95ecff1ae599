package raster

import (
	"image"

	"caskfilm/media/colourspace"
)

// HalfAlpha is the plane that has a [Mosaic]'s alpha at the size of its colour planes.
const HalfAlpha = halfA

// Mosaic is a frame in [colourspace.Rec709] that is kept, and written a piece at a time.
type Mosaic struct{ frame *Frame }

// NewMosaic returns one with even sides, all of which is yet to be written.
func NewMosaic(size image.Point, alpha bool) *Mosaic {
	planes := opaquePlanes
	if alpha {
		planes = allPlanes
	}
	return &Mosaic{frame: NewWorkspace(colourspace.Rec709).frame(size, planes)}
}

// Plane returns a plane to write in. Many goroutines may write different parts.
func (m *Mosaic) Plane(i int) *Plane { return &m.frame.planes[i] }

// Frame returns it as a frame of a workspace, which changes when it is next written.
func (m *Mosaic) Frame(w *Workspace) *Frame {
	return m.frame.mapped(func(_ int, plane Plane) Plane {
		plane.work = w
		return plane
	})
}

// Unshare moves it to new memory if a frame of it has been [Frame.Retained]. It is called before each round of writing.
func (m *Mosaic) Unshare() {
	for _, plane := range m.frame.planes {
		if plane.buffer.retained {
			m.frame = m.Frame(NewWorkspace(colourspace.Rec709)).clone()
			return
		}
	}
}
