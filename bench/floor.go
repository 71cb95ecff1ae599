package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// cpuTime runs a command, and returns the processor time that it and its children took.
func cpuTime(cmd *exec.Cmd) time.Duration {
	run(cmd)
	return cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()
}

func ffmpegCommand(args ...[]string) *exec.Cmd {
	return exec.Command("ffmpeg", append([]string{"-v", "error", "-y"}, slices.Concat(args...)...)...)
}

// decodeTime returns the processor time of only decoding what a cut shows.
func (c cut) decodeTime() time.Duration {
	var args, streams []string
	for i, clip := range c.withHandles() {
		args = append(append(args, "-noautorotate"), c.input(clip)...)
		streams = append(streams, "-map", fmt.Sprint(i, ":v"))
	}
	return cpuTime(ffmpegCommand(args, streams, strings.Fields("-f null -")))
}

// rawFrames writes the first frames of a project as caskfilm makes them, and returns the file.
func (b bench) rawFrames(a agent, project string, frames int) string {
	path, end := filepath.Join(b.dir, "frames.y4m"), frameTime(frames).Ticks().Decimal()
	run(a.Command("caskfilm", "export", project, "--preset", "lossless", "--end", end, "-o", b.file("lossless"), "--overwrite"))
	run(ffmpegCommand([]string{"-i", b.file("lossless"), "-an", path}))
	check(os.Remove(b.file("lossless")))
	return path
}

// compareQuality compares a film, and ffmpeg's own encoding of some unencoded frames, with those frames. It removes them.
// It also returns the processor time of that encoding.
func (b bench) compareQuality(frames, film string, tuning ...string) (encoding time.Duration, held quality) {
	encoding = cpuTime(ffmpegCommand([]string{"-i", frames}, webEncoding, tuning, []string{b.file("floor")}))
	compare := func(path string) float64 {
		const graph = "[0:v]settb=1/30,setpts=N[a];[1:v]settb=1/30,setpts=N[b];[a][b]psnr=shortest=1"
		return psnrOf("-i", path, "-i", frames, "-filter_complex", graph)
	}
	held = quality{ours: compare(film), theirs: compare(b.file("floor"))}
	check(os.Remove(frames))
	return encoding, held
}
