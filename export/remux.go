package export

import (
	"context"
	"io"

	"caskfilm/internal/atomicfile"
	"caskfilm/internal/cache"
	"caskfilm/media/ffmpeg"
	"caskfilm/media/mp4"
)

// ProRes and VP9 pieces need nothing changed to be joined. They go down a pipe to ffmpeg, whose QuickTime and WebM other editors know.

func (x *exportRun) remux(ctx context.Context, out *atomicfile.Draft, soundKey cache.Key) error {
	inputs := []ffmpeg.Input{ffmpeg.Stdin(ffmpeg.Options{"f": "mov"})}
	if x.plan.File.Sound != nil {
		sound, err := x.Cache.File(soundKey, "sound", func(string) error { return errEvicted })
		if err != nil {
			return err
		}
		inputs = append(inputs, ffmpeg.File(sound, "mov"))
	}
	options := x.plan.File.MuxOptions().With(ffmpeg.Options{"c:v": "copy", "c:a": "copy"})
	texts, err := x.writeExtraStreams(options)
	if err != nil {
		return err
	}
	inputs = append(inputs, texts...)
	args := new(ffmpeg.Graph).PassThrough(inputs...).To("", ffmpeg.FileURL(out.Name()), options)
	return ffmpeg.Feed(ctx, ffmpeg.Command{Args: args}, x.writeSegments)
}

// writeSegments writes the film's pictures as an MP4.
func (x *exportRun) writeSegments(w io.Writer) error {
	_, duration := pictureTimescale(x.plan.Format.Rate)
	var samples []mp4.Sample
	for _, key := range x.keys {
		for _, frame := range x.segments[key].Frames {
			pts := int64(len(samples)+frame.Late) * int64(duration)
			samples = append(samples, mp4.Sample{PTS: pts, Size: uint32(frame.Size), Duration: duration, Sync: frame.Key})
		}
	}
	head, err := mp4.Head(x.plan.length(), *x.plan.pictureTrack(x.segments[x.keys[0]].Entry), samples)
	if err != nil {
		return err
	}
	if _, err := w.Write(head); err != nil {
		return err
	}
	buffer := make([]byte, 1<<20)
	for _, key := range x.keys {
		entry, start, err := x.openSegment(key)
		if err != nil {
			return err
		}
		_, err = io.CopyBuffer(struct{ io.Writer }{w}, io.NewSectionReader(entry, start, entry.Size()-start), buffer)
		entry.Close()
		if err != nil {
			return err
		}
		x.progress.advance(muxCost * float64(len(x.segments[key].Frames)))
	}
	return nil
}
