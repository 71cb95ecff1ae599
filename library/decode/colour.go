package decode

import (
	"caskfilm/library"
	"caskfilm/media/ffmpeg"
)

// RangeOf is ffmpeg's name for a colour's range.
func RangeOf(colour library.Colour) string {
	if colour.FullRange {
		return "pc"
	}
	return "tv"
}

// exactScaling costs time, and matters only when colour is converted: without it values drift by several levels.
const exactScaling = "bicubic+accurate_rnd+full_chroma_int+full_chroma_inp"

// ScalingFrom returns the options that tell ffmpeg's scale what its input is, whatever the frames' own tags say.
func ScalingFrom(colour library.Colour) ffmpeg.Filter {
	if colour.Matrix == library.RGB {
		return ffmpeg.F(":flags=%v", exactScaling)
	}
	return ffmpeg.F(":flags=%v:in_color_matrix=%v:in_range=%v", exactScaling, colour.Matrix, RangeOf(colour))
}
