package probe

import (
	"regexp"
	"strings"

	"caskfilm/library"
	"caskfilm/library/decode"
	"caskfilm/media/ffmpeg"
)

var (
	rgbFormats = regexp.MustCompile(`rgb|bgr|gbr|pal8|mono`)
	matrices   = map[string]library.Matrix{
		"bt709":     library.BT709,
		"smpte240m": library.BT709,
		"bt470bg":   library.BT601,
		"smpte170m": library.BT601,
		"fcc":       library.BT601,
		"bt2020nc":  library.BT2020,
		"bt2020c":   library.BT2020,
	}
	transfers = map[string]library.Transfer{"smpte2084": library.PQ, "arib-std-b67": library.HLG}
	gamuts    = map[string]library.Gamut{"bt2020": library.Gamut2020, "smpte432": library.GamutP3, "smpte431": library.GamutP3}
)

func describeColour(stream ffmpeg.Stream) library.Colour {
	colour := library.DeliveryColour
	if transfer, hdr := transfers[stream.Transfer]; hdr {
		colour = library.Colour{Matrix: library.BT2020, Transfer: transfer, Gamut: library.Gamut2020}
	} else if stream.Width < 1280 && stream.Height <= 576 {
		colour.Matrix = library.BT601 // as players assume of untagged standard definition
	}
	if matrix, ok := matrices[stream.Matrix]; ok {
		colour.Matrix = matrix
	}
	if gamut, ok := gamuts[stream.Primaries]; ok {
		colour.Gamut = gamut
	} else if stream.Primaries == "bt709" {
		colour.Gamut = library.Gamut709
	}
	format := stream.PixelFormat
	colour.FullRange = stream.Range == "pc" || strings.HasPrefix(format, "yuvj") || (isGrey(format) && stream.Range != "tv")
	if rgbFormats.MatchString(format) {
		colour.Matrix, colour.FullRange = library.RGB, true
	}
	return colour
}

func isGrey(format string) bool {
	return strings.HasPrefix(format, "gray") || strings.HasPrefix(format, "ya")
}

func tagsOf(stream ffmpeg.Stream) decode.ColourTags {
	return decode.ColourTags{
		Primaries:      stream.Primaries,
		Transfer:       stream.Transfer,
		Matrix:         stream.Matrix,
		ChromaLocation: stream.ChromaLocation,
		Means:          describeColour(stream),
	}
}
