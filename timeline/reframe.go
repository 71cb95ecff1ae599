package timeline

import (
	"image"
	"reflect"

	"caskfilm/media/raster"
)

// PictureLookup gives the size of a clip's picture, and whether it is one to fill a frame with, unlike a logo or a title.
type PictureLookup func(Clip) (size image.Point, fills bool)

// withChange repeats a change from one fit to another: that of the focus, and if asked that of the rest.
func (f Fit) withChange(from, to Fit, wholly bool) Fit {
	if !reflect.DeepEqual(from.Focus, to.Focus) {
		f.Focus = to.Focus
	}
	from.Focus, to.Focus = f.Focus, f.Focus
	if wholly && !reflect.DeepEqual(from, to) {
		return to
	}
	return f
}

// reframed returns the fit that suits a clip in a version of its timeline.
func (s *Set) reframed(clip Placed, version Timeline, pictures PictureLookup) Fit {
	fit, track := clip.Fit, s.TrackOf(clip.Clip)
	from, to := s.TimelineOf(track.ID).Format.Size(), version.Format.Size()
	picture, fills := pictures(clip.Clip)
	middle := clip.Start + clip.Length/2
	switch {
	case fit.Cell != nil && (from.X > from.Y) != (to.X > to.Y): // side by side becomes stacked
		cell := *fit.Cell
		fit.Cell = &raster.Rect{Min: raster.Point{X: cell.Min.Y, Y: cell.Min.X}, Max: raster.Point{X: cell.Max.Y, Y: cell.Max.X}}
	case fit.Cell != nil || fit.Pin != nil || track.Kind != Video || picture == image.Point{}:
	case clip.Modifiers.ScaleAt(clip.KeyTime(middle))*track.Modifiers.ScaleAt(middle) < 1:
		fit = fit.inset(picture, from, to)
	case fills:
		fit.Mode = version.Reframing.Mode
	}
	return fit
}

// inset returns the fit for a picture that a transform makes small. It takes no more of the new frame's width or height
// than it did of the old one's, so the transform still keeps it in view.
func (f Fit) inset(picture, from, to image.Point) Fit {
	own, frame := raster.PointOf(picture), raster.PointOf(to)
	share := raster.PointOf(f.Place(picture, from).Box.Size()).Div(raster.PointOf(from))
	scale := share.Mul(frame).Div(own).MinSide()
	return Fit{Focus: f.Focus, Pin: &Pin{Corner: "centre", Size: scale * own.MaxSide() / frame.MinSide()}}
}
