package main

import (
	"cmp"
	"fmt"
	"image"
	"math/rand/v2"
	"os/exec"
	"strconv"
	"strings"
	"time"

	"caskfilm/export/preset"
	"caskfilm/film/edit"
	"caskfilm/film/projects"
	"caskfilm/mcp/client"
	"caskfilm/media/mediatime"
)

const (
	fps          = 30
	sourceFrames = 60 * fps
)

var rate = mediatime.PerSecond(fps)

type clip struct {
	source, first, frames int
	// dissolves says that it does so into the next.
	dissolves bool
}

// cut is clips from marked sources, one after another.
type cut struct {
	frame   image.Point
	sources []string
	clips   []clip
	// handle is the frames that a transition takes on each side of its cut.
	handle int
	// clipFilters treat each clip in a hand-written graph, where {n} is its number.
	clipFilters string
	// still says that the source is a photo, and unmarked that the film's marks cannot be read.
	still, unmarked bool
	// finish is nil for a rough cut.
	finish *finishing
}

// newCut takes clips of some lengths from random frames of a device's footage. They share no frames if there is room for that.
func newCut(d device, sources, clips, shortest, longest int) cut {
	c := cut{frame: d.size}
	for source := 1; source <= sources; source++ {
		c.sources = append(c.sources, d.footage(source, sourceFrames))
	}
	random := rand.New(rand.NewPCG(*seed, 1))
	for i := range clips {
		frames := shortest + random.IntN(longest-shortest+1)
		from := 0
		room := sourceFrames
		if share := sourceFrames / clips; share > longest {
			from, room = (clips-1-i)*share, share
		}
		c.clips = append(c.clips, clip{source: 1 + random.IntN(sources), first: from + random.IntN(room-frames), frames: frames})
	}
	return c
}

// markedCut is 40 clips of 2 to 8 s from three sources that suit copying.
func markedCut(height int) cut { return newCut(markedDevice(height), 3, 40, 2*fps, 8*fps) }

// sample returns the start of a rough cut, up to some frames. A graph's time grows with its frames, so a long one is timed on that.
func (c cut) sample(frames int) cut {
	all := c.clips
	c.clips = nil
	for _, clip := range all {
		clip.frames = min(clip.frames, frames-c.frames())
		if clip.frames > 0 {
			c.clips = append(c.clips, clip)
		}
	}
	return c
}

// extrapolate returns the time for the whole cut, given that for a sample.
func (c cut) extrapolate(sample cut, took time.Duration) time.Duration {
	return took * time.Duration(c.frames()) / time.Duration(sample.frames())
}

func (c cut) graphName(sample cut) string {
	if sample.frames() == c.frames() {
		return "graph"
	}
	return fmt.Sprintf("graph (scaled from the first %d s)", sample.frames()/fps)
}

func frameTime(frame int) edit.Seconds { return edit.Seconds(rate.Time(int64(frame))) }

// build makes the cut as a project, and returns its folder.
func (c cut) build(a agent) string {
	settings := client.Args{"name": "Rough cut", "width": c.frame.X, "height": c.frame.Y, "fps": fmt.Sprint(fps)}
	project := must(client.Ask[projects.OpenResult](ctx, a.call, "project_create", settings)).Path
	a.do("library_import", client.Args{"paths": c.sources})
	for _, clip := range c.clips {
		asset := fmt.Sprint("asset_", clip.source)
		if c.still {
			a.do("clip_add", client.Args{"asset_id": asset, "duration": frameTime(clip.frames)})
		} else {
			a.do("clip_add", client.Args{"asset_id": asset, "in": frameTime(clip.first), "out": frameTime(clip.first + clip.frames)})
		}
	}
	if c.finish != nil {
		c.finish.apply(a, c)
	}
	return project
}

func (c cut) input(clip clip) []string {
	path := c.sources[clip.source-1]
	if c.still {
		return []string{"-i", path}
	}
	// The seek is a little early, because a container's milliseconds could round past the frame.
	start := max(frameTime(clip.first).Ticks()-mediatime.Millisecond/2, 0)
	return []string{"-ss", start.Decimal(), "-t", frameTime(clip.frames).Ticks().Decimal(), "-i", path}
}

// clipGraph returns the filters that give one clip's frames.
func (c cut) clipGraph(n int) string {
	treatment := strings.ReplaceAll(cmp.Or(c.clipFilters, "null"), "{n}", strconv.Itoa(n))
	return fmt.Sprintf("[%d:v]trim=end_frame=%d,setpts=PTS-STARTPTS,%s", n, c.clips[n].frames, treatment)
}

// graph returns an input for each clip, and filters that join them as [v] and, but for stills, [a].
func (c cut) graph() (inputs []string, filters string) {
	var joined string
	for i, clip := range c.clips {
		inputs = append(inputs, c.input(clip)...)
		filters += fmt.Sprintf("%s[v%d];", c.clipGraph(i), i)
		joined += fmt.Sprintf("[v%d]", i)
		if !c.still {
			joined += fmt.Sprintf("[%d:a]", i)
		}
	}
	if c.still {
		return inputs, fmt.Sprintf("%s%sconcat=n=%d[v]", filters, joined, len(c.clips))
	}
	return inputs, fmt.Sprintf("%s%sconcat=n=%d:v=1:a=1[v][a]", filters, joined, len(c.clips))
}

const soundEncoding = "-c:a aac -b:a 192k -aac_coder fast -movflags +faststart"

// webEncoding is the settings of the preset `web`.
var webEncoding = strings.Fields("-c:v libx264 -preset veryfast -crf 20 -pix_fmt yuv420p -x264-params " + preset.WholeBBlocks + " " + soundEncoding)

func (c cut) ffmpegPeer(encoding []string, out string) *exec.Cmd {
	inputs, filters := c.graph()
	if c.finish != nil {
		inputs, filters = c.finish.graph(c)
	}
	graph := []string{"-filter_complex", filters, "-r", "30", "-map", "[v]"}
	if !c.still {
		graph = append(graph, "-map", "[a]")
	}
	return ffmpegCommand(inputs, graph, encoding, []string{out})
}

func (c cut) meltPeer(out string) *exec.Cmd {
	args := []string{"-silent", "-profile", fmt.Sprintf("atsc_%dp_%d", c.frame.Y, fps)}
	for i, clip := range c.withHandles() {
		args = append(args, c.sources[clip.source-1], fmt.Sprint("in=", clip.first), fmt.Sprint("out=", clip.first+clip.frames-1))
		if i > 0 && c.clips[i-1].dissolves {
			args = append(args, "-mix", fmt.Sprint(2*c.handle), "-mixer", "luma", "-mixer", "mix:-1")
		}
	}
	if c.finish != nil {
		args = append(args, "-track", c.finish.music, fmt.Sprint("out=", c.frames()-1))
		args = append(args, "-transition", "mix", "a_track=0", "b_track=1", "sum=1", "always_active=1")
		args = append(args, "-filter", "avfilter.subtitles", "av.filename="+c.finish.subtitles, "track=0")
	}
	args = append(args, "-consumer", "avformat:"+out)
	return exec.Command("melt", append(args, strings.Fields("real_time=-2 vcodec=libx264 preset=veryfast crf=20 acodec=aac ab=192k aac_coder=fast movflags=+faststart x264-params="+preset.WholeBBlocks)...)...)
}

func run(cmd *exec.Cmd) time.Duration {
	return timed(func() {
		if output, err := cmd.CombinedOutput(); err != nil {
			panic(fmt.Sprintf("%s: %v: %s", cmd.Path, err, output))
		}
	})
}
