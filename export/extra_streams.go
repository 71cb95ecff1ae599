package export

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"strings"

	"caskfilm/media/ffmpeg"
	"caskfilm/media/mediatime"
	"caskfilm/media/subtitle"
)

// writeScratchInput writes a file for ffmpeg to read with some options.
func (x *exportRun) writeScratchInput(name string, options ffmpeg.Options, contents func(io.Writer) error) (ffmpeg.Input, error) {
	file, err := os.Create(x.work.Path(name))
	if err != nil {
		return ffmpeg.Input{}, err
	}
	defer file.Close()
	buffer := bufio.NewWriter(file)
	if err := contents(buffer); err != nil {
		return ffmpeg.Input{}, err
	}
	if err := buffer.Flush(); err != nil {
		return ffmpeg.Input{}, err
	}
	return ffmpeg.Input{URL: ffmpeg.FileURL(file.Name()), Options: options}, file.Close()
}

// writeExtraStreams writes the soft captions and the chapters to scratch files, and adds the options that they need.
func (x *exportRun) writeExtraStreams(options ffmpeg.Options) (inputs []ffmpeg.Input, err error) {
	for i, track := range x.plan.Soft {
		options["c:s"] = x.plan.File.Text
		options[fmt.Sprint("metadata:s:s:", i)] = "language=" + x.plan.File.LanguageCode(track.Language)
		input, err := x.writeScratchInput(fmt.Sprint(i, ".vtt"), ffmpeg.Options{"f": "webvtt"}, func(w io.Writer) error {
			file, err := subtitle.Write(".vtt", track.Cues, "")
			w.Write(file) // an error is kept until Flush
			return err
		})
		if err != nil {
			return nil, err
		}
		inputs = append(inputs, input)
	}
	if x.plan.Chapters == nil {
		return inputs, nil
	}
	chapters, err := x.writeScratchInput("chapters", ffmpeg.Options{"f": "ffmetadata"}, x.plan.writeChapters)
	return append(inputs, chapters), err // ffmpeg takes them from the first input that has any
}

func (p *Plan) writeChapters(w io.Writer) error {
	escape := strings.NewReplacer(`\`, `\\`, "=", `\=`, ";", `\;`, "#", `\#`, "\n", " ")
	fmt.Fprintln(w, ";FFMETADATA1")
	for _, chapter := range p.Chapters {
		// The reader takes a backslash at a line's end for an escape, even one that is itself escaped.
		title := escape.Replace(strings.TrimRight(chapter.Text, `\`))
		start, end := chapter.Span.Start/mediatime.Millisecond, chapter.Span.End/mediatime.Millisecond
		fmt.Fprintf(w, "[CHAPTER]\nTIMEBASE=1/1000\nSTART=%d\nEND=%d\ntitle=%s\n", start, end, title)
	}
	return nil
}
