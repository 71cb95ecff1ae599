package probe

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"caskfilm/internal/fault"
	"caskfilm/library"
	"caskfilm/library/decode"
	"caskfilm/media/ffmpeg"
	"caskfilm/media/mediatime"
	"caskfilm/media/mp4"
)

// description is all that probing a file finds.
// It is cached by its fields' Go names, so renaming one, at any depth, calls for a new probeVersion.
type description struct {
	Media   library.Media
	Index   decode.Index
	Tags    decode.ColourTags
	Framing decode.Framing
	// Notes are things that the person who imports the file should know.
	Notes []fault.Note
	// Premultiplied is set for a still whose colours have been multiplied by its alpha.
	Premultiplied bool
	LostSound     []mediatime.Range
	DolbyOnly     bool
}

// fileProber probes one file, usually with one run of ffprobe.
type fileProber struct {
	path   string
	choice streamChoice
	report ffmpeg.Report
}

// stillExtensions only save a second run of ffprobe. What a file is depends on its contents.
var stillExtensions = []string{".jpg", ".jpeg", ".png", ".webp", ".tif", ".tiff", ".bmp"}

func probeFile(ctx context.Context, path string, choice streamChoice) (description, error) {
	p := &fileProber{path: path, choice: choice}
	if plain, err := readSampleTables(path); err == nil {
		if found, err := p.describe(ctx, ffmpeg.Query{}, plain); !errors.Is(err, mp4.ErrNotPlain) {
			return found, err
		}
	} else if slices.Contains(stillExtensions, library.Ext(path)) {
		if found, err := p.describe(ctx, ffmpeg.Query{FirstFrames: true}, nil); !errors.Is(err, errNotStill) {
			return found, err
		}
	}
	packets := &packetScan{
		packets:      map[int][]packet{},
		firstDecoded: func(stream ffmpeg.Stream) (int64, error) { return p.firstTimestamp(ctx, stream) },
	}
	return p.describe(ctx, ffmpeg.Query{OnPacket: packets.add}, packets)
}

var (
	errNotStill      = errors.New("the file is not a still")
	errDiscontinuity = errors.New("the file's timestamps jump")
)

func (p *fileProber) describe(ctx context.Context, query ffmpeg.Query, reader timingReader) (found description, err error) {
	if p.report, err = ffmpeg.Probe(ctx, p.path, query); err != nil {
		return found, explainFailure(p.path, err)
	}
	media := &found.Media
	media.Edition, media.Demuxer = library.Edition, p.report.Format.Demuxer()
	media.Timecode = ffmpeg.Tag(p.report.Format.Tags, "timecode")
	for _, stream := range p.report.Streams {
		media.Streams = append(media.Streams, describeStream(stream))
		media.Timecode = cmp.Or(media.Timecode, ffmpeg.Tag(stream.Tags, "timecode"))
	}
	media.Captured = captureTime(p.report.Format.Tags)
	if media.Demuxer == "image2" || strings.HasSuffix(media.Demuxer, "_pipe") {
		return found, p.describeStill(ctx, media)
	}
	if reader == nil {
		return found, errNotStill
	}
	picture, video, err := p.chooseStream("video", p.choice.Picture, reader)
	if err != nil {
		return found, err
	}
	sound, audio, err := p.chooseStream("audio", p.choice.Sound, reader)
	if err != nil {
		return found, err
	}
	discontinuous := video.discontinuous || audio.discontinuous
	switch {
	case picture == nil && sound == nil:
		return found, p.errNoUsableStream()
	case discontinuous && slices.Contains(decode.BroadcastDemuxers, media.Demuxer) && !p.choice.remuxed:
		return found, errDiscontinuity
	case discontinuous && media.Demuxer == "ogg":
		return found, fault.New(fault.BadMedia, "it is several recordings chained in one file; convert it with `ffmpeg -i FILE OUT.flac`")
	case sound == nil && len(video.index.Times) == 1 && (media.Demuxer == "gif" || media.Demuxer == "apng"):
		return found, p.describeStill(ctx, media)
	}
	if picture != nil {
		found.DolbyOnly = slices.ContainsFunc(picture.SideData, ffmpeg.SideData.DolbyOnly)
		p.detectFieldOrder(ctx, picture)
		found.describePicture(*picture, &video)
		p.findFraming(&found, *picture, video.keyframes)
	}
	if sound != nil {
		found.describeSound(*sound)
	}
	if media.Demuxer == "flac" { // whose frames are numbered. ffmpeg 5 passes over a damaged one without a word.
		found.LostSound = audio.holes
	}
	alignStreams(media, video, audio)
	found.noteUndecodable(p.report.Streams)
	if sound != nil && p.choice.Sound == nil {
		if err := p.findTracks(ctx, &found, *sound, reader); err != nil {
			return found, err
		}
	}
	p.findTimecode(media)
	if picture := media.Picture; picture != nil && picture.Variable {
		found.Index.Jitter = findJitter(found.Index, picture.Zero, picture.Rate.Standard())
	}
	if claimed := p.statedDuration(*cmp.Or(picture, sound)); claimed > media.Duration+mediatime.Second {
		found.Notes = append(found.Notes, fault.Notef("its header claims %s but it holds %s, so it may be truncated; what it holds was imported", claimed, media.Duration))
	}
	return found, media.CheckLimits()
}

// statedDuration is how long the file says that a stream is. Some containers only say where the whole file ends.
func (p *fileProber) statedDuration(stream ffmpeg.Stream) mediatime.Ticks {
	if stream.Duration > 0 {
		return stream.Time(stream.Duration)
	}
	end, _ := mediatime.ParseSeconds(p.report.Format.Duration)
	var hours, minutes, seconds mediatime.Ticks
	if _, err := fmt.Sscanf(ffmpeg.Tag(stream.Tags, "duration"), "%d:%d:%d", &hours, &minutes, &seconds); err == nil {
		end = hours*mediatime.Hour + minutes*mediatime.Minute + seconds*mediatime.Second
	}
	return end - stream.Time(stream.Start)
}

// chooseStream returns the stream of a type that a player would use, among those that can be decoded and are not empty.
func (p *fileProber) chooseStream(kind string, wanted *int, reader timingReader) (*ffmpeg.Stream, timing, error) {
	streams := slices.Clone(p.report.Streams)
	slices.SortStableFunc(streams, func(a, b ffmpeg.Stream) int {
		return cmp.Or(b.Disposition["default"]-a.Disposition["default"], b.Width*b.Height-a.Width*a.Height)
	})
	var pictures []ffmpeg.Stream
	var timings []timing
	maxFrames := 0
	for _, stream := range streams {
		if stream.Type != kind || !decodable(stream) || (wanted != nil && *wanted != stream.Index) {
			continue
		}
		found, err := reader.readTiming(stream)
		if err != nil {
			return nil, found, err
		}
		if kind == "audio" && !found.span.Empty() {
			return &stream, found, nil
		}
		pictures = append(pictures, stream)
		timings = append(timings, found)
		maxFrames = max(maxFrames, len(found.index.Times))
	}
	for i, found := range timings {
		const farFewer = 10 // as a motion photo's track of stills has, beside that of its film
		if farFewer*len(found.index.Times) > maxFrames {
			return &pictures[i], found, nil
		}
	}
	if wanted != nil {
		return nil, timing{}, fault.Hint{Remedy: fault.ListStreams}.New(fault.InvalidArgument,
			"its stream %d is not %s that can be decoded", *wanted, kind)
	}
	return nil, timing{}, nil
}

func describeStream(stream ffmpeg.Stream) library.Stream {
	var details []string
	if stream.Width > 0 {
		details = append(details, fmt.Sprintf("%dx%d", stream.Width, stream.Height))
	} else if stream.Channels > 0 {
		details = append(details, fmt.Sprintf("%d channels at %d Hz", stream.Channels, stream.SampleRate))
	}
	if language := ffmpeg.Tag(stream.Tags, "language"); language != "" && language != "und" {
		details = append(details, language)
	}
	return library.Stream{
		Index:  stream.Index,
		Type:   stream.Type,
		Codec:  stream.Codec,
		Title:  titleOf(stream),
		Detail: strings.Join(details, ", "),
	}
}

func decodable(stream ffmpeg.Stream) bool {
	if stream.Type == "audio" {
		return stream.SampleFormat != "" && stream.Channels > 0 && stream.SampleRate > 0
	}
	return stream.PixelFormat != "" && stream.Width > 0 && stream.Height > 0 && !isCoverArt(stream)
}

func isCoverArt(stream ffmpeg.Stream) bool {
	return stream.Disposition["attached_pic"]+stream.Disposition["timed_thumbnails"] > 0
}

func (p *fileProber) firstFrame(ctx context.Context, stream ffmpeg.Stream) (ffmpeg.Frame, error) {
	if p.report.Frames == nil {
		start, err := ffmpeg.Probe(ctx, p.path, ffmpeg.Query{FirstFrames: true})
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

func (p *fileProber) firstTimestamp(ctx context.Context, stream ffmpeg.Stream) (int64, error) {
	frame, err := p.firstFrame(ctx, stream)
	if err == nil && frame.Timestamp == nil {
		err = errNoTimestamps
	}
	if err != nil {
		return 0, err
	}
	return *frame.Timestamp, nil
}
