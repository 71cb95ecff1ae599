package library

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"caskfilm/internal/fault"
	"caskfilm/internal/ffmpeg"
	"caskfilm/internal/mediatime"
	"caskfilm/internal/mp4"
)

// probed is all that examining a file finds. It is cached.
type probed struct {
	Media Media
	Index Index
	// Notes are things that the person who imports the file should know.
	Notes []string
}

// prober examines one file, usually with one run of ffprobe.
type prober struct {
	ctx    context.Context
	path   string
	report ffmpeg.Report
}

// stillEndings only save a second run of ffprobe. What a file is depends on its contents.
var stillEndings = []string{".jpg", ".jpeg", ".png", ".webp", ".tif", ".tiff", ".bmp"}

func probe(ctx context.Context, path string, size int64) (probed, error) {
	if size == 0 {
		return probed{}, fault.New(fault.BadMedia, "it is empty")
	}
	p := &prober{ctx: ctx, path: path}
	if plain, err := readTables(path, size); err == nil {
		if found, err := p.describe(ffmpeg.Query{}, plain); !errors.Is(err, mp4.ErrNotPlain) {
			return found, err
		}
	} else if slices.Contains(stillEndings, strings.ToLower(filepath.Ext(path))) {
		if found, err := p.describe(ffmpeg.Query{FirstFrames: true}, nil); !errors.Is(err, errMoving) {
			return found, err
		}
	}
	packets := &scan{packets: map[int][]packet{}, firstDecoded: p.firstTimestamp}
	return p.describe(ffmpeg.Query{OnPacket: packets.add}, packets)
}

var errMoving = errors.New("the file is not a still")

func (p *prober) describe(query ffmpeg.Query, clock timer) (found probed, err error) {
	if p.report, err = ffmpeg.Probe(p.ctx, p.path, query); err != nil {
		return found, explainRefusal(p.path, err)
	}
	media := &found.Media
	media.Demuxer = p.report.Format.Demuxer()
	media.Timecode = ffmpeg.Tag(p.report.Format.Tags, "timecode")
	for _, stream := range p.report.Streams {
		media.Streams = append(media.Streams, Stream{stream.Index, stream.Type, stream.Codec})
		media.Timecode = cmp.Or(media.Timecode, ffmpeg.Tag(stream.Tags, "timecode"))
	}
	if media.Demuxer == "image2" || strings.HasSuffix(media.Demuxer, "_pipe") {
		return found, p.describeStill(media)
	}
	if clock == nil {
		return found, errMoving
	}
	picture, seen, err := p.choose("video", clock)
	if err != nil {
		return found, err
	}
	sound, heard, err := p.choose("audio", clock)
	switch {
	case err != nil:
		return found, err
	case picture == nil && sound == nil:
		return found, p.nothingUsable()
	case sound == nil && len(seen.index.Times) == 1 && (media.Demuxer == "gif" || media.Demuxer == "apng"):
		return found, p.describeStill(media)
	}
	if picture != nil {
		found.describePicture(*picture, &seen)
	}
	if sound != nil {
		media.Sound = &Sound{Stream: sound.Index, Codec: sound.Codec, SampleRate: sound.SampleRate, Channels: sound.Channels}
	}
	media.align(seen, heard)
	if stream := cmp.Or(picture, sound); stream.Time(stream.Duration) > media.Duration+mediatime.Second {
		found.Notes = append(found.Notes, fmt.Sprintf("its header claims %s but it holds %s, so it may be truncated; what it holds was imported",
			stream.Time(stream.Duration), media.Duration))
	}
	return found, media.checkLimits()
}

// choose returns the stream of a type that a player would use, among those that can be decoded and are not empty.
func (p *prober) choose(kind string, clock timer) (*ffmpeg.Stream, timing, error) {
	streams := slices.Clone(p.report.Streams)
	slices.SortStableFunc(streams, func(a, b ffmpeg.Stream) int {
		return cmp.Or(b.Disposition["default"]-a.Disposition["default"], b.Width*b.Height-a.Width*a.Height)
	})
	for _, stream := range streams {
		if stream.Type != kind || !decodable(stream) {
			continue
		}
		found, err := clock.time(stream)
		if err != nil {
			return nil, found, err
		}
		if len(found.index.Times) > 0 || (kind == "audio" && !found.span.Empty()) {
			return &stream, found, nil
		}
	}
	return nil, timing{}, nil
}

func decodable(stream ffmpeg.Stream) bool {
	if stream.Type == "audio" {
		return stream.SampleFormat != "" && stream.Channels > 0 && stream.SampleRate > 0
	}
	coverArt := stream.Disposition["attached_pic"]+stream.Disposition["timed_thumbnails"] > 0
	return stream.PixelFormat != "" && stream.Width > 0 && stream.Height > 0 && !coverArt
}

func (found *probed) describePicture(stream ffmpeg.Stream, seen *timing) {
	seen.index.tidy()
	times := seen.index.Times
	picture := describePicture(stream)
	picture.Frames = len(times)
	picture.Rate, picture.Variable = seen.index.pace(stream)
	last := times[len(times)-1]
	if seen.span.Start = times[0]; !picture.Variable {
		seen.span.End = times[0] + picture.Rate.Time(int64(len(times)))
	} else if seen.span.End <= last+Tolerance {
		seen.span.End = last + picture.Rate.Frame()
	}
	if picture.Fields != "" && picture.Rate.Nominal() >= 50 { // each field is a packet of its own
		picture.Rate, picture.Frames = mediatime.NewRate(picture.Rate.Num, 2*picture.Rate.Den), (len(times)+1)/2
	}
	found.Media.Picture, found.Index = picture, seen.index
}

// slack is how far sound may stick out at either end of the picture and still be only the encoder's padding.
const slack = mediatime.Second / 10

// align finds the file's time zero and its length.
func (m *Media) align(seen, heard timing) {
	span := mediatime.Span(seen.span.Start-seen.delay, seen.span.Length())
	if m.Kind = Video; m.Picture == nil {
		m.Kind, span = Audio, heard.span
	}
	if m.Sound != nil {
		if heard.span.Start < span.Start-slack {
			span.Start = heard.span.Start
		}
		if heard.span.End > span.End+slack {
			span.End = heard.span.End
		}
		m.Sound.Zero = span.Start
	}
	if m.Picture != nil {
		m.Picture.Zero = span.Start + seen.delay
	}
	m.Duration = span.Length()
}

func (p *prober) describeStill(media *Media) error {
	if len(p.report.Streams) == 0 || !decodable(p.report.Streams[0]) {
		return fault.New(fault.BadMedia, "it looks like a picture but cannot be decoded: it is damaged, or over %d megapixels", MaxPixels/1_000_000)
	}
	stream := p.report.Streams[0]
	media.Kind, media.Picture = Image, describePicture(stream)
	if err := media.checkLimits(); err != nil {
		return err
	}
	frame, err := p.firstFrame(stream)
	media.Picture.Orientation, media.Picture.Fields = stillOrientation(frame), ""
	return err
}

func (p *prober) firstFrame(stream ffmpeg.Stream) (ffmpeg.Frame, error) {
	if p.report.Frames == nil {
		start, err := ffmpeg.Probe(p.ctx, p.path, ffmpeg.Query{FirstFrames: true})
		if err != nil {
			return ffmpeg.Frame{}, err
		}
		p.report.Frames = start.Frames
	}
	for _, frame := range p.report.Frames {
		if frame.Stream == stream.Index {
			return frame, nil
		}
	}
	return ffmpeg.Frame{}, fault.New(fault.BadMedia, "its first picture cannot be decoded; it may be damaged")
}

func (p *prober) firstTimestamp(stream ffmpeg.Stream) (int64, error) {
	frame, err := p.firstFrame(stream)
	if err == nil && frame.Timestamp == nil {
		err = fault.New(fault.BadMedia, "its frames have no times; put it in a container with `ffmpeg -r RATE -i FILE -c copy OUT.mp4`")
	}
	if err != nil {
		return 0, err
	}
	return *frame.Timestamp, nil
}

func (m Media) checkLimits() error {
	if m.Duration > MaxDuration {
		return fault.New(fault.OutOfRange, "it lasts %s; the limit is 24 hours", m.Duration)
	}
	if p := m.Picture; p != nil {
		if width, height := p.Displayed(); max(width, height, p.Width, p.Height) > MaxSide || p.Width*p.Height > MaxPixels {
			return fault.New(fault.OutOfRange, "it is %dx%d; the limit is %d pixels a side and %d megapixels", width, height, MaxSide, MaxPixels/1_000_000)
		}
	}
	return nil
}
