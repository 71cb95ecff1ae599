package library

import (
	"math/big"
	"regexp"

	"caskfilm/media/ffmpeg"
	"caskfilm/media/mediatime"
)

// Picture is the picture stream in use.
type Picture struct {
	Stream int    `json:"stream"`
	Codec  string `json:"codec"`
	// Width and Height are as stored. See [Picture.Displayed].
	Width       int         `json:"width"`
	Height      int         `json:"height"`
	Crop        Crop        `json:"crop,omitzero"`
	PixelAspect PixelAspect `json:"pixel_aspect,omitzero"`
	Orientation Orientation `json:"orientation,omitzero"`
	PixelFormat string      `json:"pixel_format"`
	Colour      Colour      `json:"colour"`
	Alpha       bool        `json:"alpha,omitempty"`
	Fields      FieldOrder  `json:"fields,omitempty"`
	// Profile names the colour profile of a still that is converted to sRGB before use. PixelFormat and Colour describe the result.
	Profile string `json:"profile,omitempty"`

	// Rate is the usual rate where it is Variable. A still has none.
	Rate     mediatime.Rate `json:"rate,omitzero"`
	Variable bool           `json:"variable,omitempty"`
	Frames   int            `json:"frames,omitempty"`
	// Zero is the timestamp that this stream has at the file's time zero.
	Zero mediatime.Ticks `json:"zero,omitempty"`
}

// PixelAspect is the shape of a stored pixel. The zero value is square.
type PixelAspect struct {
	Width  int `json:"width"`
	Height int `json:"height"`
}

// NewPixelAspect is in its lowest terms. One that is not stated is square.
func NewPixelAspect(width, height int) PixelAspect {
	if min(width, height) <= 0 || width == height {
		return PixelAspect{}
	}
	ratio := big.NewRat(int64(width), int64(height))
	return PixelAspect{Width: int(ratio.Num().Int64()), Height: int(ratio.Denom().Int64())}
}

func (a PixelAspect) Ratio() float64 { return float64(max(a.Width, 1)) / float64(max(a.Height, 1)) }

// FieldOrder says which field of an interlaced picture comes first. It is empty for a progressive one.
type FieldOrder string

const (
	// Progressive is only for correcting a file that wrongly says it has fields.
	Progressive FieldOrder = "progressive"
	TopFirst    FieldOrder = "top_first"
	BottomFirst FieldOrder = "bottom_first"
)

// fieldOrders goes by the field that is stored first, as ffmpeg does when it flags a decoded frame.
var fieldOrders = map[string]FieldOrder{"tt": TopFirst, "tb": TopFirst, "bb": BottomFirst, "bt": BottomFirst}

// Displayed returns the size of the picture when it is cropped and upright, and its pixels are square.
func (p Picture) Displayed() (width, height int) {
	width, height = p.Kept().Dx(), p.Kept().Dy()
	if aspect := p.PixelAspect; aspect != (PixelAspect{}) {
		width = max(1, (width*aspect.Width+aspect.Height/2)/aspect.Height)
	}
	if p.Orientation.Transposed {
		return height, width
	}
	return width, height
}

var alphaFormats = regexp.MustCompile(`^(yuva|ya\d|ayuv|gbrap|rgba|bgra|argb|abgr|pal8)`)

func describePicture(stream ffmpeg.Stream) *Picture {
	return &Picture{
		Stream: stream.Index, Codec: stream.Codec, Width: stream.Width, Height: stream.Height,
		PixelFormat: stream.PixelFormat, Colour: describeColour(stream), Fields: fieldOrders[stream.FieldOrder],
		Alpha:       alphaFormats.MatchString(stream.PixelFormat) || ffmpeg.Tag(stream.Tags, "alpha_mode") == "1",
		Orientation: orientationOf(stream.SideData),
		PixelAspect: NewPixelAspect(int(stream.PixelAspect.Num), int(stream.PixelAspect.Den)),
	}
}
