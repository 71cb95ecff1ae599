package probe

import (
	"fmt"

	"caskfilm/internal/fault"
	"caskfilm/library"
	"caskfilm/media/ffmpeg"
	"caskfilm/media/mediatime"
)

func (found *description) describePicture(stream ffmpeg.Stream, video *timing) {
	sortIndex(&video.index)
	times := video.index.Times
	picture := describePicture(stream)
	picture.Frames = len(times)
	picture.Rate, picture.Variable = detectRate(video.index, stream)
	last := times[len(times)-1]
	video.span.Start = times[0]
	// A last frame that is clearly held, as in a GIF or a screen recording, keeps its length.
	if steady := times[0] + picture.Rate.Time(int64(len(times))); !picture.Variable && video.span.End < steady+maxEncoderPadding {
		video.span.End = steady
	} else if video.span.End <= last+library.Tolerance {
		video.span.End = last + picture.Rate.Frame()
	}
	if picture.Fields != "" && picture.Rate.Nominal() >= 50 { // each field is a packet of its own
		picture.Rate = mediatime.NewRate(picture.Rate.Num, 2*picture.Rate.Den)
		picture.Frames = (len(times) + 1) / 2
	}
	found.Media.Picture, found.Index, found.Tags = picture, video.index, tagsOf(stream)
}

func (found *description) describeSound(stream ffmpeg.Stream) {
	found.Media.Sound = new(soundOf(stream, found.Media.Demuxer))
	if found.Media.Sound.Discrete {
		found.Notes = append(found.Notes, fault.Note{
			Text: fmt.Sprintf("its %d channels are separate tracks, and are all heard in the centre", stream.Channels),
			Hint: fault.Hint{Remedy: fault.PickChannel},
		})
	}
}

func soundOf(stream ffmpeg.Stream, demuxer string) library.Sound {
	// Matroska never names its channels, so there the usual layout for their number is meant.
	const maxSpeakers = 8
	unnamed := stream.Layout == "" && demuxer != "matroska"
	return library.Sound{
		Stream:     stream.Index,
		Codec:      stream.Codec,
		SampleRate: stream.SampleRate,
		Channels:   stream.Channels,
		Discrete:   stream.Channels > maxSpeakers || (stream.Channels > 2 && unnamed),
	}
}

// maxEncoderPadding is how far sound may stick out at either end of the picture and still be only the encoder's padding.
const maxEncoderPadding = mediatime.Second / 10

// alignStreams finds the file's time zero and its length.
func alignStreams(media *library.Media, video, audio timing) {
	span := mediatime.Span(video.span.Start-video.delay, video.span.Length())
	media.Kind = library.Video
	if media.Picture == nil {
		media.Kind, span = library.Audio, audio.span
	}
	if media.Sound != nil {
		if audio.span.Start < span.Start-maxEncoderPadding {
			span.Start = audio.span.Start
		}
		if audio.span.End > span.End+maxEncoderPadding {
			span.End = audio.span.End
		}
		media.Sound.Zero, media.Sound.End = span.Start, audio.span.End-span.Start
	}
	if media.Picture != nil {
		media.Picture.Zero = span.Start + video.delay
	}
	media.Duration = span.Length()
}
