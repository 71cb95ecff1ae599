package framing

import (
	"slices"

	"caskfilm/film/edit"
	"caskfilm/media/framing"
	"caskfilm/media/mediatime"
	"caskfilm/media/raster"
	"caskfilm/timeline"
)

// AimPunchIn returns the middle of what a zoom should show of some clips during a span, if they have a face.
// It is in fractions of the frame or, for a clip in a layout, of its cell. It goes by at most some number of frames.
func (o *Observer) AimPunchIn(v edit.View, clips []timeline.Placed, span mediatime.Range, scale float64, glances int) (raster.Point, bool) {
	if len(clips) == 0 {
		return raster.Point{}, false
	}
	fits := func(face framing.Face) bool { return face.Head.Size().MaxSide() <= 1/scale }
	span = span.Intersect(mediatime.Range{Start: clips[0].Start, End: clips[len(clips)-1].End()})
	var seen []framing.Face
	for _, moment := range moments(span, mediatime.Second, min(2, glances), glances) {
		i := slices.IndexFunc(clips, func(clip timeline.Placed) bool { return clip.Span().Contains(middleOf(moment)) })
		if i < 0 {
			continue
		}
		if face, ok := mainFace(o.facesInCell(v, clips[i], moment), fits); ok {
			seen = append(seen, face)
		}
	}
	// One aim serves the whole span, so it takes in as many of the face's places as it can.
	face, ok := mainFace(seen, func(face framing.Face) bool { return face.Box.Size().MaxSide() <= 1/scale })
	return framing.PunchIn(face, scale), ok
}

// facesInCell returns those that a clip shows, in fractions of its own part of the frame.
func (o *Observer) facesInCell(v edit.View, clip timeline.Placed, moment mediatime.Range) (shown []framing.Face) {
	faces, at := o.facesIn(v, clip, moment)
	l, cell := o.steadiedLayer(v, clip, at), raster.Unit
	if clip.Fit.Cell != nil {
		cell = *clip.Fit.Cell
	}
	for _, face := range faces {
		if seen := (sighting{Face: face.Mapped(l.toFrame), in: l}); seen.visible() {
			shown = append(shown, seen.Mapped(raster.RectToRect(cell, raster.Unit)))
		}
	}
	return shown
}
