package probe

import (
	"slices"
	"strings"

	"caskfilm/internal/fault"
	"caskfilm/media/subtitle"
)

var errNoTimestamps = fault.New(fault.BadMedia, "it is a raw stream, whose frames have no times; put it in a container with `ffmpeg -r RATE -i FILE -c copy OUT.mov`")

var errUnreadable = fault.New(fault.BadMedia, "it is not video, sound or a picture in any format that can be read")

// explainFailure turns ffprobe's failure to open a file into its real cause.
func explainFailure(path string, err error) error {
	if !fault.Is(err, fault.RenderFailed) {
		return err
	}
	said := func(phrases ...string) bool {
		return slices.ContainsFunc(phrases, func(phrase string) bool { return strings.Contains(err.Error(), phrase) })
	}
	if subtitles, err := subtitle.Read(path, subtitle.ReadOptions{}); err == nil {
		return fault.New(fault.BadMedia, "it is a subtitle file with %d cues, not video, sound or a picture", len(subtitles.Cues))
	}
	switch {
	case said("[hls]", "[concat]", "[dash]"):
		return fault.New(fault.BadMedia, "it is a playlist, not media; import the files that it lists")
	case said("[h264] Format not on whitelist", "[hevc] Format not on", "[mjpeg] Format not on"):
		return errNoTimestamps
	case said("moov atom not found"):
		return fault.New(fault.BadMedia, "it has no MP4 index: it is truncated, its recording never finished, or it is not an MP4 at all")
	}
	return errUnreadable
}

func (p *fileProber) errNoUsableStream() error {
	for _, stream := range p.report.Streams {
		if stream.Type == "video" || stream.Type == "audio" {
			return fault.New(fault.BadMedia, "its %s stream (%s) is empty, damaged, or in a codec that this ffmpeg cannot decode",
				stream.Type, strings.TrimSpace(stream.Codec+" "+stream.CodecTag))
		}
	}
	return fault.New(fault.BadMedia, "it has no picture and no sound")
}
