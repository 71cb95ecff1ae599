package picture

import (
	"cmp"
	"image"

	"caskfilm/library"
	"caskfilm/library/decode"
	"caskfilm/media/ffmpeg"
)

// PixelFormat is a layout of samples, by ffmpeg's name for it.
type PixelFormat string

const (
	YUV420     PixelFormat = "yuv420p"
	YUV420Deep PixelFormat = "yuv420p10le"
	YUV422     PixelFormat = "yuv422p"
	YUV422Deep PixelFormat = "yuv422p10le"

	yuv444Deep PixelFormat = "yuv444p10le"
	rgbaDeep   PixelFormat = "rgba64be"
	withAlpha  PixelFormat = "yuva444p"
)

// These keep alpha, or the colour of every pixel, which the compositor does not. Only a [Painted] picture can be given in them.
const (
	YUVA420     PixelFormat = "yuva420p"
	YUVA444Deep PixelFormat = "yuva444p10le"
	YUV444Full  PixelFormat = "yuvj444p"
	RGB24       PixelFormat = "rgb24"
	RGBA        PixelFormat = "rgba"
)

// Target is how finished frames are handed to an encoder. Recipes say what is seen, and are the same for every target.
type Target struct {
	PixelFormat PixelFormat    `json:"pixel_format"`
	Colour      library.Colour `json:"colour"`
	// Orientation is what a player will do to the frames, so they are handed over with that undone.
	Orientation library.Orientation `json:"orientation,omitzero"`
}

// Delivery is what every player takes: upright 8-bit 4:2:0 in limited-range BT.709.
var Delivery = Target{PixelFormat: YUV420, Colour: library.DeliveryColour}

// SRGB is what a painter makes, and what a PNG holds.
var SRGB = Target{PixelFormat: RGBA, Colour: rgb}

// ffmpeg's names for the tags of a stream.
var (
	matrixTags   = map[library.Matrix]string{library.BT601: "smpte170m", library.BT709: "bt709", library.BT2020: "bt2020nc"}
	transferTags = map[library.Transfer]string{library.SDR: "bt709", library.PQ: "smpte2084", library.HLG: "arib-std-b67"}
	gamutTags    = map[library.Gamut]string{library.Gamut709: "bt709", library.GamutP3: "smpte432", library.Gamut2020: "bt2020"}
)

// EncoderOptions returns the pixel format and the colour tags of the frames, as an encoder's options.
func (t Target) EncoderOptions() ffmpeg.Options {
	if t.PixelFormat.IsRGB() {
		return ffmpeg.Options{"pix_fmt": string(t.PixelFormat)}
	}
	return ffmpeg.Options{
		"pix_fmt":         string(t.PixelFormat),
		"color_range":     decode.RangeName(t.Colour),
		"colorspace":      matrixTags[t.Colour.Matrix],
		"color_primaries": gamutTags[t.Colour.Gamut],
		"color_trc":       transferTags[t.Colour.Transfer],
	}
}

// StoredSize returns the size at which the encoder gets frames that are seen at another.
func (t Target) StoredSize(upright image.Point) image.Point {
	return storedSize(upright, t.Orientation)
}

// Deep reports whether samples have more than 8 bits.
func (f PixelFormat) Deep() bool { return ffmpeg.IsHighBitDepth(string(f)) }

// HasAlpha reports whether pixels can be transparent.
func (f PixelFormat) HasAlpha() bool {
	return f == YUVA420 || f == YUVA444Deep || f == RGBA || f == withAlpha
}

// IsRGB reports whether samples are red, green and blue.
func (f PixelFormat) IsRGB() bool { return f == RGB24 || f == RGBA }

// painterOnly reports whether frames must pass the compositor by.
func (f PixelFormat) painterOnly() bool { return f.HasAlpha() || f.IsRGB() || f == YUV444Full }

func (f PixelFormat) is422() bool { return f == YUV422 || f == YUV422Deep }

// colourTagFilter labels frames with a colour. It comes after every conversion, or newer ffmpeg would convert again to make the tags agree.
func colourTagFilter(colour library.Colour) ffmpeg.Filter {
	return ffmpeg.F("setparams=range=%v:colorspace=%v:color_primaries=%v:color_trc=%v:field_mode=prog",
		decode.RangeName(colour), matrixTags[colour.Matrix], cmp.Or(gamutTags[colour.Gamut], "unknown"), transferTags[colour.Transfer])
}
