package main

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"caskfilm/media/ffmpeg"
)

var simpleRules = story{
	title:    "Simple Rules",
	subtitle: "Four patterns that draw themselves",
	closing:  "Simple rules.\nEndless detail.",
	scenes: map[string]scene{
		"2 coast":  {"The Mandelbrot set", "One short sum, repeated, draws this coast."},
		"3 life":   {"The Game of Life", "Three rules make these cells live and die."},
		"4 chaos":  {"Rule 30", "One row of cells grows into chaos."},
		"5 spiral": {"A spiral, 400 times closer", "And the closer you look, the more you find."},
	},
}

const (
	videoOptions = "-vf scale=out_color_matrix=bt709,format=yuv420p -c:v libx264 -preset veryfast -crf 18 -g 30 -colorspace bt709 -color_primaries bt709 -color_trc bt709"
	stillOptions = "-frames:v 1"
	// duskFilter turns grey into navy, rose and amber.
	duskFilter = ",format=gray,format=rgb24,curves=r='0/0.05 0.5/0.62 0.8/0.99 1/1':g='0/0.09 0.5/0.2 0.8/0.6 1/0.9':b='0/0.2 0.5/0.36 0.8/0.1 1/0.6'"
)

// sampleFootage is a mixed bag on purpose: it has stills, and clips of several sizes and rates.
var sampleFootage = []struct{ name, source, options string }{
	{
		name:    "1 dawn.mp4",
		source:  "gradients=s=1280x720:r=30:d=6:n=3:c0=0x14213d:c1=0x9a3b52:c2=0xfca311:x0=200:y0=0:x1=1000:y1=719:speed=0.004",
		options: videoOptions,
	},
	{
		name: "2 coast.png",
		source: "mandelbrot=s=2560x1440:start_x=-0.75:start_y=0:start_scale=2.4:end_scale=2.4:maxiter=120:outer=outz:inner=black" +
			duskFilter,
		options: stillOptions,
	},
	{
		name: "3 life.mov",
		source: "life=s=128x72:r=15:seed=7:ratio=0.25:mold=14:life_color=0xfca311:death_color=0x9a3b52:mold_color=0x14213d," +
			"trim=duration=7,scale=1280:720:flags=neighbor",
		options: videoOptions,
	},
	{
		name: "4 chaos.mp4",
		source: "cellauto=s=240x135:r=25:rule=30:pattern=x:full=0:scroll=1,trim=start=1:duration=6,setpts=PTS-STARTPTS," +
			"scale=1920:1080:flags=neighbor,format=rgb24,lutrgb=r=20+val*0.91:g=33+val*0.5:b=61-val*0.17",
		options: videoOptions,
	},
	{
		name: "5 spiral.png",
		source: "mandelbrot=s=2560x1440:start_x=-0.7453:start_y=0.1127:start_scale=0.006:end_scale=0.006:maxiter=700:inner=black" +
			duskFilter,
		options: stillOptions,
	},
	{
		name: "music.wav",
		source: "aevalsrc='0.3*sin(2*PI*220*pow(2,(7*mod(floor(t*4),4)-5*mod(floor(t/2),2))/12)*t)*exp(-14*mod(t,0.25))" +
			"*min(400*mod(t,0.25),1)+0.12*sin(2*PI*110*t)':s=44100:d=8",
	},
}

func makeFootage(ctx context.Context, dir string) error {
	fmt.Println("Making footage in", dir)
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	for _, file := range sampleFootage {
		args := append([]string{"-f", "lavfi", "-i", file.source}, strings.Fields(file.options)...)
		if _, err := ffmpeg.Run(ctx, ffmpeg.Command{Args: append(args, ffmpeg.FileURL(filepath.Join(dir, file.name)))}); err != nil {
			return err
		}
	}
	for name, scene := range simpleRules.scenes {
		speak := exec.CommandContext(ctx, "flite", "-voice", "rms", "-t", scene.narration, "-o", filepath.Join(dir, name+".wav"))
		if err := speak.Run(); err != nil {
			return fmt.Errorf("flite: %w", err)
		}
	}
	return nil
}
