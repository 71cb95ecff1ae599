package probe

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"caskfilm/internal/fault"
	"caskfilm/media/ffmpeg"
)

// maxTriedStreams bounds the streams that are tried, each by a run of ffmpeg.
const maxTriedStreams = 32

// streamCount is how many the file lists.
func (h header) streamCount() int { return len(h.mp4) + len(h.matroska) }

// copyDecodableStreams copies those of a file's streams that this ffmpeg can decode. ffprobe refuses a whole file for one whose decoder
// it has but cannot open, as it does for xHE-AAC before version 7.1.
func copyDecodableStreams(ctx context.Context, from, to string) error {
	h := readHeader(from)
	input, muxer := ffmpeg.File(from, "matroska"), "matroska"
	if h.mp4 != nil {
		input, muxer = ffmpeg.File(from, "mov"), "mp4"
		if head, _ := readHead(from); strings.HasPrefix(string(head[min(len(head), 8):]), "qt") {
			muxer = "mov"
		}
	}
	var kept []string
	for stream := range min(h.streamCount(), maxTriedStreams) {
		name := fmt.Sprint("0:", stream)
		_, err := ffmpeg.Run(ctx, ffmpeg.Command{Args: input.To("-", ffmpeg.Options{"map": name, "frames": "1", "f": "null"})})
		if err == nil {
			kept = append(kept, "-map", name)
		} else if !fault.Is(err, fault.RenderFailed) {
			return err
		}
	}
	if kept == nil {
		return errNoDecoder
	}
	args := input.To(ffmpeg.FileURL(to), ffmpeg.Options{"c": "copy", "f": muxer, "strict": "unofficial"}) // which keeps Dolby Vision's box
	if _, err := ffmpeg.Run(ctx, ffmpeg.Command{Args: slices.Insert(args, len(args)-1, kept...)}); !fault.Is(err, fault.RenderFailed) {
		return err
	}
	return errNoDecoder
}

const newerFFmpeg = "a newer ffmpeg may decode it, as 7.1 and later do xHE-AAC"

var errNoDecoder = fault.New(fault.BadMedia, "it is damaged, or in a form of its codec that this ffmpeg cannot decode; %s", newerFFmpeg)

// noteUndecodable tells of a picture or a sound that the file has, but that cannot be had.
func (found *description) noteUndecodable(streams []ffmpeg.Stream) {
	for _, stream := range streams {
		lacking := (stream.Type == "video" && found.Media.Picture == nil) || (stream.Type == "audio" && found.Media.Sound == nil)
		if lacking && !decodable(stream) && !isCoverArt(stream) {
			found.Notes = append(found.Notes, fault.Notef("its %s stream %d (%s) cannot be decoded by this ffmpeg, and is left out",
				stream.Type, stream.Index, strings.TrimSpace(stream.Codec+" "+stream.CodecTag)))
		}
	}
}
