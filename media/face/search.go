package face

import (
	"image"
	"math"
	"slices"

	"caskfilm/media/raster"
)

// The network finds faces of 12 to 80 of its pixels, and judges best those of about 30.
const (
	// zoomStep is the most that one scan's zoom is above the next's, so that their sizes overlap.
	zoomStep = 3
	// coarsestSide is the picture's longer side in the scan that finds a face which fills it.
	coarsestSide = 96
	// maxZoom bounds how far a small picture is enlarged in a scan.
	maxZoom = 2
	// A scan takes a tile at a time, so that it needs little memory. A face too large for their overlap is a coarser scan's.
	tileSide, tileOverlap = 416, 48
)

// The scores that a face must reach to be looked at closely, and then to be believed. A face that is being followed needs only the first.
const leastGlimpse, leastScore = 0.3, 0.5

// Find returns the faces in one picture. It is scanned with its longer side at a length, and at every coarser size that faces need.
func (d *Detector) Find(frame *raster.Frame, longSide int) []Detection {
	return d.confirm(frame, d.scan(frame, slices.Concat(scans(frame.Size(), longSide)...)))
}

// scans returns the tiles of each scan of a picture, from the finest to the coarsest.
func scans(size image.Point, longSide int) (tiles [][]view) {
	picture := raster.PointOf(size)
	finest := max(min(float64(longSide), maxZoom*picture.MaxSide()), zoomStep*coarsestSide)
	steps := math.Ceil(math.Log(finest/coarsestSide) / math.Log(zoomStep))
	for step := range int(steps) + 1 {
		side := math.Round(finest * math.Pow(coarsestSide/finest, float64(step)/steps))
		tiles = append(tiles, tilesOf(picture, side/picture.MaxSide()))
	}
	return tiles
}

func tilesOf(picture raster.Point, zoom float64) (tiles []view) {
	width, columns := divide(math.Round(picture.X * zoom))
	height, rows := divide(math.Round(picture.Y * zoom))
	for _, y := range rows {
		for _, x := range columns {
			tiles = append(tiles, view{centre: raster.Point{X: x / zoom, Y: y / zoom}, size: image.Pt(width, height), zoom: zoom})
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

// scan returns what may be faces in some tiles.
func (d *Detector) scan(frame *raster.Frame, tiles []view) (glimpses []Detection) {
	for _, tile := range tiles {
		glimpses = append(glimpses, d.detect(frame, tile, leastGlimpse)...)
	}
	return merge(glimpses)
}

// closeUp is a view around one face: its side, and the face's size in it.
type closeUp struct {
	side     int
	faceSize float64
}

var (
	tight = closeUp{side: 64, faceSize: 28}
	// wide has room for a face that has moved by twice its size.
	wide = closeUp{side: 96, faceSize: 20}
	// confirming are unlike each other, since what only resembles a face seldom does so at each size.
	confirming = []closeUp{tight, {side: 96, faceSize: 24}, {side: 96, faceSize: 40}}
)

// near returns the face that is nearest to where one is expected, and of about its size.
func (d *Detector) near(frame *raster.Frame, expected Detection, look closeUp) (nearest Detection, found bool) {
	// Turning a view blurs it, and the network minds a small tilt less.
	const leastRoll, maxGrowth = 25, 1.7
	v := view{centre: expected.Centre, size: image.Pt(look.side, look.side), zoom: look.faceSize / expected.Size}
	if math.Abs(expected.Roll) >= leastRoll {
		v.roll = expected.Roll
	}
	distance := func(face Detection) float64 { return face.Centre.Sub(expected.Centre).Length() }
	for _, face := range d.detect(frame, v, leastGlimpse) {
		alike := max(face.Size/expected.Size, expected.Size/face.Size) <= maxGrowth
		if alike && (!found || distance(face) < distance(nearest)) {
			nearest, found = face, true
		}
	}
	return nearest, found
}

// confirm returns the glimpses that prove to be faces, each with the mean of its scores in some close-ups.
func (d *Detector) confirm(frame *raster.Frame, glimpses []Detection) (faces []Detection) {
	for _, face := range glimpses {
		total := 0.0
		for _, look := range confirming {
			seen, found := d.near(frame, face, look)
			if !found || !seen.Same(face) {
				break
			}
			face, total = seen, total+seen.Score
		}
		if face.Score = total / float64(len(confirming)); face.Score >= leastScore {
			faces = append(faces, face)
		}
	}
	return merge(faces)
}
