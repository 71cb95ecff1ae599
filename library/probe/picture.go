package probe

import (
	"fmt"
	"regexp"
	"strconv"

	"caskfilm/library"
	"caskfilm/media/ffmpeg"
)

// orientationOf reads the whole display matrix, because its angle alone cannot tell a turn from a mirror.
// The matrix takes a stored point (x, y) to (ax + cy, bx + dy).
func orientationOf(sides []ffmpeg.SideData) library.Orientation {
	for _, side := range sides {
		var a, b, c, d, unused int
		if _, err := fmt.Sscanf(side.DisplayMatrix, "\n00000000: %d %d %d\n00000001: %d %d", &a, &b, &unused, &c, &d); err != nil {
			continue
		}
		if max(b, -b) > max(a, -a) {
			return library.Orientation{Transposed: true, FlipX: c < 0, FlipY: b < 0}
		}
		return library.Orientation{FlipX: a < 0, FlipY: d < 0}
	}
	return library.Orientation{}
}

var exifOrientations = map[int]library.Orientation{
	2: {FlipX: true},
	3: {FlipX: true, FlipY: true},
	4: {FlipY: true},
	5: {Transposed: true},
	6: {Transposed: true, FlipX: true},
	7: {Transposed: true, FlipX: true, FlipY: true},
	8: {Transposed: true, FlipY: true},
}

// stillOrientation is for the formats that [still.Read] does not know. It reads EXIF, which ffmpeg gives as a tag or as a matrix.
func stillOrientation(frame ffmpeg.Frame) library.Orientation {
	if number, err := strconv.Atoi(ffmpeg.Tag(frame.Tags, "Orientation")); err == nil {
		return exifOrientations[number]
	}
	return orientationOf(frame.SideData)
}

// fieldOrders goes by the field that is stored first, as ffmpeg does when it flags a decoded frame.
var fieldOrders = map[string]library.FieldOrder{
	"tt": library.TopFirst,
	"tb": library.TopFirst,
	"bb": library.BottomFirst,
	"bt": library.BottomFirst,
}

var alphaFormats = regexp.MustCompile(`^(yuva|ya\d|ayuv|gbrap|rgba|bgra|argb|abgr|pal8)`)

func describePicture(stream ffmpeg.Stream) *library.Picture {
	return &library.Picture{
		Stream:      stream.Index,
		Codec:       stream.Codec,
		Width:       stream.Width,
		Height:      stream.Height,
		PixelFormat: stream.PixelFormat,
		Colour:      describeColour(stream),
		Fields:      fieldOrders[stream.FieldOrder],
		Alpha:       alphaFormats.MatchString(stream.PixelFormat) || ffmpeg.Tag(stream.Tags, "alpha_mode") == "1",
		Orientation: orientationOf(stream.SideData),
		PixelAspect: library.NewPixelAspect(int(stream.PixelAspect.Num), int(stream.PixelAspect.Den)),
	}
}
