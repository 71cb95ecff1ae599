// Package face finds faces in pictures with a small network, and follows them from one picture to the next.
// The network says only where a face is, and nothing of whose it is.
package face

import (
	"image"
	"math"

	"caskfilm/media/neural"
	"caskfilm/media/raster"
)

// Detector finds faces in frames. It keeps its memory between them, and is for one goroutine.
type Detector struct {
	runner *neural.Runner
	input  []float32
}

// NewDetector returns a detector. The first loads the model.
func NewDetector() *Detector { return &Detector{runner: neural.NewRunner(network())} }

// Find returns the faces in one picture. It is scanned with its longer side at a length, and at each coarser zoom.
func (d *Detector) Find(frame *raster.Frame, longSide int) []Detection {
	var tiles []view
	for _, zoom := range zoomsFor(frame.Size(), longSide) {
		tiles = append(tiles, tilesOf(raster.RectOf(frame.Bounds()), zoom)...)
	}
	return d.confirm(frame, d.scan(frame, tiles), nil)
}

// view is a part of a frame as the network is shown it. Beyond the frame it is black.
type view struct {
	// centre is in the frame's pixels, and size in the network's.
	centre raster.Point
	size   image.Point
	// zoom enlarges the frame, and a face with the same roll stands upright.
	zoom, roll float64
	// mirrored swaps left and right, and levelled brings the middle to mid grey.
	mirrored, levelled bool
}

func (v view) fromFrame() raster.Affine {
	middle := raster.PointOf(v.size).Times(0.5)
	turn := raster.ScaleRotate(middle, raster.Point{X: v.zoom, Y: v.zoom}, -v.roll)
	if v.mirrored {
		turn = turn.Then(raster.ScaleRotate(middle, raster.Point{X: -1, Y: 1}, 0))
	}
	return raster.Translation(middle.Sub(v.centre)).Then(turn)
}

// detect returns the faces in a view that are at least glimpsed, in the frame's pixels.
func (d *Detector) detect(frame *raster.Frame, v view) []Detection {
	work := frame.Workspace()
	defer work.Release(work.Mark(), nil)
	layer := raster.FullLayer(frame)
	layer.Move(v.fromFrame())
	picture := layer.Flatten(image.Rectangle{Max: v.size}).Image()
	pixels, levels := picture.Pix, plainLevels
	if v.levelled {
		levels = inputLevels(levellingPower(picture))
	}
	d.input = d.input[:0]
	for i := 0; i < len(pixels); i += 4 {
		d.input = append(d.input, levels[pixels[i]], levels[pixels[i+1]], levels[pixels[i+2]])
	}
	outputs := d.runner.Run(neural.Tensor{Width: v.size.X, Height: v.size.Y, Channels: 3, Values: d.input})
	found := merge(decode(outputs[0], outputs[1], leastGlimpse))
	toFrame := v.fromFrame().Inverse()
	for i := range found {
		found[i].Centre = toFrame.Apply(found[i].Centre)
		found[i].Size /= v.zoom
		if v.mirrored {
			found[i].Roll = -found[i].Roll
		}
		found[i].Roll += v.roll
	}
	return found
}

// levellingPower returns the power that takes the mean level in the middle of a close-up to a half, within reason.
func levellingPower(picture *image.RGBA) float64 {
	const side, least, most = 20, 0.4, 2
	corner, mean := picture.Rect.Size().Sub(image.Pt(side, side)).Div(2), 0.0
	for i := range side * side {
		c := picture.RGBAAt(corner.X+i%side, corner.Y+i/side)
		mean += (float64(c.R) + float64(c.G) + float64(c.B)) / (3 * 256 * side * side)
	}
	return min(max(math.Log(0.5)/math.Log(mean), least), most)
}
