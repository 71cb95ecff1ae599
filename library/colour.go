package library

import (
	"regexp"
	"strings"

	"caskfilm/media/ffmpeg"
)

// Colour is how a picture's numbers become light, with whatever the file leaves unsaid filled in.
type Colour struct {
	Matrix    Matrix   `json:"matrix"`
	FullRange bool     `json:"full_range,omitempty"`
	Transfer  Transfer `json:"transfer"`
	Gamut     Gamut    `json:"gamut"`
}

// Matrix relates YUV to RGB. The names are those of ffmpeg's scale filter.
type Matrix string

const (
	BT601  Matrix = "bt601"
	BT709  Matrix = "bt709"
	BT2020 Matrix = "bt2020"
	RGB    Matrix = "rgb"
)

// Transfer relates signal to brightness.
type Transfer string

const (
	SDR Transfer = "sdr"
	PQ  Transfer = "pq"
	HLG Transfer = "hlg"
)

// Gamut is a set of primaries. Those of standard definition are close enough to BT.709 to count as it.
type Gamut string

const (
	Gamut709   Gamut = "bt709"
	GamutP3    Gamut = "p3"
	Gamut2020  Gamut = "bt2020"
	GamutAdobe Gamut = "adobe_rgb"
)

// Delivery is the colour of every export.
var Delivery = Colour{Matrix: BT709, Transfer: SDR, Gamut: Gamut709}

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
	grey := strings.HasPrefix(format, "gray") || strings.HasPrefix(format, "ya")
	colour.FullRange = stream.Range == "pc" || strings.HasPrefix(format, "yuvj") || (grey && stream.Range != "tv")
	if rgbFormats.MatchString(format) {
		colour.Matrix, colour.FullRange = RGB, true
	}
	return colour
}
