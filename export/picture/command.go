package picture

import (
	"context"
	"errors"
	"fmt"
	"image"
	"io"
	"strconv"
	"strings"
	"sync"

	"caskfilm/internal/fault"
	"caskfilm/internal/lists"
	"caskfilm/library/decode"
	"caskfilm/media/draw"
	"caskfilm/media/ffmpeg"
	"caskfilm/media/mediatime"
)

// Version changes whenever the same recipe would give other pixels or samples. It is in every cache key.
const Version = 6

// Options are what all the ffmpeg commands of one batch share.
type Options struct {
	Catalog
	Target Target
	Fonts  *draw.Fonts
	// ImageCache is needed only by painted frames that show stills.
	ImageCache *ImageCache
	Threads    int
	// Scratch is a folder for temporary files, or empty for the system's.
	Scratch string

	// fromStart decodes every file from its beginning instead of seeking.
	fromStart bool
	// damaged gathers the sources that could not be wholly decoded.
	damaged *sync.Map
}

// Command is one ffmpeg command.
type Command struct {
	Options
	ffmpeg.Graph
	// inputs has what is read of each input.
	inputs []reading
	// damageUnattributed means that damage was concealed in one of several inputs.
	damageUnattributed bool
}

// ErrMissingFrames means that ffmpeg ended without making every frame.
var ErrMissingFrames = errors.New("frames are missing")

// Run calls a function with a command, and if frames go missing, once more without seeking.
// A seek can land after the frame that is wanted when a file's index is wrong.
func (o Options) Run(recipes []Recipe, run func(*Command) error) error {
	return o.retry(o.sourcesOf(recipes), run)
}

func (o Options) retry(sources []decode.SourceID, run func(*Command) error) error {
	for _, o.fromStart = range []bool{false, true} {
		o.damaged = &sync.Map{}
		if err := run(&Command{Options: o}); !errors.Is(err, ErrMissingFrames) {
			return err
		}
	}
	paths := o.pathsOf(sources)
	return fault.New(fault.BadMedia, "some frames could not be decoded, so one of these files is damaged: %s", strings.Join(paths, " "))
}

func (o Options) pathsOf(sources []decode.SourceID) []string {
	return lists.Map(sources, func(name decode.SourceID) string { return o.Sources[name].Path })
}

func (c *Command) open(read reading, input ffmpeg.Input) ffmpeg.Pad {
	c.inputs = append(c.inputs, read)
	return c.Open(input, read.source.Media.Picture.Stream)
}

// Render passes the frames of some recipes, end to end, through some filters to an output. They are all composited, or none is.
func (c *Command) Render(
	ctx context.Context, command ffmpeg.Command, runs []Recipe, finish []ffmpeg.Filter, url string, options ffmpeg.Options,
) error {
	if !c.composited(runs[0]) {
		var parts []ffmpeg.Pad
		for _, recipe := range runs {
			parts = append(parts, c.addDirect(recipe))
		}
		joined := c.Join(parts, append([]ffmpeg.Filter{ffmpeg.F("concat=n=%v", len(parts))}, finish...)...)
		if err := c.run(ctx, command, joined, url, options); err != nil || !c.damageUnattributed {
			return err
		}
		return c.attributeDamage(ctx, runs)
	}
	return c.Composite(ctx, command, runs, func(g *ffmpeg.Graph, frames ffmpeg.Pad) []string {
		return c.args(g.Pipe(frames, finish...), url, options)
	})
}

// Composite feeds the frames of any recipes to the command whose arguments a function builds around them.
func (c *Command) Composite(
	ctx context.Context, command ffmpeg.Command, runs []Recipe, build func(*ffmpeg.Graph, ffmpeg.Pad) []string,
) error {
	command.Args = build(&c.Graph, c.addCompositedInput(runs[0].Format))
	return ffmpeg.Feed(ctx, command, func(w io.Writer) error { return c.writeFrames(ctx, runs, w) })
}

// addCompositedInput adds the frames that the compositor writes.
func (c *Command) addCompositedInput(format mediatime.Format) ffmpeg.Pad {
	form, size := c.Target.compositedFormat(), c.Target.StoredSize(format.Size())
	raw := ffmpeg.Stdin(ffmpeg.Options{
		"f": "rawvideo", "pix_fmt": string(form.PixelFormat), "s": fmt.Sprintf("%dx%d", size.X, size.Y), "framerate": format.Rate.String(),
	})
	return c.Pipe(c.Open(raw, 0), append(c.Target.filtersFrom(form, format.Size()), "setsar=1")...)
}

// addDirect adds a recipe that needs no compositing.
func (c *Command) addDirect(recipe Recipe) ffmpeg.Pad {
	size, rate := recipe.Format.Size(), recipe.Format.Rate
	footage, at, _ := recipe.Picture.direct()
	// ffmpeg 5 knows only the black of limited range, which is the same in every colour space.
	limited := c.Target
	limited.Colour.FullRange = false
	stored := c.Target.StoredSize(size)
	if footage == nil {
		colour := ffmpeg.F("color=black:s=%vx%v:r=%v", stored.X, stored.Y, rate)
		black := c.Source(colour, ffmpeg.F("trim=end_frame=%v", recipe.Frames), "format=yuv420p")
		limited.PixelFormat = YUV420
		return c.Pipe(black, c.Target.filtersFrom(limited, size)...)
	}
	if footage.Size == size {
		return footage.decode(c, c.Target, rate, recipe.Frames)
	}
	place := storedPart(image.Rectangle{Min: at, Max: at.Add(footage.Size)}, size, c.Target.Orientation).Min
	pad := ffmpeg.F("pad=%v:%v:%v:%v", stored.X, stored.Y, place.X, place.Y)
	return c.Pipe(footage.decode(c, limited, rate, recipe.Frames), append([]ffmpeg.Filter{pad}, c.Target.filtersFrom(limited, size)...)...)
}

// run runs the graph with one of its streams as the output.
func (c *Command) run(ctx context.Context, command ffmpeg.Command, out ffmpeg.Pad, url string, options ffmpeg.Options) error {
	for _, input := range c.inputs {
		if err := input.source.CheckShowable(); err != nil {
			return err
		}
	}
	command.Args = c.args(out, url, options)
	var checking sync.WaitGroup
	checking.Go(func() { c.findLostBytes(ctx) })
	defer checking.Wait()
	complaints, err := ffmpeg.Run(ctx, command)
	c.judge(ctx, complaints)
	return err
}

func (c *Command) args(out ffmpeg.Pad, url string, options ffmpeg.Options) []string {
	options["threads"], options["filter_complex_threads"] = strconv.Itoa(c.Threads), strconv.Itoa(c.Threads)
	options["map_metadata"], options["map_chapters"] = "-1", "-1" // which would become tracks of their own
	options["max_error_rate"] = "1"                               // damage is judged here, by the frames that come out
	return c.To(out, url, options)
}
