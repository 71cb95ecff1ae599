package library

import (
	"image"
	"math/big"

	"caskfilm/media/ffmpeg"
	"caskfilm/media/mediatime"
)

// Picture is the picture stream in use.
type Picture struct {
	Stream int    `json:"stream"`
	Codec  string `json:"codec"`
	// Width and Height are as stored. See [Picture.DisplaySize].
	Width       int         `json:"width" min:"1" max:"65536"`
	Height      int         `json:"height" min:"1" max:"65536"`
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
	Zero mediatime.Ticks `json:"zero,omitempty" min:"-3e9" max:"3e9"`
}

// PixelAspect is the shape of a stored pixel. The zero value is square.
type PixelAspect struct {
	Width  int `json:"width"`
	Height int `json:"height"`
}

// NewPixelAspect reduces a ratio to its lowest terms. One that is not stated is square.
func NewPixelAspect(width, height int) PixelAspect {
	if min(width, height) <= 0 || width == height {
		return PixelAspect{}
	}
	ratio := big.NewRat(int64(width), int64(height))
	return PixelAspect{Width: int(ratio.Num().Int64()), Height: int(ratio.Denom().Int64())}
}

// Ratio is the width over the height.
func (a PixelAspect) Ratio() float64 { return float64(max(a.Width, 1)) / float64(max(a.Height, 1)) }

// FieldOrder says which field of an interlaced picture comes first. It is empty for a progressive one.
type FieldOrder string

const (
	// Progressive is only for correcting a file that wrongly says it has fields.
	Progressive FieldOrder = "progressive"
	TopFirst    FieldOrder = "top_first"
	BottomFirst FieldOrder = "bottom_first"
)

// DisplaySize returns the size of the picture when it is cropped and upright, and its pixels are square.
func (p Picture) DisplaySize() (width, height int) {
	width, height = p.CropRect().Dx(), p.CropRect().Dy()
	if aspect := p.PixelAspect; aspect != (PixelAspect{}) {
		width = max(1, (width*aspect.Width+aspect.Height/2)/aspect.Height)
	}
	if p.Orientation.Transposed {
		return height, width
	}
	return width, height
}

// Crop is what a container says is to be cut from each side of the stored picture. A stream's own crop is its decoder's to apply.
type Crop struct {
	Left   int `json:"left,omitempty" min:"0"`
	Top    int `json:"top,omitempty" min:"0"`
	Right  int `json:"right,omitempty" min:"0"`
	Bottom int `json:"bottom,omitempty" min:"0"`
}

// CropRect returns the part of the stored picture that is shown.
func (p Picture) CropRect() image.Rectangle {
	return image.Rectangle{Min: image.Pt(p.Crop.Left, p.Crop.Top), Max: image.Pt(p.Width-p.Crop.Right, p.Height-p.Crop.Bottom)}
}

// CropFilters returns the filters that leave the part of a frame that is shown.
func (p Picture) CropFilters() []ffmpeg.Filter {
	if p.Crop == (Crop{}) {
		return nil
	}
	kept := p.CropRect()
	return []ffmpeg.Filter{ffmpeg.F("crop=%v:%v:%v:%v:exact=1", kept.Dx(), kept.Dy(), kept.Min.X, kept.Min.Y)}
}
