package export

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"runtime"
	"strings"

	"caskfilm/captions"
	"caskfilm/captions/subtitle"
	"caskfilm/internal/ffmpeg"
	"caskfilm/internal/mediatime"
)

// A film that is not spliced goes from the compositor through one ffmpeg, which encodes and muxes it.

const gifMuxer, framesMuxer = "gif", "image2"

// stride is how many frames go by for each that is kept. Browsers slow down a GIF of over 50 fps.
func (p *Plan) stride() int {
	if p.File.Muxer != gifMuxer {
		return 1
	}
	return int((mediatime.Second/50 + p.Format.Rate.Frame() - 1) / p.Format.Rate.Frame())
}

var toRGB = []ffmpeg.Filter{"scale=iw:ih" + fromDelivery, "format=rgb24"}

func (x *run) encodeWhole(ctx context.Context, out *draft) (Tally, error) {
	plan := x.plan
	options := plan.File.Sound.With(plan.Preset.Picture).With(ffmpeg.Options{"f": plan.File.Muxer})
	if strings.Contains("mp4 mov ipod", plan.File.Muxer) {
		options["movflags"] = "+faststart"
	}
	x.meter.expect(float64(plan.Frames) + plan.soundCost(plan.Mix.Samples))
	x.meter.enter("rendering")
	carried, err := x.companions(ctx, options)
	if err != nil {
		return Tally{}, err
	}
	command, url := ffmpeg.Command{}, ffmpeg.FileURL(out.Name())
	finish := func(_ *ffmpeg.Graph, frames ffmpeg.Pad) ffmpeg.Pad { return frames }
	switch plan.File.Muxer {
	case framesMuxer: // ffmpeg runs in the folder, so that a % in its path is no pattern
		command.Dir, url = out.Name(), ffmpeg.FileURL(frameNames)
		finish = func(g *ffmpeg.Graph, frames ffmpeg.Pad) ffmpeg.Pad { return g.Pipe(frames, toRGB...) }
	case gifMuxer:
		if finish, err = x.findPalette(ctx); err != nil {
			return Tally{}, err
		}
	default:
		if plan.Preset.Picture == nil {
			var graph ffmpeg.Graph
			_, err := ffmpeg.Run(ctx, ffmpeg.Command{Args: graph.Carrying(carried...).To("", url, options)})
			return Tally{}, err
		}
		options = deliveryTags.With(options)
	}
	reported := 0
	command.OnFrames = func(done int) {
		x.meter.advance(float64(plan.stride() * (done - reported)))
		reported = done
	}
	return Tally{Frames: plan.Frames, Encoded: plan.Frames}, x.paintAll(ctx, command, func(g *ffmpeg.Graph, frames ffmpeg.Pad) []string {
		return g.Carrying(carried...).To(finish(g, frames), url, options.With(ffmpeg.Options{"fps_mode": "passthrough"}))
	})
}

// paintAll feeds every frame to the command that a function builds around them.
func (x *run) paintAll(ctx context.Context, command ffmpeg.Command, build func(*ffmpeg.Graph, ffmpeg.Pad) []string) error {
	var all batch
	for _, piece := range x.plan.Pieces {
		all.tasks = append(all.tasks, task{recipe: piece.Recipe})
	}
	runs := all.runs()
	return setting{Catalog: x.plan.Catalog, threads: runtime.NumCPU(), scratch: x.work.Dir}.perform(runs, func(s *stage) error {
		command.Args = build(&s.Graph, s.painted(x.plan.Format))
		err := ffmpeg.Feed(ctx, command, func(w io.Writer) error { return s.paint(ctx, runs, w) })
		x.noteDamage(s, all)
		return err
	})
}

// findPalette goes through the film once for its colours, and returns the filters that use them. In one pass, ffmpeg would hold every frame in memory.
func (x *run) findPalette(ctx context.Context) (func(*ffmpeg.Graph, ffmpeg.Pad) ffmpeg.Pad, error) {
	path, kept := x.work.Path("palette.png"), append([]ffmpeg.Filter{ffmpeg.F("framestep=%v", x.plan.stride())}, toRGB...)
	err := x.paintAll(ctx, ffmpeg.Command{}, func(g *ffmpeg.Graph, frames ffmpeg.Pad) []string {
		return g.To(g.Pipe(g.Pipe(frames, kept...), "palettegen"), ffmpeg.FileURL(path), ffmpeg.Options{"f": "image2", "update": "1"})
	})
	return func(g *ffmpeg.Graph, frames ffmpeg.Pad) ffmpeg.Pad {
		// An ordered dither stays still where the picture does, which keeps the file small.
		return g.Join([]ffmpeg.Pad{g.Pipe(frames, kept...), g.Open(ffmpeg.File(path, "image2"), 0)}, "paletteuse=dither=bayer:bayer_scale=4:diff_mode=rectangle")
	}, err
}

// quickTimeCodes are those languages that ffmpeg's table for QuickTime knows by other than their usual codes.
var quickTimeCodes = map[string]string{"deu": "ger", "nld": "dut", "ell": "gre", "isl": "ice", "zho": "chi"}

func (f File) code(language captions.Language) string {
	if old := quickTimeCodes[language.ISO3()]; old != "" && f.Muxer == "mov" {
		return old
	}
	return language.ISO3()
}

// companions writes the sound, the soft captions and the chapters to scratch files, and adds the options that they need.
func (x *run) companions(ctx context.Context, options ffmpeg.Options) (inputs []ffmpeg.Input, err error) {
	write := func(name string, as ffmpeg.Options, contents func(io.Writer) error) {
		file, failure := os.Create(x.work.Path(name))
		if err = cmp.Or(err, failure); failure == nil {
			buffer := bufio.NewWriter(file)
			err, inputs = cmp.Or(err, contents(buffer), buffer.Flush(), file.Close()), append(inputs, ffmpeg.Input{URL: ffmpeg.FileURL(file.Name()), Options: as})
		}
	}
	if x.plan.File.Sound != nil {
		write("mix", ffmpeg.Floats(sampleRate).Options, func(w io.Writer) error { return x.playMix(ctx, w) })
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
