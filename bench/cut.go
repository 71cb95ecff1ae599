package main

import (
	"fmt"
	"log"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"caskfilm/export"
	"caskfilm/internal/drive"
	"caskfilm/internal/editor"
	"caskfilm/internal/marks"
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

// cut is 40 clips of 2 to 8 s from random frames of three sources.
type cut struct {
	height  int
	sources []string
	clips   []clip
	// finish is nil for a rough cut.
	finish *finish
}

func newCut(height int) cut {
	c := cut{height: height}
	for source := 1; source <= 3; source++ {
		path := must(filepath.Abs(filepath.Join(*footage, fmt.Sprintf("marked-%d-%dp.mp4", source, height))))
		if _, err := os.Stat(path); err != nil {
			log.Println("making", path)
			check(marks.Footage{Source: source, Frames: sourceFrames, Width: height * 16 / 9, Height: height}.Make(path))
		}
		c.sources = append(c.sources, path)
	}
	random := rand.New(rand.NewPCG(1, 1))
	for range 40 {
		frames := 2*fps + random.IntN(6*fps+1)
		c.clips = append(c.clips, clip{1 + random.IntN(3), random.IntN(sourceFrames - frames), frames, false})
	}
	return c
}

func at(frame int) editor.Seconds { return editor.Seconds(rate.Time(int64(frame))) }

// build makes the cut as a project, and returns its folder.
func (c cut) build(a agent) string {
	project := must(drive.Ask[editor.Opened](ctx, a.call, "project_create", drive.Args{"name": "Rough cut"})).Path
	a.do("library_import", drive.Args{"paths": c.sources})
	for _, clip := range c.clips {
		a.do("clip_add", drive.Args{"asset_id": fmt.Sprint("asset_", clip.source), "in": at(clip.first), "out": at(clip.first + clip.frames)})
	}
	if c.finish != nil {
		c.finish.apply(a, c)
	}
	return project
}

// graph returns an input for each clip, and filters that join them as [v] and [a].
func (c cut) graph() (inputs []string, filters string) {
	var joined string
	for i, clip := range c.clips {
		length := at(clip.frames).Ticks().Decimal()
		// The seek is a hair early, because its microseconds could round past the frame.
		inputs = append(inputs, "-ss", max(at(clip.first).Ticks()-mediatime.Millisecond/100, 0).Decimal(), "-t", length, "-i", c.sources[clip.source-1])
		filters += fmt.Sprintf("[%d:v]trim=end_frame=%d,setpts=PTS-STARTPTS[v%[1]d];", i, clip.frames)
		joined += fmt.Sprintf("[v%d][%[1]d:a]", i)
	}
	return inputs, fmt.Sprintf("%s%sconcat=n=%d:v=1:a=1[v][a]", filters, joined, len(c.clips))
}

func (c cut) withFFmpeg(out string) *exec.Cmd {
	inputs, filters := c.graph()
	if c.finish != nil {
		inputs, filters = c.finish.graph(c)
	}
	encoding := strings.Fields("-map [v] -map [a] -r 30 -c:v libx264 -preset veryfast -crf 20 -pix_fmt yuv420p -c:a aac -b:a 192k -aac_coder fast -movflags +faststart -x264-params " + export.WholeBBlocks)
	return exec.Command("ffmpeg", slices.Concat([]string{"-v", "error", "-y"}, inputs, []string{"-filter_complex", filters}, encoding, []string{out})...)
}

func (c cut) withMelt(out string) *exec.Cmd {
	args := []string{"-silent", "-profile", fmt.Sprintf("atsc_%dp_%d", c.height, fps)}
	for i, clip := range c.withHandles() {
		args = append(args, c.sources[clip.source-1], fmt.Sprint("in=", clip.first), fmt.Sprint("out=", clip.first+clip.frames-1))
		if i > 0 && c.clips[i-1].dissolves {
			args = append(args, "-mix", fmt.Sprint(2*handle), "-mixer", "luma", "-mixer", "mix:-1")
		}
	}
	if c.finish != nil {
		args = append(args, "-track", c.finish.music, fmt.Sprint("out=", c.frames()-1), "-transition", "mix", "a_track=0", "b_track=1", "sum=1", "always_active=1",
			"-filter", "avfilter.subtitles", "av.filename="+c.finish.text, "track=0")
	}
	args = append(args, "-consumer", "avformat:"+out)
	return exec.Command("melt", append(args, strings.Fields("real_time=-2 vcodec=libx264 preset=veryfast crf=20 acodec=aac ab=192k aac_coder=fast movflags=+faststart x264-params="+export.WholeBBlocks)...)...)
}

func run(cmd *exec.Cmd) time.Duration {
	return timed(func() {
		if output, err := cmd.CombinedOutput(); err != nil {
			panic(fmt.Sprintf("%s: %v: %s", cmd.Path, err, output))
		}
	})
}

// inexact says how an export differs from the cut, or "" if it does not.
func (c cut) inexact(path string) string {
	var want marks.Marks
	for _, clip := range c.clips {
		want = append(want, marks.Run(clip.source, clip.first, clip.frames)...)
	}
	got := must(marks.Read(path))
	for _, cut := range c.dissolves() {
		for i := cut - handle; i < min(cut+handle, len(got)); i++ {
			got[i], want[i] = marks.Unmarked, marks.Unmarked
		}
	}
	if !slices.Equal(got, want) {
		return "wrong frames"
	}
	if drift := must(marks.Drift(path, want, rate)); drift > 5*mediatime.Millisecond {
		return "sound " + drift.Round(mediatime.Millisecond).String() + " out"
	}
	return ""
}

var averagePSNR = regexp.MustCompile(`average:([\d.]+)`)

func (c cut) psnr(path string) float64 {
	inputs, filters := c.graph()
	plain := "settb=1/30,setpts=N"
	if c.finish != nil { // only what neither dissolves nor has text on it can be held to the sources
		for _, cut := range c.dissolves() {
			plain += fmt.Sprintf(",select='not(between(pts,%d,%d))'", cut-handle, cut+handle)
		}
		plain += ",crop=iw:ih/4:0:0"
	}
	filters += fmt.Sprintf(";[a]anullsink;[v]%s[sources];[%d:v]%[1]s[film];[film][sources]psnr", plain, len(c.clips))
	output := must(exec.Command("ffmpeg", slices.Concat(inputs, []string{"-i", path, "-filter_complex", filters, "-an", "-f", "null", "-"})...).CombinedOutput())
	return must(strconv.ParseFloat(string(averagePSNR.FindSubmatch(output)[1]), 64))
}
