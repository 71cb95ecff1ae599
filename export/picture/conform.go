package picture

import (
	"image"
	"strings"

	"caskfilm/library"
	"caskfilm/media/ffmpeg"
)

// fromDelivery is the options with which scale turns a finished frame into RGB.
var fromDelivery = library.ScalingFrom(library.Delivery)

// ToRGB returns the filters that turn finished frames into RGB.
func ToRGB() []ffmpeg.Filter { return []ffmpeg.Filter{"scale=iw:ih" + fromDelivery, "format=rgb24"} }

// sameLight reports whether two colours differ in no more than matrix and range, which is all that ffmpeg is asked to convert.
func sameLight(a, b library.Colour) bool { return a.Transfer == b.Transfer && a.Gamut == b.Gamut }

// framing is how a picture is cut and sized. It is scaled to whole, and its kept part then to size. All are upright.
type framing struct {
	whole image.Point
	kept  image.Rectangle
	size  image.Point
}

// conform returns the filters that frame a file's pictures and bring them into a form with the same light.
// What is so already is left alone.
func conform(picture library.Picture, frame framing, to Target) []ffmpeg.Filter {
	turn, format := picture.Orientation.Relative(to.Orientation), to.PixelFormat
	if turn.Transposed && format.is422() {
		format = yuv444Deep // 4:2:2 cannot be turned
	}
	from := picture.Colour
	var filters []ffmpeg.Filter
	if picture.PixelFormat == "pal8" { // scale turns a palette into BT.601, whatever it is asked for
		filters = append(filters, "scale", "format=rgba")
	}
	if layout, forced := strings.CutPrefix(picture.PixelFormat, "yuvj"); forced && !from.FullRange {
		// Newer ffmpeg takes these formats for full range whatever it is told, so the numbers are first moved to one that it does not.
		filters = append(filters, "scale=in_range=pc:out_range=pc", ffmpeg.F("format=yuv%v", layout), "setparams=range=tv")
	}
	whole, limited := storedSize(frame.whole, picture.Orientation), from
	limited.FullRange = false
	if from.FullRange && limited == to.Colour && format == YUV420 && !PixelFormat(picture.PixelFormat).Deep() {
		filters = append(append(filters, converting(whole, from, from, format)...), narrowed, tagged(limited))
	} else {
		filters = append(filters, converting(whole, from, to.Colour, format)...)
	}
	if frame.kept.Size() != frame.whole {
		kept := storedPart(frame.kept, frame.whole, picture.Orientation)
		filters = append(filters, ffmpeg.F("crop=%v:%v:%v:%v", kept.Dx(), kept.Dy(), kept.Min.X, kept.Min.Y))
		filters = append(filters, converting(storedSize(frame.size, picture.Orientation), to.Colour, to.Colour, format)...)
	}
	filters = append(filters, turning(turn)...)
	if format != to.PixelFormat {
		filters = append(filters, converting(to.StoredSize(frame.size), to.Colour, to.Colour, to.PixelFormat)...)
	}
	// Side data would carry a source's HDR figures, rotation and captions into the export.
	return append(filters, "setsar=1", "sidedata=delete")
}

// from returns the filters that tag frames of an upright size, and give them the target's range and pixel format in place of another's.
func (t Target) from(other Target, size image.Point) []ffmpeg.Filter {
	if other == t {
		return []ffmpeg.Filter{tagged(t.Colour)}
	}
	return converting(t.StoredSize(size), other.Colour, t.Colour, t.PixelFormat)
}

// narrowed takes 8-bit samples from full range to limited, in a quarter of the time that scale needs to do so exactly.
const narrowed ffmpeg.Filter = "lutyuv=y=val*219/255+16.5:u=(val-128)*224/255+128.5:v=(val-128)*224/255+128.5"

// converting returns the filters that give frames a size, a matrix, a range and a pixel format.
func converting(size image.Point, from, to library.Colour, format PixelFormat) []ffmpeg.Filter {
	scale, layout := ffmpeg.F("scale=%v:%v", size.X, size.Y), ffmpeg.F("format=%v", format)
	if from == to {
		// With no matrix named, ffmpeg 5 passes on a frame that is right already, where it would otherwise copy it.
		scale += ffmpeg.F(":flags=bicubic:in_range=%v:out_range=%[1]v", library.RangeOf(to))
		return []ffmpeg.Filter{tagged(to), scale, layout, tagged(to)}
	}
	scale += library.ScalingFrom(from) + ffmpeg.F(":out_color_matrix=%v:out_range=%v", to.Matrix, library.RangeOf(to))
	return []ffmpeg.Filter{scale, layout, tagged(to)}
}
