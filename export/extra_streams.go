package export

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"strings"

	"caskfilm/export/mix"
	"caskfilm/media/ffmpeg"
	"caskfilm/media/mediatime"
	"caskfilm/media/speech"
	"caskfilm/media/subtitle"
)

// quickTimeCodes are those languages that ffmpeg's table for QuickTime knows by other than their usual codes.
var quickTimeCodes = map[string]string{"deu": "ger", "nld": "dut", "ell": "gre", "isl": "ice", "zho": "chi"}

func (f File) code(language speech.Language) string {
	if old := quickTimeCodes[language.ISO3()]; old != "" && f.Muxer == "mov" {
		return old
	}
	return language.ISO3()
}

// extraStreams writes the sound, the soft captions and the chapters to scratch files, and adds the options that they need.
func (x *run) extraStreams(ctx context.Context, options ffmpeg.Options) (inputs []ffmpeg.Input, err error) {
	write := func(name string, as ffmpeg.Options, contents func(io.Writer) error) {
		file, failure := os.Create(x.work.Path(name))
		if err = cmp.Or(err, failure); failure == nil {
			buffer := bufio.NewWriter(file)
			err, inputs = cmp.Or(err, contents(buffer), buffer.Flush(), file.Close()), append(inputs, ffmpeg.Input{URL: ffmpeg.FileURL(file.Name()), Options: as})
		}
	}
	if x.plan.File.Sound != nil {
		write("mix", ffmpeg.Floats(mix.SampleRate).Options, func(w io.Writer) error { return x.playMix(ctx, w) })
	}
	for i, track := range x.plan.Soft {
		options["c:s"], options[fmt.Sprint("metadata:s:s:", i)] = x.plan.File.Text, "language="+x.plan.File.code(track.Language)
		write(fmt.Sprint(i, ".vtt"), ffmpeg.Options{"f": "webvtt"}, func(w io.Writer) error {
			file, err := subtitle.Write(".vtt", track.Cues, "")
			w.Write(file) // an error is kept until Flush
			return err
		})
	}
	if x.plan.Chapters != nil { // ffmpeg takes them from the first input that has any
		escape := strings.NewReplacer(`\`, `\\`, "=", `\=`, ";", `\;`, "#", `\#`, "\n", " ")
		write("chapters", ffmpeg.Options{"f": "ffmetadata"}, func(w io.Writer) error {
			fmt.Fprintln(w, ";FFMETADATA1")
			for _, chapter := range x.plan.Chapters {
				// The reader takes a backslash at a line's end for an escape, even one that is itself escaped.
				title := escape.Replace(strings.TrimRight(chapter.Text, `\`))
				fmt.Fprintf(w, "[CHAPTER]\nTIMEBASE=1/1000\nSTART=%d\nEND=%d\ntitle=%s\n", chapter.Span.Start/mediatime.Millisecond, chapter.Span.End/mediatime.Millisecond, title)
			}
			return nil
		})
	}
	return inputs, err
}
