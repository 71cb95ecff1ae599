package framing

import (
	"slices"
	"strings"

	"caskfilm/captions"
	"caskfilm/film/compile"
	"caskfilm/film/edit"
	"caskfilm/internal/id"
	"caskfilm/media/burnin"
	"caskfilm/media/draw"
	"caskfilm/media/framing"
	"caskfilm/media/mediatime"
	"caskfilm/media/raster"
)

// PlaceCaptions moves a burned track off the faces in its film, unless it has been given a place.
// It gets one place for the whole film, since captions that hop about cannot be read.
func (o *Observer) PlaceCaptions(e *edit.Edit, name id.Captions) {
	const fewest, most, often, worthwhile = 3, 10, 0.03, 0.3
	track, _ := e.Captions.Tracks.Get(name)
	track.MovedY = nil
	film, _ := e.Timelines.All.Get(track.Timeline)
	if slices.Contains(track.Delivery, captions.Burned) && track.Style.Position == "" && track.Style.Y == nil {
		var obstacles framing.Obstacles
		for _, moment := range moments(mediatime.Span(0, e.Timelines.Duration(film.ID)), 2*mediatime.Second, fewest, most) {
			obstacles.Faces = append(obstacles.Faces, o.visibleFaces(e.View, film.ID, moment))
		}
		band := captionBand(e, track)
		shift, cost := obstacles.BestShift(band, safeArea(film))
		if obstacles.Covered(band) > often && cost < obstacles.Cost(band)-worthwhile {
			track.MovedY = new(rounded(band.Centre().Y + shift))
			e.Note("%s stands at y %v, to keep off faces.", track.ID, *track.MovedY)
		}
	}
	e.Captions.Tracks.Put(track.ID, track)
}

// captionBand returns where a track's captions stand when they are as large as they get, in fractions of the frame.
func captionBand(e *edit.Edit, track captions.Track) raster.Rect {
	film, _ := e.Subject(track.Timeline)
	fullest := burnin.Caption{Style: track.ShownStyle(), Text: strings.TrimSpace(strings.Repeat("Hg\n", track.FullWrap().Lines))}
	band, safe := captionArea(film, e.Fonts, fullest), safeArea(film.Timeline)
	band.Min.X, band.Max.X = safe.Min.X, safe.Max.X
	return band
}

// captionArea returns where a caption stands, in fractions of the frame. One that cannot be set has no area.
func captionArea(film compile.Subject, fonts *draw.Fonts, caption burnin.Caption) raster.Rect {
	frame := edit.FrameSize(film)
	layout, err := burnin.LayOut([]burnin.Caption{caption}, fonts, film.FontFile, frame)
	if err != nil {
		return raster.Rect{}
	}
	area, _ := layout.Extent(caption, frame)
	return raster.RectToRect(rectOf(frame), raster.Unit).Bounds(area)
}
