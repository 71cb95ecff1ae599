package decode

import (
	"context"
	"fmt"
	"image"
	"slices"

	"caskfilm/internal/fault"
	"caskfilm/internal/process"
	"caskfilm/library"
	"caskfilm/media/ffmpeg"
	"caskfilm/media/mediatime"
	"caskfilm/media/raster"
)

// Sampling says which frames [Source.SmallFrames] gives, and in what form.
type Sampling struct {
	// Span is in source time. What lies outside the file is left out.
	Span mediatime.Range
	// Interval takes the frames that show at its multiples, so two spans agree where they overlap. Zero takes every frame.
	Interval mediatime.Ticks
	// Size is upright, and has even sides. The whole picture is stretched to it. See [Source.SmallSize].
	Size image.Point
	// RGB asks for colour, as an ordinary export would show it. Grey is the file's own luma, and costs less.
	RGB bool
	// YUV asks for colour as the compositor has it, which costs little more than grey until a part of it is used.
	YUV bool
}

// SmallFrame is an upright frame for analysis. It has one of its pictures, which the caller may keep.
type SmallFrame struct {
	// Time is the source time at which the frame starts.
	Time mediatime.Ticks
	Grey *image.Gray
	RGB  *image.RGBA
	// YUV lasts only until the next frame, unless it is retained.
	YUV *raster.Frame
}

// SmallSize returns a size of the picture's shape whose longer side is at most a length. It does not enlarge.
func (s *Source) SmallSize(longSide int) image.Point {
	width, height := s.Media.Picture.DisplaySize()
	scale := min(float64(longSide)/float64(max(width, height)), 1)
	return image.Pt(raster.Even(scale*float64(width)), raster.Even(scale*float64(height)))
}

// SmallFrames streams frames to a function, in order and each once, until it returns an error. A still has one frame.
func (s *Source) SmallFrames(ctx context.Context, sampling Sampling, visit func(SmallFrame) error) error {
	if s.Media.Picture == nil || (s.Media.Kind != library.Video && s.Media.Kind != library.Image) {
		return fault.Invalid("%s has no picture to look at", s.Path)
	}
	if err := s.CheckShowable(); err != nil {
		return err
	}
	picture, filters := s.Media.Picture, s.smallFilters(sampling)
	input, reader := s.smallInput(sampling.Size), smallReader{source: s, sampling: sampling, frames: 1}
	if s.Media.Kind == library.Video {
		reader.clock, reader.frames = s.sampleClock(sampling)
		if reader.frames == 0 {
			return nil
		}
		if entry, _, seek := s.SeekPointAt(reader.clock.At); seek {
			input = input.From(entry.Seek)
		}
		// A neighbour stands in for a frame that cannot be decoded, so that the others keep their times.
		selection := s.selectFilters(reader.clock, picture.Rate, reader.frames, padding{start: true, end: true})
		filters = slices.Concat(selection, picture.CropFilters(), filters)
	}
	return reader.run(ctx, input.To(ffmpeg.Stdout, ffmpeg.Options{
		"map": fmt.Sprintf("0:%d", picture.Stream), "f": "rawvideo", "fps_mode": "passthrough", "max_error_rate": "1",
		"frames:v": fmt.Sprint(reader.frames), "vf": ffmpeg.Chain(filters...),
		"filter_threads": "1", // sharing out so small a frame costs as much as scaling it
	}), visit)
}

// smallInput opens the file for frames that are to be reduced to a size.
func (s *Source) smallInput(size image.Point) ffmpeg.Input {
	// Each thread holds frames at full size, and more than a few would only wait for the analysis.
	const maxThreads = 4
	threads := min(process.Cores(), maxThreads)
	options := ffmpeg.Options{"noautorotate": "", "reinit_filter": "0", "copyts": "", "threads": fmt.Sprint(threads)}
	// Reducing a frame smooths its blocks as deblocking would. No other H.264 frame is made from a noref one, so nothing drifts.
	width, height := s.Media.Picture.DisplaySize()
	if s.Media.Picture.Codec == "h264" && 2*size.X <= width && 2*size.Y <= height {
		options["skip_loop_filter"] = "noref"
	}
	return s.Input().With(options)
}

// sampleClock returns times that show the frames of a sampling, some of them perhaps more than once.
func (s *Source) sampleClock(sampling Sampling) (clock mediatime.Clock, count int) {
	picture, times := s.Media.Picture, s.Index.Times
	span := sampling.Span.Intersect(mediatime.Range{End: s.Media.Duration})
	if span.Empty() {
		return clock, 0
	}
	if sampling.Interval > 0 {
		clock = mediatime.Clock{At: span.Start.Ceil(sampling.Interval), Step: sampling.Interval}
		if clock.At >= span.End {
			return clock, 0
		}
		return clock, clock.FramesUntil(span.End)
	}
	first, last := s.Index.FrameNumberAt(picture.Zero+span.Start), s.Index.FrameNumberAt(picture.Zero+library.LastFrameTime(span))
	clock = mediatime.Clock{At: times[first] - picture.Zero, Step: picture.Rate.Frame()}
	if picture.Variable {
		const maxOversampling = 4
		for n := first; n < last; n++ {
			clock.Step = min(clock.Step, max(times[n+1]-times[n], picture.Rate.Frame()/maxOversampling))
		}
	}
	return clock, 1 + int(max(times[last]-times[first]-s.Index.Lead(), 0).Ceil(clock.Step)/clock.Step)
}

// smallFormat is the form in which colour frames arrive. Their transfer and gamut are converted in Go, as an export's are.
func (s *Source) smallFormat(sampling Sampling) raster.RawFormat {
	format := raster.RawFormat{Size: sampling.Size, Depth: 10, Space: s.Media.Picture.Colour}
	if sampling.YUV && !format.Space.HDR() {
		format.Depth = 8
	}
	format.Space.FullRange = false
	if format.Space.Matrix == library.RGB {
		format.Space.Matrix = library.BT709
	}
	return format
}

func (s *Source) smallFilters(sampling Sampling) (filters []ffmpeg.Filter) {
	picture, stored := s.Media.Picture, sampling.Size
	if picture.Orientation.Transposed {
		stored = image.Pt(stored.Y, stored.X)
	}
	if picture.PixelFormat == "pal8" { // scale turns a palette into BT.601, whatever it is asked for
		filters = append(filters, "scale", "format=rgba")
	}
	scale, layout := ffmpeg.F("scale=%v:%v:flags=area", stored.X, stored.Y), ffmpeg.Filter("format=gray")
	if picture.Colour.Matrix != library.RGB {
		scale += ffmpeg.F(":in_color_matrix=%v:in_range=%v", picture.Colour.Matrix, RangeName(picture.Colour))
	}
	if format := s.smallFormat(sampling); sampling.RGB || sampling.YUV {
		scale += ffmpeg.F(":out_color_matrix=%v:out_range=tv", format.Space.Matrix)
		layout = "format=yuv420p"
		if format.Depth > 8 {
			layout = "format=yuv420p10le"
		}
	}
	return slices.Concat(filters, []ffmpeg.Filter{scale, layout}, picture.Orientation.Filters())
}
