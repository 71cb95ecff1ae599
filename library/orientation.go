package library

import (
	"fmt"
	"slices"
	"strconv"

	"caskfilm/internal/ffmpeg"
)

// Orientation turns a stored picture upright: first rows and columns are swapped, then it is flipped.
type Orientation struct {
	Transposed bool `json:"transposed,omitempty"`
	FlipX      bool `json:"flip_x,omitempty"`
	FlipY      bool `json:"flip_y,omitempty"`
}

// quarterTurns are the orientations that turn a picture clockwise by 0, 90, 180 and 270 degrees.
var quarterTurns = []Orientation{{}, {Transposed: true, FlipX: true}, {FlipX: true, FlipY: true}, {Transposed: true, FlipY: true}}

// Turn says the same as a clockwise turn in degrees, and then a mirroring from left to right.
func (o Orientation) Turn() (degrees int, mirrored bool) {
	if mirrored = !slices.Contains(quarterTurns, o); mirrored {
		o.FlipX = !o.FlipX
	}
	return 90 * slices.Index(quarterTurns, o), mirrored
}

// turned is the inverse of Turn.
func turned(degrees int, mirrored bool) Orientation {
	o := quarterTurns[degrees/90]
	o.FlipX = o.FlipX != mirrored
	return o
}

// orientationOf reads the whole display matrix, because its angle alone cannot tell a turn from a mirror.
// The matrix takes a stored point (x, y) to (ax + cy, bx + dy).
func orientationOf(sides []ffmpeg.SideData) Orientation {
	for _, side := range sides {
		var a, b, c, d, unused int
		if _, err := fmt.Sscanf(side.DisplayMatrix, "\n00000000: %d %d %d\n00000001: %d %d", &a, &b, &unused, &c, &d); err != nil {
			continue
		}
		if max(b, -b) > max(a, -a) {
			return Orientation{Transposed: true, FlipX: c < 0, FlipY: b < 0}
		}
		return Orientation{FlipX: a < 0, FlipY: d < 0}
	}
	return Orientation{}
}

var exifOrientations = map[int]Orientation{
	2: {FlipX: true}, 3: {FlipX: true, FlipY: true}, 4: {FlipY: true},
	5: {Transposed: true}, 6: {Transposed: true, FlipX: true}, 7: {true, true, true}, 8: {Transposed: true, FlipY: true},
}

// stillOrientation reads EXIF, which ffmpeg gives as a tag or as a matrix, depending on its version and the format.
func stillOrientation(frame ffmpeg.Frame) Orientation {
	if number, err := strconv.Atoi(ffmpeg.Tag(frame.Tags, "Orientation")); err == nil {
		return exifOrientations[number]
	}
	return orientationOf(frame.SideData)
}
