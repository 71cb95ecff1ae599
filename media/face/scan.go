package face

import (
	"image"
	"math"

	"caskfilm/media/raster"
)

// The network finds faces of 12 to 80 of its pixels, so a picture is scanned at several zooms.
const (
	// zoomStep is the most that one scan's zoom is above the next's, so that their sizes overlap.
	zoomStep = 3
	// coarsestSide is the picture's longer side in the scan that finds a face which fills it.
	coarsestSide = 96
	// maxZoom bounds how far a small picture is enlarged.
	maxZoom = 2
	// A scan takes a tile at a time, so that it needs little memory. A face too large for their overlap is a coarser scan's.
	tileSide, tileOverlap = 416, 48
)

// zoomsFor returns the zooms at which a picture is scanned. The first brings its longer side to a length.
func zoomsFor(size image.Point, longSide int) (zooms []float64) {
	own := raster.PointOf(size).MaxSide()
	finest := max(min(float64(longSide), maxZoom*own), zoomStep*coarsestSide)
	steps := math.Ceil(math.Log(finest/coarsestSide) / math.Log(zoomStep))
	for step := range int(steps) + 1 {
		zooms = append(zooms, math.Round(finest*math.Pow(coarsestSide/finest, float64(step)/steps))/own)
	}
	return zooms
}

// tilesOf returns the views that cover a part of a picture.
func tilesOf(part raster.Rect, zoom float64) (tiles []view) {
	width, columns := divide(math.Round(part.Size().X * zoom))
	height, rows := divide(math.Round(part.Size().Y * zoom))
	for _, y := range rows {
		for _, x := range columns {
			centre := part.Min.Add(raster.Point{X: x / zoom, Y: y / zoom})
			tiles = append(tiles, view{centre: centre, size: image.Pt(width, height), zoom: zoom})
		}
	}
	return tiles
}

// divide returns the side and the centres of the fewest tiles that cover a length.
func divide(length float64) (side int, centres []float64) {
	count := max(math.Ceil((length-tileOverlap)/(tileSide-tileOverlap)), 1)
	side = sideMultiple * max(int(math.Ceil(((length-tileOverlap)/count+tileOverlap)/sideMultiple)), 1)
	if count == 1 {
		return side, []float64{length / 2}
	}
	for i := range int(count) {
		centres = append(centres, float64(side)/2+float64(i)*(length-float64(side))/(count-1))
	}
	return side, centres
}

// scan returns what may be faces in some tiles, the likeliest first. One face may be there several times.
func (d *Detector) scan(frame *raster.Frame, tiles []view) (glimpses []Detection) {
	for _, tile := range tiles {
		glimpses = append(glimpses, d.detect(frame, tile)...)
	}
	sortByScore(glimpses)
	return glimpses
}
