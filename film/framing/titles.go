package framing

import (
	"math"
	"slices"

	"caskfilm/captions"
	"caskfilm/film/edit"
	"caskfilm/media/draw"
	"caskfilm/media/effect"
	"caskfilm/media/framing"
	"caskfilm/media/graphic"
	"caskfilm/media/mediatime"
	"caskfilm/media/raster"
	"caskfilm/timeline"
)

// PlaceTitles moves each of some clips that is a title off the faces under it, unless it has been given a place.
// The pieces of one that has been cut through get the same place.
func (o *Observer) PlaceTitles(e *edit.Edit, clips []timeline.Placed) {
	titles := slices.DeleteFunc(slices.Clone(clips), func(clip timeline.Placed) bool { return clip.Title == nil })
	for from, to := 0, 1; from < len(titles); from, to = to, to+1 {
		for to < len(titles) && titles[to].Track == titles[from].Track && titles[to-1].ContinuesInto(titles[to]) {
			to++
		}
		title := *titles[from].Title
		title.Moved = nil
		whole := titles[from]
		whole.Title, whole.Length = &title, titles[to-1].End()-whole.Start
		title.Moved = o.clearPlace(e, whole)
		for _, piece := range titles[from:to] {
			e.Timelines.Change(piece.ID, func(c *timeline.Clip) { c.Title = &title })
		}
		if title.Moved != nil && len(titles) == 1 {
			e.Note("%s stands at y %v, to keep off a face.", whole.ID, title.Moved.Y)
		}
	}
}

// clearPlace returns the nearest place for a title that is clear of faces, or nil if its style's own will do.
func (o *Observer) clearPlace(e *edit.Edit, clip timeline.Placed) (best *graphic.Place) {
	const fewest, most, touching, otherSide = 3, 8, 0.01, 0.1
	if clip.Title.HasPlace() || clip.Title.HidesPicture() || slices.ContainsFunc(clip.Modifiers, movesPicture) {
		return nil
	}
	film := e.Timelines.TimelineOf(clip.Track)
	var obstacles framing.Obstacles
	for _, moment := range moments(clip.Span(), mediatime.Second, fewest, most) {
		obstacles.Faces = append(obstacles.Faces, o.visibleFaces(e.View, film.ID, moment))
	}
	own := titleArea(e.View, e.Fonts, clip, clip.Start)
	if own.Empty() || obstacles.Covered(own) < touching {
		return nil
	}
	obstacles.Text = textBeside(e, clip)
	least := obstacles.Cost(own)
	for i, position := range slices.Compact([]graphic.Position{clip.Title.StylePosition(), clip.Title.StylePosition().Mirrored()}) {
		areaAt := func(place graphic.Place) raster.Rect {
			title := *clip.Title
			title.Moved = &place
			tried := clip
			tried.Title = &title
			return titleArea(e.View, e.Fonts, tried, clip.Start)
		}
		// A place names the middle of a title's lines, and the area is that of their ink.
		centred := areaAt(graphic.Place{Position: position, Y: 0.5})
		level := own.Centre().Y - centred.Centre().Y
		shift, cost := obstacles.BestShift(raster.Translation(raster.Point{Y: level}).Bounds(centred), safeArea(film))
		if cost += float64(i) * otherSide; cost < least-touching {
			best, least = &graphic.Place{Position: position, Y: rounded(0.5 + level + shift)}, cost
		}
	}
	return best
}

func movesPicture(m effect.Modifier) bool {
	return m.Kind == effect.Transform && m.Preset == "" && !m.Off
}

func rounded(fraction float64) float64 { return math.Round(fraction*1000) / 1000 }

func safeArea(film timeline.Timeline) raster.Rect {
	frame := film.Format.Size()
	return raster.RectToRect(rectOf(frame), raster.Unit).Bounds(graphic.SafeArea(frame))
}

// titleArea returns where a title's words and their plate are, in fractions of the frame. One that cannot be set has no area.
func titleArea(v edit.View, fonts *draw.Fonts, clip timeline.Placed, at mediatime.Ticks) raster.Rect {
	cell, _ := pictureOf(v, clip.Clip)
	drawing, err := v.DrawTitle(fonts, *clip.Title, cell)
	if err != nil {
		return raster.Rect{}
	}
	return raster.RectToRect(rectOf(cell), raster.Unit).Then(layerOf(v, clip, at).toFrame).Bounds(drawing.Ink())
}

// textBeside lists where the other titles and the burned captions stand that are on screen with a clip.
func textBeside(e *edit.Edit, clip timeline.Placed) (areas []raster.Rect) {
	film := e.Timelines.TimelineOf(clip.Track)
	for _, track := range e.Timelines.TracksOf(film.ID) {
		for _, other := range e.Timelines.ClipsIn(track.ID, clip.Span()) {
			if other.Title != nil && track.ID != clip.Track && other.Outputs(effect.Picture, track) {
				areas = append(areas, titleArea(e.View, e.Fonts, other, other.Start))
			}
		}
	}
	for _, track := range e.Captions.TracksOf(film.ID, captions.Burned) {
		areas = append(areas, captionBand(e, track))
	}
	return slices.DeleteFunc(areas, raster.Rect.Empty)
}
