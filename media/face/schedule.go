package face

import (
	"image"
	"slices"

	"caskfilm/media/mediatime"
	"caskfilm/media/raster"
)

// Effort is how hard a video is searched.
type Effort uint8

const (
	// Quick finds the faces that stay long enough to be framed.
	Quick Effort = iota
	// Thorough also finds those that show for a moment, which a redaction must.
	Thorough
)

// A quick search scans a whole frame this many frames apart: less often at the finest zoom, which costs most.
// A thorough one scans every frame, and at the finest zoom as often as a quick one does at the others.
const coarseEvery, fineEvery = 5, 20

// waits returns how far apart whole scans are, at the finest zoom and at the others.
func (e Effort) waits() (fine, coarse mediatime.Ticks) {
	if e == Thorough {
		return coarseEvery * Interval, 0
	}
	return fineEvery * Interval, coarseEvery * Interval
}

// schedule says when to scan a shot at one zoom, and where. Only what has changed since the last scan can hold a new face,
// so a still camera costs less than a moving one, and whoever walks past it is looked at sooner.
type schedule struct {
	zoom float64
	// every is how far apart whole scans are.
	every mediatime.Ticks
	// scannedAt and scanned are the time and the thumbnail of the last scan's frame.
	scannedAt mediatime.Ticks
	scanned   []byte
}

// newSchedules returns those of a shot that starts at a time.
func newSchedules(size image.Point, start mediatime.Ticks, effort Effort) (schedules []schedule) {
	fine, coarse := effort.waits()
	for i, zoom := range zoomsFor(size, FrameSide) {
		every := coarse
		if i == 0 {
			every = fine
		}
		// The first scan comes half a wait in, where it best stands for a short shot. What it finds is followed back.
		schedules = append(schedules, schedule{zoom: zoom, every: every, scannedAt: start - every/2})
	}
	return schedules
}

// next returns the tiles to scan in a frame, if any. It passes over what changes within some known faces' boxes.
// The last frame of a shot is scanned unless one was just before.
func (s *schedule) next(now timedFrame, thumbnail []byte, known []raster.Rect, last bool) []view {
	const (
		// leastWait and eagerness bound what the scans of a small part cost: no more than whole ones, and mostly far less.
		leastWait, eagerness = 3 * Interval, 0.7
		// margin is in the network's pixels, and shows it the head around a changed part of a face.
		margin = 16
	)
	frame := raster.RectOf(now.frame.Bounds())
	part := frame
	if s.scanned != nil {
		changed, found := changedPart(frame, s.scanned, thumbnail, known)
		if !found {
			return nil
		}
		part = changed.Outset(margin / s.zoom).Intersect(frame)
	}
	share := part.Size().Div(frame.Size())
	wait := max(mediatime.Ticks(float64(s.every)*min(share.X*share.Y/eagerness, 1)), leastWait)
	if last {
		wait = leastWait
	}
	if now.at-s.scannedAt < min(wait, s.every) && (!last || s.scanned != nil) {
		return nil
	}
	s.scannedAt, s.scanned = now.at, thumbnail
	return tilesOf(part, s.zoom)
}

// thumbnailSide is such that the smallest face that a scan finds is about a pixel.
const thumbnailSide = 48

// thumbnailOf returns a frame's brightness as a small square.
func thumbnailOf(frame *raster.Frame) []byte {
	format := raster.RawFormat{Size: image.Pt(thumbnailSide, thumbnailSide), Depth: 8}
	levels := make([]byte, format.Bytes())
	frame.Resampled(raster.RectOf(frame.Bounds()), format.Size).Pack(levels, format)
	return levels[:thumbnailSide*thumbnailSide]
}

// changedPart returns the least rectangle of a frame that holds all that differs between two thumbnails, outside some boxes.
func changedPart(frame raster.Rect, before, after []byte, except []raster.Rect) (part raster.Rect, found bool) {
	const noise = 6
	var changed image.Rectangle
	toFrame := raster.RectToRect(raster.RectOf(image.Rect(0, 0, thumbnailSide, thumbnailSide)), frame)
	for i := range after {
		x, y := i%thumbnailSide, i/thumbnailSide
		cell := image.Rect(x, y, x+1, y+1)
		if max(before[i], after[i])-min(before[i], after[i]) <= noise || cell.In(changed) {
			continue
		}
		centre := toFrame.Apply(raster.RectOf(cell).Centre())
		if !slices.ContainsFunc(except, func(box raster.Rect) bool { return box.Distance(centre, 0) < 0 }) {
			changed = changed.Union(cell)
		}
	}
	return toFrame.Bounds(raster.RectOf(changed)), !changed.Empty()
}
