package main

import (
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"caskfilm/e2e/testmedia"
	"caskfilm/engine/jobs"
	"caskfilm/engine/session"
	"caskfilm/film/assets"
	"caskfilm/mcp/client"
)

func (b bench) imports() {
	const files = 200
	dir, seed := filepath.Join(b.dir, "short"), filepath.Join(b.dir, "seed.mp4")
	check(os.Mkdir(dir, 0o777))
	check(testmedia.Footage{Source: 1, Frames: 2 * fps, Width: 1280, Height: 720}.Make(seed))
	outputs := []string{"-i", seed}
	for i := range files { // each has its own title, so that none is found in the cache
		ending := []string{"mp4", "mov", "mkv", "ts"}[i%4]
		outputs = append(outputs, "-c", "copy", "-metadata", fmt.Sprint("title=", i), filepath.Join(dir, fmt.Sprint(i, ".", ending)))
	}
	must(testmedia.FFmpeg(outputs...))
	var ours, theirs []time.Duration
	for range *rounds {
		a := b.newAgent()
		a.do("project_create", client.Args{"name": "Import"})
		ours = append(ours, timed(func() {
			imported := must(client.Ask[assets.Imported](ctx, a.call, "library_import", client.Args{"paths": dir}))
			if len(imported.IDs) != files {
				panic(fmt.Sprintf("only %d files were imported", len(imported.IDs)))
			}
		}))
		a.close()
		theirs = append(theirs, timed(func() {
			for _, path := range must(filepath.Glob(filepath.Join(dir, "*"))) {
				run(exec.Command("ffprobe", "-v", "error", "-show_streams", "-show_format", path))
			}
		}))
	}
	row("Importing 200 short files", formatDuration(median(ours)), "ffprobe on each in turn "+formatDuration(median(theirs)),
		verdict(median(ours) <= median(theirs), "no longer"))
}

func (b bench) longFile() {
	log.Println("making a two-hour file")
	minute, long := filepath.Join(b.dir, "minute.mp4"), filepath.Join(b.dir, "long.mp4")
	check(testmedia.Footage{Source: 1, Frames: sourceFrames}.Make(minute))
	must(testmedia.FFmpeg("-stream_loop", "119", "-i", minute, "-c", "copy", long))
	a := b.newAgent()
	defer a.close()
	a.do("project_create", client.Args{"name": "Long"})
	took := timed(func() { a.do("library_import", client.Args{"paths": long}) })
	row("Importing a two-hour MP4", formatDuration(took), "", verdict(took < 2*time.Second, "under 2 s"))

	for _, tool := range []string{"asset_find_silences", "asset_find_beats", "asset_measure_loudness", "asset_find_sync"} {
		args := client.Args{"asset_id": "asset_1"}
		if tool == "asset_find_sync" {
			args["other_asset_id"] = "asset_1"
		}
		stop := watchMemory(a.engine.Pid)
		took := timed(func() {
			if pending := must(client.Ask[session.Pending](ctx, a.call, tool, args)); pending.JobID != "" {
				must(client.Await[struct{}](ctx, a.call, pending.JobID, 45, func(jobs.Status) {}))
			}
		})
		peak := stop()
		row("`"+tool+"` on it", fmt.Sprintf("%s, %d MB", formatDuration(took), peak), "", verdict(peak < 200, "under 200 MB"))
	}
}

// watchMemory samples the resident memory of a process and its children together. Stopping it gives the peak in MB.
func watchMemory(pid int) (stop func() int) {
	done, peak := make(chan struct{}), make(chan int)
	go func() {
		most := 0
		for tick := time.Tick(200 * time.Millisecond); ; {
			select {
			case <-done:
				peak <- most / 1024
				return
			case <-tick:
			}
			sum := 0
			for line := range strings.Lines(string(must(exec.Command("ps", "-A", "-o", "pid=,ppid=,rss=").Output()))) {
				if fields := strings.Fields(line); fields[0] == strconv.Itoa(pid) || fields[1] == strconv.Itoa(pid) {
					sum += must(strconv.Atoi(fields[2]))
				}
			}
			most = max(most, sum)
		}
	}()
	return func() int {
		close(done)
		return <-peak
	}
}
