package picture

import (
	"image"
	"slices"
	"strings"

	"caskfilm/library"
	"caskfilm/library/decode"
	"caskfilm/media/ffmpeg"
)

// fromDelivery is the options with which scale turns a finished frame into RGB.
var fromDelivery = decode.ScaleOptions(library.DeliveryColour)

// ToRGB returns the filters that turn finished frames into RGB.
func (t Target) ToRGB() []ffmpeg.Filter {
	if t.PixelFormat.IsRGB() {
		return []ffmpeg.Filter{ffmpeg.F("format=%v", t.PixelFormat)}
	}
	return []ffmpeg.Filter{"scale=iw:ih" + fromDelivery, "format=rgb24"}
}

// sameTransferAndGamut reports whether two colours differ in no more than matrix and range, which is all that ffmpeg is asked to convert.
func sameTransferAndGamut(a, b library.Colour) bool {
	return a.Transfer == b.Transfer && a.Gamut == b.Gamut
}

// framing is how a picture is cut and sized. It is scaled to whole, and its kept part then to size. All are upright.
type framing struct {
	whole image.Point
	kept  image.Rectangle
	size  image.Point
}

// stored returns the same framing of the picture before it is made upright.
func (f framing) stored(o library.Orientation) framing {
	return framing{whole: storedSize(f.whole, o), kept: storedPart(f.kept, f.whole, o), size: storedSize(f.size, o)}
}

func (f framing) crop() ffmpeg.Filter {
	return ffmpeg.F("crop=%v:%v:%v:%v", f.kept.Dx(), f.kept.Dy(), f.kept.Min.X, f.kept.Min.Y)
}

// cropFilters returns the filters that follow the scaling to whole.
func (f framing) cropFilters(colour library.Colour, format PixelFormat) []ffmpeg.Filter {
	if f.kept.Size() == f.whole {
		return nil
	}
	return append([]ffmpeg.Filter{f.crop()}, convertFilters(f.size, colour, colour, format)...)
}

// conform returns the filters that frame a file's pictures and bring them into a format with the same transfer and gamut.
// What is so already is left alone.
func conform(picture library.Picture, upright framing, to Target) []ffmpeg.Filter {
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
	frame, limited := upright.stored(picture.Orientation), from
	limited.FullRange = false
	switch stored := picture.CropRect().Size(); {
	case picture.Alpha && (frame.whole != stored || frame.size != frame.kept.Size()):
		filters = slices.Concat(filters, alphaScaleFilters(stored, from, frame), convertFilters(frame.size, rgb, to.Colour, format))
	case from.FullRange && limited == to.Colour && format == YUV420 && !PixelFormat(picture.PixelFormat).Deep():
		scale := convertFilters(frame.whole, from, from, format)
		narrow := []ffmpeg.Filter{toLimitedRange, colourTagFilter(limited)}
		filters = slices.Concat(filters, scale, narrow, frame.cropFilters(to.Colour, format))
	default:
		filters = slices.Concat(filters, convertFilters(frame.whole, from, to.Colour, format), frame.cropFilters(to.Colour, format))
	}
	filters = append(filters, turn.Filters()...)
	if format != to.PixelFormat {
		filters = append(filters, convertFilters(to.StoredSize(upright.size), to.Colour, to.Colour, to.PixelFormat)...)
	}
	// Side data would carry a source's HDR figures, rotation and captions into the export.
	return append(filters, "setsar=1", "sidedata=delete")
}

// filtersFrom returns the filters that tag frames of an upright size,
// and give them the target's range and pixel format in place of another's.
func (t Target) filtersFrom(other Target, size image.Point) []ffmpeg.Filter {
	if other == t && t.PixelFormat.IsRGB() {
		return nil
	}
	if other == t {
		return []ffmpeg.Filter{colourTagFilter(t.Colour)}
	}
	return convertFilters(t.StoredSize(size), other.Colour, t.Colour, t.PixelFormat)
}

// toLimitedRange takes 8-bit samples from full range to limited, in a quarter of the time that scale needs to do so exactly.
const toLimitedRange ffmpeg.Filter = "lutyuv=y=val*219/255+16.5:u=(val-128)*224/255+128.5:v=(val-128)*224/255+128.5"

// convertFilters returns the filters that give frames a size, a matrix, a range and a pixel format.
func convertFilters(size image.Point, from, to library.Colour, format PixelFormat) []ffmpeg.Filter {
	scale, layout := ffmpeg.F("scale=%v:%v", size.X, size.Y), ffmpeg.F("format=%v", format)
	if to.Matrix == library.RGB {
		return []ffmpeg.Filter{scale + decode.ScaleOptions(from), layout}
	}
	if from == to {
		// With no matrix named, ffmpeg 5 passes on a frame that is right already, where it would otherwise copy it.
		scale += ffmpeg.F(":flags=bicubic:in_range=%v:out_range=%[1]v", decode.RangeName(to))
		return []ffmpeg.Filter{colourTagFilter(to), scale, layout, colourTagFilter(to)}
	}
	scale += decode.ScaleOptions(from) + ffmpeg.F(":out_color_matrix=%v:out_range=%v", to.Matrix, decode.RangeName(to))
	return []ffmpeg.Filter{scale, layout, colourTagFilter(to)}
}
