// Command bench measures caskfilm and caskflow beside their peers and prints a table. docs/performance.md explains the method.
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"os"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"time"

	"caskfilm/media/ffmpeg"
)

var (
	bin        = flag.String("bin", "bin", "the folder with the built programs")
	only       = flag.String("only", "", "run only the benchmarks that match this pattern")
	heights    = flag.String("sizes", "720,1080", "the picture heights to measure")
	rounds     = flag.Int("rounds", 3, "how many times to repeat each export")
	footageDir = flag.String("footage", "", "a folder in which to keep marked footage between runs")
	shortForm  = flag.Bool("short", false, "run the short form of each export: one round, fewer clips, and no melt")
	seconds    = flag.Int("seconds", 8, "the length of the footage of the everyday films, the modifiers and the transitions")
	seed       = flag.Uint64("seed", 1, "chooses the clips")

	ctx = context.Background()
)

// bench is one run. A failure anywhere ends it, since a figure for a wrong result means nothing.
type bench struct {
	dir string
}

func main() {
	flag.Parse()
	log.SetFlags(log.Ltime)
	b := bench{must(os.MkdirTemp("", "caskfilm-bench-"))}
	defer os.RemoveAll(b.dir)
	if *footageDir == "" {
		*footageDir = b.dir
	}
	check(os.MkdirAll(*footageDir, 0o777))
	*rounds = shortOr(1, *rounds)
	fmt.Printf("%d cores, %s/%s, ffmpeg %s\n\n", runtime.NumCPU(), runtime.GOOS, runtime.GOARCH, must(ffmpeg.Find(ctx)).Version)
	row("Work", "Ours", "Beside", "Target")
	row("---", "---", "---", "---")
	b.everyday()
	b.modifiers()
	b.transitions()
	b.slowMotion()
	b.originals()
	b.gradedFilms()
	for height := range strings.SplitSeq(*heights, ",") {
		if wanted("rough") {
			b.roughCut(must(strconv.Atoi(height)))
		}
		if wanted("finished") {
			b.finishedFilm(must(strconv.Atoi(height)))
		}
	}
	for _, other := range []struct {
		name string
		run  func()
	}{
		{"many", b.manyClips}, {"looks", b.previews}, {"queue", b.manyPreviews}, {"edits", b.edits}, {"words", b.wordCuts},
		{"import", b.imports}, {"analysis", b.longFile}, {"canvas", b.canvas}, {"scenes", b.scenes}, {"tools", b.toolList},
		{"takeover", b.timelineImport}, {"flow-exports", b.flowExports}, {"flow-looks", b.flowLooks}, {"flow-edits", b.flowEdits},
		{"flow-lottie", b.lottieFiles}, {"faces", b.faces}, {"tracking", b.tracking},
	} {
		if wanted(other.name) {
			other.run()
		}
	}
}

// wanted reports whether a benchmark is to be run.
func wanted(name string) bool { return must(regexp.MatchString(*only, name)) }

// shortOr chooses between an amount for the short form and one for the full.
func shortOr(few, all int) int {
	if *shortForm {
		return few
	}
	return all
}

func row(cells ...string) { fmt.Printf("| %s |\n", strings.Join(cells, " | ")) }

func verdict(met bool, target string) string {
	if met {
		return target + ": met"
	}
	return target + ": **missed**"
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func timed(work func()) time.Duration {
	began := time.Now()
	work()
	return time.Since(began)
}

func median(times []time.Duration) time.Duration {
	return slices.Sorted(slices.Values(times))[len(times)/2]
}

func ratio(a, b time.Duration) float64 { return a.Seconds() / b.Seconds() }

func formatDuration(d time.Duration) string {
	if d < time.Second {
		return fmt.Sprintf("%.3g ms", d.Seconds()*1000)
	}
	return fmt.Sprintf("%.1f s", d.Seconds())
}
