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
	"caskfilm/internal/mediatime"
)

const (
	fps          = 30
	sourceFrames = 60 * fps
)

var rate = mediatime.PerSecond(fps)

type clip struct{ source, first, frames int }

// cut is 40 clips of 2 to 8 s from random frames of three sources.
type cut struct {
	height  int
	sources []string
	clips   []clip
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
		c.clips = append(c.clips, clip{1 + random.IntN(3), random.IntN(sourceFrames - frames), frames})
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
	encoding := strings.Fields("-map [v] -map [a] -r 30 -c:v libx264 -preset veryfast -crf 20 -pix_fmt yuv420p -c:a aac -b:a 192k -movflags +faststart -x264-params " + export.WholeBBlocks)
	return exec.Command("ffmpeg", slices.Concat([]string{"-v", "error", "-y"}, inputs, []string{"-filter_complex", filters}, encoding, []string{out})...)
}

func (c cut) withMelt(out string) *exec.Cmd {
	args := []string{"-silent", "-profile", fmt.Sprintf("atsc_%dp_%d", c.height, fps)}
	for _, clip := range c.clips {
		args = append(args, c.sources[clip.source-1], fmt.Sprint("in=", clip.first), fmt.Sprint("out=", clip.first+clip.frames-1))
	}
	args = append(args, "-consumer", "avformat:"+out)
	return exec.Command("melt", append(args, strings.Fields("real_time=-2 vcodec=libx264 preset=veryfast crf=20 acodec=aac ab=192k movflags=+faststart x264-params="+export.WholeBBlocks)...)...)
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
	if got := must(marks.Read(path)); !slices.Equal(got, want) {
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
	filters += fmt.Sprintf(";[a]anullsink;[v]settb=1/30,setpts=N[sources];[%d:v]settb=1/30,setpts=N[film];[film][sources]psnr", len(c.clips))
	output := must(exec.Command("ffmpeg", slices.Concat(inputs, []string{"-i", path, "-filter_complex", filters, "-an", "-f", "null", "-"})...).CombinedOutput())
	return must(strconv.ParseFloat(string(averagePSNR.FindSubmatch(output)[1]), 64))
}

func (b bench) roughCut(height int) {
	c := newCut(height)
	trimmed := c
	trimmed.clips = slices.Clone(c.clips)
	trimmed.clips[0].frames -= 7
	file := func(name string) string { return filepath.Join(b.dir, name+".mp4") }

	var cold, again, graph, melt []time.Duration
	for round := range *rounds {
		log.Printf("rough cut at %dp, round %d", height, round+1)
		a := b.newAgent()
		project := c.build(a)
		a.close()
		run(a.Command("caskfilm", "cache", "clear"))
		cold = append(cold, run(a.Command("caskfilm", "export", project, "-o", file("cold"), "--overwrite")))
		trim := fmt.Sprintf(`{"clip_id": "clip_1", "out": %s}`, at(c.clips[0].first+trimmed.clips[0].frames).Ticks().Decimal())
		run(a.Command("caskfilm", "call", "clip_ripple_trim", trim, "--project", project))
		again = append(again, run(a.Command("caskfilm", "export", project, "-o", file("again"), "--overwrite")))
		graph = append(graph, run(c.withFFmpeg(file("graph"))))
		melt = append(melt, run(c.withMelt(file("melt"))))
	}

	ours, theirs := c.psnr(file("cold")), c.psnr(file("graph"))
	if flaw := c.inexact(file("cold")) + trimmed.inexact(file("again")); flaw != "" || ours < theirs-0.5 {
		panic(fmt.Sprintf("the export does not count: %s, PSNR %.1f dB against %.1f", flaw, ours, theirs))
	}
	peer := func(name string, times, own []time.Duration) string {
		return fmt.Sprintf("%s %s (%.1f×)", name, short(median(times)), ratio(median(times), median(own)))
	}
	remark := func(name string) string {
		if flaw := c.inexact(file(name)); flaw != "" {
			return ", with " + flaw
		}
		return ""
	}
	row(fmt.Sprintf("Rough cut, %dp, empty cache", height), fmt.Sprintf("%s, %.1f dB", short(median(cold)), ours),
		fmt.Sprintf("%s, %.1f dB%s; %s%s", peer("graph", graph, cold), theirs, remark("graph"), peer("melt", melt, cold), remark("melt")),
		verdict(ratio(median(graph), median(cold)) >= 2.5, "2.5× graph")+"; "+verdict(ratio(median(melt), median(cold)) >= 4, "4× melt"))
	row(fmt.Sprintf("Rough cut, %dp, after a ripple trim", height), short(median(again)), peer("graph", graph, again),
		verdict(ratio(median(graph), median(again)) >= 10, "10× graph"))
}
