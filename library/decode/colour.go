package decode

import (
	"caskfilm/library"
	"caskfilm/media/ffmpeg"
)

// RangeName is ffmpeg's name for a colour's range.
func RangeName(colour library.Colour) string {
	if colour.FullRange {
		return "pc"
	}
	return "tv"
}

// accurateScaleFlags costs time, and matters only when colour is converted: without it values drift by several levels.
const accurateScaleFlags = "bicubic+accurate_rnd+full_chroma_int+full_chroma_inp"

// ScaleOptions returns the options that tell ffmpeg's scale what its input is, whatever the frames' own tags say.
func ScaleOptions(colour library.Colour) ffmpeg.Filter {
	if colour.Matrix == library.RGB {
		return ffmpeg.F(":flags=%v", accurateScaleFlags)
	}
	return ffmpeg.F(":flags=%v:in_color_matrix=%v:in_range=%v", accurateScaleFlags, colour.Matrix, RangeName(colour))
}
