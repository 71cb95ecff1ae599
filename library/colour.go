package library

import (
	"regexp"
	"strings"

	"caskfilm/media/ffmpeg"
	"caskfilm/media/raster"
)

// Colour is how a picture's numbers become light, with whatever the file leaves unsaid filled in.
type Colour = raster.Space

// The parts of a colour.
type (
	Matrix   = raster.Matrix
	Transfer = raster.Transfer
	Gamut    = raster.Gamut
)

const (
	BT601, BT709, BT2020, RGB                = raster.BT601, raster.BT709, raster.BT2020, raster.NoMatrix
	SDR, PQ, HLG                             = raster.SDR, raster.PQ, raster.HLG
	Gamut709, GamutP3, Gamut2020, GamutAdobe = raster.Gamut709, raster.GamutP3, raster.Gamut2020, raster.GamutAdobe
)

// Delivery is the colour of an ordinary export.
var Delivery = raster.Rec709

var (
	rgbFormats = regexp.MustCompile(`rgb|bgr|gbr|pal8|mono`)
	matrices   = map[string]Matrix{
		"bt709": BT709, "smpte240m": BT709, "bt470bg": BT601, "smpte170m": BT601, "fcc": BT601, "bt2020nc": BT2020, "bt2020c": BT2020,
	}
	transfers = map[string]Transfer{"smpte2084": PQ, "arib-std-b67": HLG}
	gamuts    = map[string]Gamut{"bt2020": Gamut2020, "smpte432": GamutP3, "smpte431": GamutP3}
)

func describeColour(stream ffmpeg.Stream) Colour {
	colour := Delivery
	if transfer, hdr := transfers[stream.Transfer]; hdr {
		colour = Colour{Matrix: BT2020, Transfer: transfer, Gamut: Gamut2020}
	} else if stream.Width < 1280 && stream.Height <= 576 {
		colour.Matrix = BT601 // as players assume of untagged standard definition
	}
	if matrix, ok := matrices[stream.Matrix]; ok {
		colour.Matrix = matrix
	}
	if gamut, ok := gamuts[stream.Primaries]; ok {
		colour.Gamut = gamut
	} else if stream.Primaries == "bt709" {
		colour.Gamut = Gamut709
	}
	format := stream.PixelFormat
	colour.FullRange = stream.Range == "pc" || strings.HasPrefix(format, "yuvj") || (isGrey(format) && stream.Range != "tv")
	if rgbFormats.MatchString(format) {
		colour.Matrix, colour.FullRange = RGB, true
	}
	return colour
}

func isGrey(format string) bool {
	return strings.HasPrefix(format, "gray") || strings.HasPrefix(format, "ya")
}

// RangeOf is ffmpeg's name for a colour's range.
func RangeOf(colour Colour) string {
	if colour.FullRange {
		return "pc"
	}
	return "tv"
}

// exactScaling costs time, and matters only when colour is converted: without it values drift by several levels.
const exactScaling = "bicubic+accurate_rnd+full_chroma_int+full_chroma_inp"

// ScalingFrom returns the options that tell ffmpeg's scale what its input is, whatever the frames' own tags say.
func ScalingFrom(colour Colour) ffmpeg.Filter {
	if colour.Matrix == RGB {
		return ffmpeg.F(":flags=%v", exactScaling)
	}
	return ffmpeg.F(":flags=%v:in_color_matrix=%v:in_range=%v", exactScaling, colour.Matrix, RangeOf(colour))
}
