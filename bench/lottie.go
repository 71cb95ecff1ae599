package main

import (
	_ "embed"
	"fmt"
	"image"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"time"

	"caskfilm/flow/drawing"
	"caskfilm/flow/evaluate"
	"caskfilm/flow/fonts"
	flowlottie "caskfilm/flow/lottie"
	"caskfilm/media/display"
	"caskfilm/media/lottie"
	"caskfilm/media/mediatime"
	"caskfilm/media/paint"
	"caskfilm/media/vector"
)

//go:embed rlottie/frames.c
var rlottieSource []byte

// lottieFiles draws every frame of each sample at 1080p, beside rlottie. Neither side's time includes reading the file.
func (b bench) lottieFiles() {
	paths := must(filepath.Glob(filepath.Join(os.Getenv("CASKFILM_SAMPLES"), "lottie", "*.json")))
	source, peer := filepath.Join(b.dir, "frames.c"), filepath.Join(b.dir, "rlottie")
	check(os.WriteFile(source, rlottieSource, 0o666))
	if err := exec.Command("cc", "-O2", "-o", peer, source, "-lrlottie").Run(); err != nil || len(paths) == 0 {
		log.Print("the Lottie row needs a C compiler, librlottie-dev, and files in $CASKFILM_SAMPLES/lottie")
		return
	}
	var ours, theirs []time.Duration
	for _, path := range paths {
		own, other := lottieFrameTime(path), must(time.ParseDuration(string(must(exec.Command(peer, path).Output()))))
		log.Printf("%s: %s; rlottie %s", filepath.Base(path), formatDuration(own), formatDuration(other))
		ours, theirs = append(ours, own), append(theirs, other)
	}
	own, other := median(ours), median(theirs)
	row(fmt.Sprintf("Flow: a 1080p frame of a Lottie file, the median of %d", len(paths)), formatDuration(own)+" of CPU",
		fmt.Sprintf("rlottie %s (%.2f× its time)", formatDuration(other), ratio(own, other)),
		verdict(ratio(own, other) <= 1.5, "at most 1.5× rlottie's time"))
}

func lottieFrameTime(path string) time.Duration {
	file, typefaces := must(lottie.Open(path)), fonts.New("")
	tree := must(flowlottie.Convert(file, typefaces))
	scene := evaluate.New(must(flowlottie.StateOf(tree)), evaluate.Options{Fonts: typefaces})
	own, screen := vector.Rect{Max: tree.Size}, vector.Pt(1920, 1080)
	reach := screen.Times(tree.Size.Div(screen).MaxSide() / 2)
	region := vector.Rect{Min: own.Centre().Sub(reach), Max: own.Centre().Add(reach)}
	drawer, painter := drawing.New(scene, drawing.Options{Size: image.Pt(1920, 1080), Region: region}), paint.New(nil, 1)
	frames, began := max(mediatime.Ticks(file.Out-file.In), 1), ownCPUTime()
	for i := range frames {
		frame := drawer.Frame(tree.Duration.Scaled(i, frames))
		frame.Samples[0].Clip = &display.Outline{Box: display.Box{Rect: own}}
		must(painter.RGBA(ctx, frame))
	}
	return (ownCPUTime() - began) / time.Duration(frames)
}

func ownCPUTime() time.Duration {
	var usage syscall.Rusage
	check(syscall.Getrusage(syscall.RUSAGE_SELF, &usage))
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}
