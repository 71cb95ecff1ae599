package picture

import (
	"context"
	"image"
	"slices"
	"strconv"

	"caskfilm/library"
	"caskfilm/library/decode"
	"caskfilm/media/effect"
	"caskfilm/media/ffmpeg"
	"caskfilm/media/mediatime"
	"caskfilm/media/raster"
)

// Footage is the picture of a file. Each frame shows the source frame that is on screen at its clock's time.
type Footage struct {
	Source decode.SourceID `json:"source"`
	Clock  mediatime.Clock `json:"clock,omitzero"`
	// Sampling is set only where frames are made between the file's own.
	Sampling mediatime.Sampling `json:"sampling,omitempty"`
	// The picture is scaled to Whole, and its Kept part then to Size.
	Whole image.Point     `json:"whole"`
	Kept  image.Rectangle `json:"kept"`
	Size  image.Point     `json:"size"`
	Alpha bool            `json:"alpha,omitempty"`
	// Modifiers are the asset's own, and last any stabilise. With any, all of the picture is kept.
	Modifiers effect.Stack `json:"modifiers,omitempty"`

	// numbers, on the way to a decoder, are the frames to read in place of the clock's.
	numbers []int
}

func (f Footage) later(frames int) Picture {
	f.Clock = f.Clock.From(frames)
	return Picture{Footage: &f}
}

func (f Footage) footage() []Footage { return []Footage{f} }

func (f Footage) size() image.Point { return f.Size }

func (f Footage) opaque() bool { return !f.Alpha && f.Modifiers.KeepsCoverage() }

// Cropped reports whether only a part of the picture is kept.
func (f Footage) Cropped() bool { return f.Kept.Size() != f.Whole }

func (f Footage) frames(ctx context.Context, c *compositor) frameSource {
	decoder, modify := c.decoder(ctx, f), f.modifier(c)
	if f.Uneven() {
		return f.unevenFrames(c.Sources[f.Source], decoder, modify)
	}
	return func(n int) (*raster.Frame, error) {
		frame, err := decoder.next()
		if err != nil {
			return nil, err
		}
		return modify(frame, f.Clock.Time(n)), nil
	}
}

// frameModifier applies an asset's own modifiers to the frame that shows at a source time.
type frameModifier func(*raster.Frame, mediatime.Ticks) *raster.Frame

func (f Footage) modifier(c *compositor) frameModifier {
	if f.Modifiers == nil {
		return func(frame *raster.Frame, _ mediatime.Ticks) *raster.Frame { return frame }
	}
	source := c.Sources[f.Source]
	// Scaling spreads a pixel this far in the colour planes, and a redaction must cover that too.
	const scalerReach = 6
	enlarged := raster.PointOf(f.Size).Div(raster.PointOf(image.Pt(source.Media.Picture.DisplaySize()))).MaxSide()
	paint := f.Modifiers.Painter(effect.PaintContext{Frame: f.Size, LUTs: c.lut, Paths: c.Paths, Bleed: scalerReach * max(enlarged, 1)})
	return func(frame *raster.Frame, at mediatime.Ticks) *raster.Frame {
		layer := raster.FullLayer(frame)
		paint(&layer, source.FrameAt(at).KeyframeTime(f.Modifiers, source.Media.Duration))
		return layer.Flatten(frame.Bounds())
	}
}

// alphaDecoders are needed because ffmpeg's own decoders for these codecs drop the alpha.
var alphaDecoders = map[string]string{"vp8": "libvpx", "vp9": "libvpx-vp9"}

// decode adds filters that give some frames in a target's form, numbered from 0. The clock does not run backwards.
func (f Footage) decode(c *Command, to Target, rate mediatime.Rate, frames int) ffmpeg.Pad {
	source := c.Sources[f.Source]
	picture := *source.Media.Picture
	filters := conform(picture, framing{whole: f.Whole, kept: f.Kept, size: f.Size}, to)
	if f.numbers != nil {
		f.Clock.At = source.TimeOfFrame(f.numbers[0])
		last := source.TimeOfFrame(f.numbers[len(f.numbers)-1])
		filters = slices.Concat(source.SelectNumberedFilters(f.numbers, rate), picture.CropFilters(), filters)
		return c.Pipe(c.open(newReading(source, f.Clock.At, last), f.input(c, source, last)), filters...)
	}
	held := f.Clock.Step == 0
	clock, chosen := f.Clock, frames
	if held {
		clock.Step, chosen = rate.Frame(), 1
	}
	if source.Media.Kind != library.Image {
		filters = slices.Concat(source.SelectFilters(clock, rate, chosen), picture.CropFilters(), filters)
	}
	if held {
		repeat := []ffmpeg.Filter{"loop=loop=-1:size=1", ffmpeg.F("trim=end_frame=%v", frames)}
		filters = slices.Concat(filters, repeat, RenumberFilters(rate))
	}
	read := newReading(source, clock.At, clock.Time(chosen-1))
	return c.Pipe(c.open(read, f.input(c, source, clock.Time(chosen))), filters...)
}

// input opens a source at the key frame that decoding starts from, to be read until a time.
func (f Footage) input(c *Command, source *decode.Source, until mediatime.Ticks) ffmpeg.Input {
	picture := source.Media.Picture
	// Rebuilding the graph when a file changes size would lose frames, so it is kept, and scale comes first.
	input := source.Input().With(ffmpeg.Options{"noautorotate": "", "reinit_filter": "0", "threads": strconv.Itoa(c.Threads)})
	if decoder, ok := alphaDecoders[picture.Codec]; ok && picture.Alpha {
		input = input.With(ffmpeg.Options{"c:v": decoder})
	}
	if c.fromStart {
		return input
	}
	if entry, _, ok := source.SeekPointAt(f.Clock.At); ok {
		input = input.From(entry.Seek)
	}
	// ffmpeg learns a file's frame rate, and guesses how far H.264 reorders, by decoding its first frames, which at 4K takes
	// a third of a second. Only padding and deinterlacing need the rate, and a strict decoder takes the depth from the stream.
	if picture.Codec == "h264" && source.Media.Demuxer == "mov" && picture.Fields == "" && !source.NearEnd(until) {
		input = input.With(ffmpeg.Options{"nofind_stream_info": "", "strict:v": "strict"})
	}
	return input
}
