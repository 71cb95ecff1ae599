package picture

import (
	"fmt"
	"image"
	"slices"
	"strings"

	"caskfilm/library"
	"caskfilm/media/ffmpeg"
)

const (
	// exactScaling costs time, and matters only when colour is converted: without it values drift by several levels.
	exactScaling               = "bicubic+accurate_rnd+full_chroma_int+full_chroma_inp"
	toLimited709 ffmpeg.Filter = ":out_color_matrix=bt709:out_range=tv"
	// tagDelivery comes after every conversion. Newer ffmpeg would otherwise convert again to make the tags agree.
	tagDelivery ffmpeg.Filter = "setparams=range=tv:colorspace=bt709:color_primaries=bt709:color_trc=bt709:field_mode=prog"
)

// fromDelivery is the options with which scale turns a finished frame into RGB.
var fromDelivery = ffmpeg.F(":flags=%v:in_color_matrix=%v:in_range=tv", exactScaling, library.Delivery.Matrix)

// ToRGB returns the filters that turn finished frames into RGB.
func ToRGB() []ffmpeg.Filter { return []ffmpeg.Filter{"scale=iw:ih" + fromDelivery, "format=rgb24"} }

// conform returns the filters that make a file's frames upright, of a size, and in delivery colour.
func (s *Command) conform(picture library.Picture, size image.Point) []ffmpeg.Filter {
	if picture.Orientation.Transposed {
		size.X, size.Y = size.Y, size.X
	}
	format, working := "yuv420p", "gbrp16le"
	if picture.Alpha {
		format, working = "yuva420p", "gbrap16le"
	}
	colour := picture.Colour
	scale := ffmpeg.F("scale=%v:%v", size.X, size.Y) + reading(colour)
	var filters []ffmpeg.Filter
	if layout, forced := strings.CutPrefix(picture.PixelFormat, "yuvj"); forced && !colour.FullRange {
		// Newer ffmpeg takes these formats for full range whatever it is told, so the numbers are first moved to one that it does not.
		filters = append(filters, "scale=in_range=pc:out_range=pc", ffmpeg.F("format=yuv%v", layout), "setparams=range=tv")
	}
	if colour.Transfer != library.SDR || colour.Gamut != library.Gamut709 {
		if !slices.Contains(s.tables, colour) {
			s.tables = append(s.tables, colour)
		}
		filters = append(filters, scale, ffmpeg.F("format=%v", working), ffmpeg.F("lut3d=%v", tableName(colour)))
		scale = "scale=iw:ih" + reading(library.Colour{Matrix: library.RGB})
	}
	filters = append(filters, scale+toLimited709, ffmpeg.F("format=%v", format), tagDelivery)
	if picture.Orientation.Transposed {
		filters = append(filters, "transpose=cclock_flip")
	}
	if picture.Orientation.FlipX {
		filters = append(filters, "hflip")
	}
	if picture.Orientation.FlipY {
		filters = append(filters, "vflip")
	}
	// Side data would carry a source's HDR figures, rotation and captions into the export.
	return append(filters, "setsar=1", "sidedata=delete")
}

func tableName(colour library.Colour) string {
	return fmt.Sprintf("%s-%s.cube", colour.Transfer, colour.Gamut)
}

// reading returns the options that tell scale what its input is, whatever the frames' own tags say.
func reading(colour library.Colour) ffmpeg.Filter {
	flags, levels := exactScaling, "tv"
	if colour == library.Delivery {
		flags = "bicubic"
	}
	if colour.FullRange {
		levels = "pc"
	}
	if colour.Matrix == library.RGB {
		return ffmpeg.F(":flags=%v", flags)
	}
	return ffmpeg.F(":flags=%v:in_color_matrix=%v:in_range=%v", flags, colour.Matrix, levels)
}
