package probe

import (
	"fmt"

	"caskfilm/internal/fault"
	"caskfilm/library"
	"caskfilm/media/ffmpeg"
	"caskfilm/media/mediatime"
)

func (found *description) describePicture(stream ffmpeg.Stream, seen *timing) {
	sortIndex(&seen.index)
	times := seen.index.Times
	picture := describePicture(stream)
	picture.Frames = len(times)
	picture.Rate, picture.Variable = detectRate(seen.index, stream)
	last := times[len(times)-1]
	seen.span.Start = times[0]
	// A last frame that is clearly held, as in a GIF or a screen recording, keeps its length.
	if steady := times[0] + picture.Rate.Time(int64(len(times))); !picture.Variable && seen.span.End < steady+maxEncoderPadding {
		seen.span.End = steady
	} else if seen.span.End <= last+library.Tolerance {
		seen.span.End = last + picture.Rate.Frame()
	}
	if picture.Fields != "" && picture.Rate.Nominal() >= 50 { // each field is a packet of its own
		picture.Rate, picture.Frames = mediatime.NewRate(picture.Rate.Num, 2*picture.Rate.Den), (len(times)+1)/2
	}
	found.Media.Picture, found.Index, found.Tags = picture, seen.index, tagsOf(stream)
}

func (found *description) describeSound(stream ffmpeg.Stream) {
	if found.Media.Sound = new(soundOf(stream, found.Media.Demuxer)); found.Media.Sound.Discrete {
		found.Notes = append(found.Notes, fault.Note{
			Text: fmt.Sprintf("its %d channels are separate tracks, and are all heard in the centre", stream.Channels),
			Hint: fault.Hint{Remedy: fault.PickChannel},
		})
	}
}

func soundOf(stream ffmpeg.Stream, demuxer string) library.Sound {
	// Matroska never names its channels, so there the usual layout for their number is meant.
	const mostSpeakers = 8
	unnamed := stream.Layout == "" && demuxer != "matroska"
	return library.Sound{
		Stream: stream.Index, Codec: stream.Codec, SampleRate: stream.SampleRate, Channels: stream.Channels,
		Discrete: stream.Channels > mostSpeakers || (stream.Channels > 2 && unnamed),
	}
}

// maxEncoderPadding is how far sound may stick out at either end of the picture and still be only the encoder's padding.
const maxEncoderPadding = mediatime.Second / 10

// alignStreams finds the file's time zero and its length.
func alignStreams(m *library.Media, seen, heard timing) {
	span := mediatime.Span(seen.span.Start-seen.delay, seen.span.Length())
	if m.Kind = library.Video; m.Picture == nil {
		m.Kind, span = library.Audio, heard.span
	}
	if m.Sound != nil {
		if heard.span.Start < span.Start-maxEncoderPadding {
			span.Start = heard.span.Start
		}
		if heard.span.End > span.End+maxEncoderPadding {
			span.End = heard.span.End
		}
		m.Sound.Zero, m.Sound.End = span.Start, heard.span.End-span.Start
	}
	if m.Picture != nil {
		m.Picture.Zero = span.Start + seen.delay
	}
	m.Duration = span.Length()
}
