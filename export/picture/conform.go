package picture

import (
	"fmt"
	"image"
	"slices"
	"strings"

	"caskfilm/library"
	"caskfilm/media/ffmpeg"
)

// exactScaling costs time, and matters only when colour is converted: without it values drift by several levels.
const exactScaling = "bicubic+accurate_rnd+full_chroma_int+full_chroma_inp"

// fromDelivery is the options with which scale turns a finished frame into RGB.
var fromDelivery = ffmpeg.F(":flags=%v:in_color_matrix=%v:in_range=tv", exactScaling, library.Delivery.Matrix)

// ToRGB returns the filters that turn finished frames into RGB.
func ToRGB() []ffmpeg.Filter { return []ffmpeg.Filter{"scale=iw:ih" + fromDelivery, "format=rgb24"} }

// framing is how a picture is cut and sized. It is scaled to whole, and its kept part then to size. All are upright.
type framing struct {
	whole image.Point
	kept  image.Rectangle
	size  image.Point
}

func uncropped(size image.Point) framing {
	return framing{whole: size, kept: image.Rectangle{Max: size}, size: size}
}

// conform returns the filters that frame a file's pictures and bring them into a target's form. What is so already is left alone.
func (s *Command) conform(picture library.Picture, frame framing, to Target) []ffmpeg.Filter {
	turn := picture.Orientation.Relative(to.Orientation)
	format, working := string(to.PixelFormat), "gbrp16le"
	if picture.Alpha {
		format, working = "yuva420p", "gbrap16le"
	} else if turn.Transposed && to.PixelFormat.is422() {
		format = "yuv444p16le" // 4:2:2 cannot be turned
	}
	colour := picture.Colour
	var filters []ffmpeg.Filter
	if layout, forced := strings.CutPrefix(picture.PixelFormat, "yuvj"); forced && !colour.FullRange {
		// Newer ffmpeg takes these formats for full range whatever it is told, so the numbers are first moved to one that it does not.
		filters = append(filters, "scale=in_range=pc:out_range=pc", ffmpeg.F("format=yuv%v", layout), "setparams=range=tv")
	}
	whole := storedSize(frame.whole, picture.Orientation)
	if change := (conversion{colour, to.Colour}); colour.Transfer != to.Colour.Transfer || colour.Gamut != to.Colour.Gamut {
		if !slices.Contains(s.tables, change) {
			s.tables = append(s.tables, change)
		}
		filters = append(filters, ffmpeg.F("scale=%v:%v", whole.X, whole.Y)+reading(colour, exactScaling),
			ffmpeg.F("format=%v", working), ffmpeg.F("lut3d=%v", change.tableName()))
		colour = library.Colour{Matrix: library.RGB}
	}
	filters = append(filters, converting(whole, colour, to.Colour, format)...)
	size := storedSize(frame.size, picture.Orientation)
	if frame.kept.Size() != frame.whole {
		kept := storedPart(frame.kept, frame.whole, picture.Orientation)
		filters = append(filters, ffmpeg.F("crop=%v:%v:%v:%v", kept.Dx(), kept.Dy(), kept.Min.X, kept.Min.Y),
			scaling(size, to.Colour, to.Colour), ffmpeg.F("format=%v", format))
	}
	filters = append(filters, turning(turn)...)
	if !picture.Alpha && format != string(to.PixelFormat) {
		filters = append(filters, scaling(to.StoredSize(frame.size), to.Colour, to.Colour), ffmpeg.F("format=%v", to.PixelFormat))
	}
	// Side data would carry a source's HDR figures, rotation and captions into the export.
	return append(filters, "setsar=1", "sidedata=delete")
}

// fromForm returns the filters that take frames of an upright size from one target's form to the command's.
func (s *Command) fromForm(from Target, size image.Point) []ffmpeg.Filter {
	if from == s.Target {
		return nil
	}
	picture := library.Picture{PixelFormat: string(from.PixelFormat), Colour: from.Colour, Orientation: from.Orientation}
	return s.conform(picture, uncropped(size), s.Target)
}

type conversion struct{ from, to library.Colour }

func (c conversion) tableName() string {
	return fmt.Sprintf("%s-%s-%s-%s.cube", c.from.Transfer, c.from.Gamut, c.to.Transfer, c.to.Gamut)
}

// narrowed takes 8-bit samples from full range to limited, in a quarter of the time that scale needs to do so exactly.
const narrowed ffmpeg.Filter = "lutyuv=y=val*219/255+16.5:u=(val-128)*224/255+128.5:v=(val-128)*224/255+128.5"

// converting returns the filters that give frames a size, a matrix, a range and a pixel format.
func converting(size image.Point, from, to library.Colour, format string) []ffmpeg.Filter {
	layout, limited := ffmpeg.F("format=%v", format), from
	limited.FullRange = false
	switch {
	case from == to:
		// With no matrix named, ffmpeg 5 passes on a frame that is right already, where it would otherwise copy it.
		resize := ffmpeg.F("scale=%v:%v:flags=bicubic:in_range=%v:out_range=%[3]v", size.X, size.Y, rangeOf(to))
		return []ffmpeg.Filter{tagged(to), resize, layout, tagged(to)}
	case limited == to && format == string(YUV420):
		return append(converting(size, from, from, format), narrowed, tagged(to))
	}
	return []ffmpeg.Filter{scaling(size, from, to), layout, tagged(to)}
}

// scaling returns the filter that resizes frames and changes their matrix and range.
func scaling(size image.Point, from, to library.Colour) ffmpeg.Filter {
	flags := exactScaling
	if from == to {
		flags = "bicubic"
	}
	return ffmpeg.F("scale=%v:%v", size.X, size.Y) + reading(from, flags) + ffmpeg.F(":out_color_matrix=%v:out_range=%v", to.Matrix, rangeOf(to))
}

// reading returns the options that tell scale what its input is, whatever the frames' own tags say.
func reading(colour library.Colour, flags string) ffmpeg.Filter {
	if colour.Matrix == library.RGB {
		return ffmpeg.F(":flags=%v", flags)
	}
	return ffmpeg.F(":flags=%v:in_color_matrix=%v:in_range=%v", flags, colour.Matrix, rangeOf(colour))
}
