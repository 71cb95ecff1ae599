// Package vision follows things from one grey frame to the next: points, the camera, and a box. It does no I/O.
//
// Places are in the pixels of the frames that it is given, and the middle of the first pixel is at 0.5, 0.5.
package vision

import (
	"image"

	"caskfilm/media/raster"
)

// Pyramid is a frame, and then each half of the size before, down to a thumbnail.
type Pyramid []*image.Gray

// thumbnailSide is the most that the last level's longer side may be.
const thumbnailSide = 64

// NewPyramid keeps the frame, which must not change afterwards.
func NewPyramid(frame *image.Gray) Pyramid {
	levels := Pyramid{frame}
	for size := frame.Rect.Size(); max(size.X, size.Y) > thumbnailSide && min(size.X, size.Y) >= 2; size = size.Div(2) {
		frame = halved(frame)
		levels = append(levels, frame)
	}
	return levels
}

func halved(in *image.Gray) *image.Gray {
	out := image.NewGray(image.Rectangle{Max: in.Rect.Size().Div(2)})
	for y := range out.Rect.Dy() {
		upper, lower, row := in.Pix[2*y*in.Stride:], in.Pix[(2*y+1)*in.Stride:], out.Pix[y*out.Stride:][:out.Stride]
		for x := range row {
			row[x] = uint8((int(upper[2*x]) + int(upper[2*x+1]) + int(lower[2*x]) + int(lower[2*x+1]) + 2) / 4)
		}
	}
	return out
}

// Bounds is the frame's.
func (p Pyramid) Bounds() raster.Rect { return raster.RectOf(p[0].Rect) }

// levelFor returns the smallest level whose pixels are no farther apart than a spacing.
func (p Pyramid) levelFor(spacing float64) (level int) {
	for level+1 < len(p) && scaleOf(level+1) <= spacing {
		level++
	}
	return level
}

// scaleOf is how many of the frame's pixels one of a level's spans.
func scaleOf(level int) float64 { return float64(int(1) << level) }

// tap is where a coordinate falls between two pixels. Beyond the edges, they are repeated.
type tap struct {
	first, second int
	fraction      float32
}

func tapAt(at float64, length int) tap {
	at = min(max(at-0.5, 0), float64(length-1))
	return tap{first: int(at), second: min(int(at)+1, length-1), fraction: float32(at - float64(int(at)))}
}

// sampleGrid interpolates a grid of points, row by row. The first is at a place, and the others a spacing apart.
func sampleGrid(out []float32, from *image.Gray, first, spacing raster.Point, columns int) {
	var buffer [64]tap
	across := buffer[:0]
	for x := range columns {
		across = append(across, tapAt(first.X+float64(x)*spacing.X, from.Rect.Dx()))
	}
	for y := range len(out) / columns {
		down := tapAt(first.Y+float64(y)*spacing.Y, from.Rect.Dy())
		upper, lower, row := from.Pix[down.first*from.Stride:], from.Pix[down.second*from.Stride:], out[y*columns:][:len(across)]
		for x, t := range across {
			above, below := float32(upper[t.first]), float32(lower[t.first])
			above += (float32(upper[t.second]) - above) * t.fraction
			below += (float32(lower[t.second]) - below) * t.fraction
			row[x] = above + (below-above)*down.fraction
		}
	}
}
