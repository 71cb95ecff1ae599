package picture

import (
	"image"

	"caskfilm/library"
	"caskfilm/library/decode"
	"caskfilm/media/ffmpeg"
)

// rgb is the colour of what scaledWithAlpha gives.
var rgb = library.Colour{Matrix: library.RGB, FullRange: true}

// alphaScaleFilters returns the filters that frame a picture with its alpha multiplied in, so that the colours which cannot be seen
// leave no fringe. The alpha is halved meanwhile: were its overshoot at an edge clipped and the colour's not, that would leave a halo.
func alphaScaleFilters(stored image.Point, from library.Colour, frame framing) []ffmpeg.Filter {
	const deep ffmpeg.Filter = "format=gbrap16le"
	resize := func(size image.Point) ffmpeg.Filter { return ffmpeg.F("scale=%v:%v", size.X, size.Y) }
	return []ffmpeg.Filter{
		resize(stored) + decode.ScaleOptions(from), deep, "lutrgb=a=val/2", "premultiply=inplace=1",
		resize(frame.whole) + decode.ScaleOptions(rgb), deep, frame.crop(), resize(frame.size) + decode.ScaleOptions(rgb), deep,
		"unpremultiply=inplace=1", "lutrgb=a=2.01*val", deep,
	}
}
